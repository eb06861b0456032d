// The scopes of a shader that has more than one file: what each module declares and imports, and what a name or a path
// leads to. A module is loaded when a name first leads into it.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/budget.hpp"
#include "resolve/conditions.hpp"
#include "resolve/declared_names.hpp"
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

  // A name in a module's scope.
  struct Item {
    ModuleId module{};
    std::string_view name;
    Site site;
    DeclarationId declaration{};  // Of an import, none until it is followed.
    const Import* import = nullptr;
    uint64_t hash = 0;  // Of the name.
    Site rival;         // Where the name is declared again, until that is reported.
  };

  struct Module {
    Range files;  // In the resolution.
    Range items;
    std::optional<std::vector<ModuleId>> wildcards;  // The modules that it imports all of, once they are loaded.
  };

  using Path = Vector<std::string_view, 8>;

  // modules.cpp
  void declare(uint32_t file_index);
  void add_item(const Item& item);
  void report_rival(Item& item);
  Item* find_item(ModuleId module, std::string_view name, uint64_t hash);
  DeclarationId meaning_of(Item& item);
  DeclarationId follow(Site site, std::span<const std::string_view> path);
  DeclarationId member_of(ModuleId module, std::string_view name, Site site);
  [[nodiscard]] const std::string& path_of(ModuleId module) const { return resolution_.module_paths[index_of(module)]; }
  [[nodiscard]] const Syntax& syntax_of(ModuleId module) const {
    return *resolution_.files[modules_[index_of(module)].files.begin]->syntax;
  }
  static Path path_of(const ResolvedFile& file, const Import& import);

  // loading.cpp
  std::optional<ModuleId> find_module(Site site, std::span<const std::string_view> path);
  bool make_absolute(Site site, std::span<const std::string_view> path);
  std::optional<ModuleId> load(const std::string& path, Site site);
  ModuleId add_module(ParsedFile parsed, const std::string& path);
  DeclarationId constant(std::string_view name, Site site);

  // wildcards.cpp
  const std::vector<ModuleId>& wildcards_of(ModuleId module);
  DeclarationId find_in_wildcards(ModuleId module, std::string_view name, uint64_t hash, Site site);
  [[nodiscard]] bool is_exported(const Item& item) const;
  void check_wildcard(Site site, ModuleId imported);
  void check_shadowing(ModuleId module, ModuleId imported);
  void report(ImportRule rule, Severity by_default, Site site, std::string message);

  const ResolveInput& input_;
  Resolution& resolution_;
  Diagnostics& diagnostics_;
  Budget budget_{diagnostics_, "following imports"};
  Defines defines_{input_.options.defines};
  Packages packages_{input_.options.packages, input_.root_name};
  std::vector<Module> modules_;
  std::map<std::string, std::optional<ModuleId>> by_path_;  // With nothing for one that could not be loaded.
  std::map<std::string, ModuleId> by_file_;
  std::deque<Item> items_;
  HashMap<Item*, 256> by_name_;
  std::string absolute_;  // The latest module path, kept for its memory.
  uint32_t depth_ = 0;    // Of imports that lead to imports.
};

}  // namespace wgslc
