// Declarations and named imports come first, then wildcard imports, then WGSL's predeclared names. An import is only a
// shorthand for its path, and is followed when its name is used.
#include "resolve/modules.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/paths.hpp"

namespace wgslc {

Modules::Modules(const ResolveInput& input, Resolution& resolution, Diagnostics& diagnostics)
    : input_(input), resolution_(resolution), diagnostics_(diagnostics), modules_(1) {
  resolution.module_paths.push_back(packages_.root_path());
  by_path_[packages_.root_path()] = ModuleId::root;
  for (uint32_t i = 0; i < resolution.files.size(); ++i) {
    by_file_[path_in("", resolution.files[i]->syntax->file->name())] = ModuleId::root;
    declare(i);
  }
  by_file_[path_in("", input.root_name)] = ModuleId::root;
}

void Modules::declare(uint32_t file_index) {
  ResolvedFile& file = *resolution_.files[file_index];
  const Tokens& tokens = file.tokens();
  hide_tokens(file, defines_);
  Module& module = modules_[index_of(file.module)];
  if (module.files.empty()) {
    module.files.begin = file_index;
    module.items.begin = static_cast<uint32_t>(items_.size());
  }
  module.files.end = file_index + 1;
  for (const Import& import : file.syntax->wesl.imports) {
    if (import.bound == NameId::none || file.hides(import.token)) continue;
    add_item({file.module,
              tokens.text(import.bound),
              {&file, import.token},
              DeclarationId::none,
              &import,
              tokens.names[import.bound].key.hash()});
  }
  for_each_declared_name(file, [&](TokenId token, DeclarationId id) {
    const Name& name = tokens.names[tokens[token].name()];
    add_item({file.module, tokens.text(token), {&file, token}, id, nullptr, name.key.hash()});
    if (!is_declaration(id) || resolution_.node(id).is_private) return;
    if (file.syntax->wesl.wildcardable && name.predeclared.meaning != Meaning::none &&
        !is_native(name.predeclared.extension)) {
      report(ImportRule::builtin_shadow, Severity::warning, {&file, token},
             format("'{}' hides WGSL's own from every module that imports all of this one", tokens.text(token)));
    }
  });
  module.items.end = static_cast<uint32_t>(items_.size());
}

void Modules::add_item(const Item& item) {
  Item*& known = by_name_.find_or_add(mix_hash(item.hash, index_of(item.module)), [&](const Item* other) {
    budget_.spend(1);
    return other->module == item.module && other->name == item.name;
  });
  if (known == nullptr || known->declaration == DeclarationId::poisoned) {
    known = &items_.emplace_back(item);
    return;
  }
  if (item.declaration == DeclarationId::poisoned) return;
  if (item.import != nullptr && known->import != nullptr) {
    const Path path = path_of(*item.site.file, *item.import);
    for (const std::string_view segment : path) budget_.spend(segment.size());
    if (std::ranges::equal(path, path_of(*known->site.file, *known->import))) {
      if (item.import->is_public && !known->import->is_public) {
        known->import = item.import;
        known->site = item.site;
      }
      return;
    }
  }
  // In another module than the root, only a name that is used has to be valid.
  known->rival = item.site;
  if (item.module == ModuleId::root) report_rival(*known);
}

void Modules::report_rival(Item& item) {
  const Site rival = std::exchange(item.rival, {});
  if (rival.file != nullptr) report_redeclaration(diagnostics_, item.name, rival.span(), item.site.span());
}

Modules::Item* Modules::find_item(ModuleId module, std::string_view name, uint64_t hash) {
  return by_name_.find(mix_hash(hash, index_of(module)), [&](const Item* item) {
    budget_.spend(1);
    return item->module == module && item->name == name;
  });
}

Modules::Path Modules::path_of(const ResolvedFile& file, const Import& import) {
  Path path;
  for (const NameId segment : file.tokens().segments.slice(import.path)) path.add(file.tokens().text(segment));
  return path;
}

DeclarationId Modules::find(const ResolvedFile& file, TokenId mention) {
  const Tokens& tokens = file.tokens();
  const NameId whole = tokens[mention].name();
  const std::span<const NameId> segments = tokens.segments_of(whole);
  const std::string_view first = tokens.text(segments[0]);
  const uint64_t hash = tokens.names[segments[0]].key.hash();
  Item* item = find_item(file.module, first, hash);
  if (segments.size() == 1) {
    return item != nullptr ? meaning_of(*item) : find_in_wildcards(file.module, first, hash, {&file, mention});
  }
  // Only an import can stand for a module, so a declaration may have the name of a package.
  const bool is_imported = item != nullptr && item->import != nullptr;
  if (is_imported) report_rival(*item);
  Path path = is_imported ? path_of(*item->site.file, *item->import) : Path(1, first);
  for (const NameId segment : segments.subspan(1)) path.add(tokens.text(segment));
  return follow({&file, mention}, path);
}

DeclarationId Modules::meaning_of(Item& item) {
  report_rival(item);
  if (item.declaration != DeclarationId::none) return item.declaration;
  if (++depth_ > limits::kReExports) {
    diagnostics_.stop(Problem::dependency_cycle, item.site.span(),
                      format("'{}' is re-exported in a cycle, or more often than the limit of {} times", item.name,
                             limits::kReExports));
  }
  item.declaration = follow(item.site, path_of(*item.site.file, *item.import));
  --depth_;
  // A module may import its own private item, but not pass it on.
  if (item.import->is_public && is_declaration(item.declaration) && resolution_.node(item.declaration).is_private) {
    diagnostics_.error(Problem::visibility, item.site.span(), "a 'public import' cannot pass on what is 'private'");
    diagnostics_.note(resolution_.span(item.declaration), "it is declared here");
  }
  return item.declaration;
}

// All but the last segment name a module.
DeclarationId Modules::follow(Site site, std::span<const std::string_view> path) {
  const std::string_view name = path.back();
  path = path.first(path.size() - 1);
  if (path.empty()) {
    diagnostics_.error(Problem::unresolved_import, site.span(),
                       format("'{}' is imported as a package, so '::' and an item must follow it", name));
    return DeclarationId::poisoned;
  }
  if (path.size() == 1 && path[0] == "constants" && !packages_.has("constants")) return constant(name, site);
  const std::optional<ModuleId> module = find_module(site, path);
  return module ? member_of(*module, name, site) : DeclarationId::poisoned;
}

DeclarationId Modules::member_of(ModuleId module, std::string_view name, Site site) {
  Item* item = find_item(module, name, NameKey::of(name).hash());
  if (item != nullptr && (module == site.file->module || is_exported(*item))) return meaning_of(*item);
  if (item != nullptr) {
    const bool imported = item->import != nullptr;
    diagnostics_.error(
        Problem::visibility, site.span(),
        format(imported ? "'{}' is only imported by '{}'" : "'{}' is private to '{}'", name, path_of(module)));
    diagnostics_.note(item->site.span(), imported ? "write 'public import' here to pass it on" : "it is declared here");
  } else if (syntax_of(module).is_usable) {
    Suggestion suggestion(name);
    constexpr uint32_t kMostCompared = 2000;  // So that many errors stay cheap.
    const Range items = modules_[index_of(module)].items;
    for (uint32_t i = items.begin; i < std::min(items.end, items.begin + kMostCompared); ++i) {
      if (is_exported(items_[i])) suggestion.consider(items_[i].name);
    }
    diagnostics_.error(Problem::unresolved_import, site.span(),
                       format("the module '{}' has no '{}'{}", path_of(module), name, suggestion.text()));
  }
  return DeclarationId::poisoned;
}

std::vector<Export> Modules::exports() {
  std::vector<Export> found;
  for (uint32_t i = 0; i < modules_[index_of(ModuleId::root)].items.end; ++i) {
    Item& item = items_[i];
    if (item.import == nullptr || !item.import->is_public) continue;
    if (const DeclarationId id = meaning_of(item); is_declaration(id)) found.push_back({id, item.name});
  }
  return found;
}

}  // namespace wgslc
