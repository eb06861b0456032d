// The scopes of a shader that has more than one file: what each module declares and imports, and what a name or a path
// leads to. A module is loaded when a name first leads into it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "resolve/conditions.hpp"
#include "resolve/declared_names.hpp"
#include "resolve/module_paths.hpp"
#include "resolve/packages.hpp"
#include "resolve/resolve.hpp"
#include "resolve/unique_names.hpp"

namespace wgslc {

class Modules {
 public:
  // Declares the names of the root's files, which `resolution` already has.
  Modules(const ResolveInput& input, Resolution& resolution, Diagnostics& diagnostics);

  // None leaves the name to the predeclared ones. After an error it is poisoned.
  DeclarationId find(const ResolvedFile& file, TokenId mention);

  // Checks the wildcard imports of a module that the root has come to use.
  void reach(ModuleId module) { wildcards_of(module); }

  // What the root's `public import` statements add to its own declarations.
  std::vector<Export> exports();

 private:
  // Where a name stands.
  struct Site {
    const ResolvedFile* file = nullptr;
    TokenId token{};

    [[nodiscard]] Span span() const { return file->span(token); }
  };

  enum class ItemId : uint32_t { none };

  // A name in a module's scope. Loading a module moves them.
  struct Item {
    KeyedName name;
    Site site;
    DeclarationId declaration{};  // Of an import, none until it is followed.
    const Import* import = nullptr;
    Site rival;  // Where the name is declared again, until that is reported.
  };

  struct Module {
    PathId path{};
    Range files;  // In the resolution.
    Range items;
    std::optional<Range> wildcards;  // In `wildcards_`: the modules that it imports all of, once they are loaded.
  };

  struct Loading {
    bool was_tried = false;
    std::optional<ModuleId> module;
  };

  using Path = Vector<KeyedName, 8>;

  // modules.cpp
  void declare(uint32_t file_index);
  void add_item(const Item& item);
  void report_rival(Item& item);
  [[nodiscard]] ItemId find_item(ModuleId module, const KeyedName& name) const {
    return by_name_.find(index_of(module), name);
  }
  DeclarationId meaning_of(ItemId id);
  DeclarationId follow(Site site, std::span<const KeyedName> path);
  DeclarationId member_of(ModuleId module, const KeyedName& name, Site site);
  [[nodiscard]] const std::string& path_of(ModuleId module) const { return resolution_.module_paths[index_of(module)]; }
  [[nodiscard]] const Syntax& syntax_of(ModuleId module) const {
    return *resolution_.files[modules_[module].files.begin]->syntax;
  }
  static Path path_of(const ResolvedFile& file, const Import& import);

  // loading.cpp
  std::optional<ModuleId> find_module(Site site, std::span<const KeyedName> path);
  PathId make_absolute(Site site, std::span<const KeyedName> path);
  Loading& loading_of(PathId path);
  std::optional<ModuleId> load(PathId id, Site site);
  ModuleId add_module(ParsedFile parsed, PathId path, std::string path_text);
  DeclarationId constant(const KeyedName& name, Site site);

  // wildcards.cpp
  Range wildcards_of(ModuleId module);
  DeclarationId find_in_wildcards(ModuleId module, const KeyedName& name, Site site);
  [[nodiscard]] bool is_exported(const Item& item) const;
  void check_wildcard(Site site, ModuleId imported);
  void check_shadowing(ModuleId module, ModuleId imported);
  void report(ImportRule rule, Severity by_default, Site site, std::string message);

  const ResolveInput& input_;
  Resolution& resolution_;
  Diagnostics& diagnostics_;
  Budget budget_{diagnostics_, "following imports"};
  Defines defines_{input_.options.defines, budget_};
  Packages packages_{input_.options.packages, input_.roots[0].written->name()};
  ModulePaths paths_{budget_};
  Vector<Module, 16, ModuleId> modules_;
  Vector<Loading, 32, PathId> by_path_;
  NameIndex<std::optional<ModuleId>, 16> by_file_{budget_};
  Vector<Item, 128, ItemId> items_{1, {}};
  NameIndex<ItemId, 128> by_name_{budget_};  // Within each module.
  Vector<ModuleId, 4> wildcards_;
  uint32_t depth_ = 0;  // Of imports that lead to imports.
};

}  // namespace wgslc
