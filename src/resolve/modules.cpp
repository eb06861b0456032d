// Declarations and named imports come first, then wildcard imports, then WGSL's predeclared names. An import is only a
// shorthand for its path, and is followed when its name is used.
#include "resolve/modules.hpp"

#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/paths.hpp"

namespace wgslc {

Modules::Modules(const ResolveInput& input, Resolution& resolution, Diagnostics& diagnostics)
    : input_(input), resolution_(resolution), diagnostics_(diagnostics) {
  resolution.module_paths.push_back(packages_.root_path());
  const PathId root = paths_.parse(packages_.root_path());
  loading_of(root) = {.was_tried = true, .module = modules_.add({.path = root})};
  for (uint32_t i = 0; i < resolution.files.size(); ++i) {
    by_file_.at(0, KeyedName::of(packages_.normal(resolution.files[i]->written->name()))) = ModuleId::root;
    declare(i);
  }
}

void Modules::declare(uint32_t file_index) {
  ResolvedFile& file = *resolution_.files[file_index];
  const Tokens& tokens = file.tokens();
  hide_tokens(file, defines_);
  Module& module = modules_[file.module];
  if (module.files.empty()) {
    module.files.begin = file_index;
    module.items.begin = items_.size();
  }
  module.files.end = file_index + 1;
  for (const Import& import : file.syntax->wesl.imports) {
    if (import.bound == NameId::none || file.hides(import.token)) continue;
    add_item({.name = tokens.keyed(import.bound), .site = {&file, import.token}, .import = &import});
  }
  for_each_declared_name(file, [&](TokenId token, DeclarationId id) {
    const Name& name = tokens.names[tokens[token].name()];
    add_item({.name = tokens.keyed(token), .site = {&file, token}, .declaration = id});
    if (!is_declaration(id) || resolution_.node(id).is_private) return;
    if (file.syntax->wesl.wildcardable && name.predeclared.meaning != Meaning::none &&
        !is_native(name.predeclared.extension)) {
      report(ImportRule::builtin_shadow, Severity::warning, {&file, token},
             format("'{}' hides WGSL's own from every module that imports all of this one", tokens.text(token)));
    }
  });
  module.items.end = items_.size();
}

void Modules::add_item(const Item& item) {
  const ModuleId module = item.site.file->module;
  ItemId& id = by_name_.at(index_of(module), item.name);
  if (id == ItemId::none || items_[id].declaration == DeclarationId::poisoned) {
    id = items_.add(item);
    return;
  }
  if (item.declaration == DeclarationId::poisoned) return;
  Item& known = items_[id];
  if (item.import != nullptr && known.import != nullptr) {
    const Path path = path_of(*item.site.file, *item.import);
    for (const KeyedName& segment : path) budget_.spend(segment.text.size());
    if (std::ranges::equal(path, path_of(*known.site.file, *known.import))) {
      if (item.import->is_public && !known.import->is_public) {
        known.import = item.import;
        known.site = item.site;
      }
      return;
    }
  }
  // In another module than the root, only a name that is used has to be valid.
  known.rival = item.site;
  if (module == ModuleId::root) report_rival(known);
}

void Modules::report_rival(Item& item) {
  if (item.rival.file == nullptr) return;
  report_redeclaration(diagnostics_, item.name.text, std::exchange(item.rival, {}).span(), item.site.span());
}

Modules::Path Modules::path_of(const ResolvedFile& file, const Import& import) {
  Path path;
  for (const NameId segment : file.tokens().segments.slice(import.path)) path.add(file.tokens().keyed(segment));
  return path;
}

DeclarationId Modules::find(const ResolvedFile& file, TokenId mention) {
  const Tokens& tokens = file.tokens();
  const NameId whole = tokens[mention].name();
  const std::span<const NameId> segments = tokens.segments_of(whole);
  const KeyedName first = tokens.keyed(segments[0]);
  const ItemId id = find_item(file.module, first);
  if (segments.size() == 1) {
    return id != ItemId::none ? meaning_of(id) : find_in_wildcards(file.module, first, {&file, mention});
  }
  // Only an import can stand for a module, so a declaration may have the name of a package.
  Item& item = items_[id];
  if (item.import != nullptr) report_rival(item);
  Path path = item.import != nullptr ? path_of(*item.site.file, *item.import) : Path(1, first);
  for (const NameId segment : segments.subspan(1)) path.add(tokens.keyed(segment));
  return follow({&file, mention}, path);
}

DeclarationId Modules::meaning_of(ItemId id) {
  report_rival(items_[id]);
  if (items_[id].declaration != DeclarationId::none) return items_[id].declaration;
  const Item item = items_[id];
  if (++depth_ > limits::kReExports) {
    diagnostics_.stop(Problem::dependency_cycle, item.site.span(),
                      format("'{}' is re-exported in a cycle, or more often than the limit of {} times", item.name.text,
                             limits::kReExports));
  }
  const DeclarationId found = follow(item.site, path_of(*item.site.file, *item.import));
  --depth_;
  // A module may import its own private item, but not pass it on.
  if (item.import->is_public && is_declaration(found) && resolution_.node(found).is_private) {
    diagnostics_.error(Problem::visibility, item.site.span(), "a 'public import' cannot pass on what is 'private'");
    diagnostics_.note(resolution_.span(found), "it is declared here");
  }
  return items_[id].declaration = found;
}

// All but the last segment name a module.
DeclarationId Modules::follow(Site site, std::span<const KeyedName> path) {
  const KeyedName& name = path.back();
  path = path.first(path.size() - 1);
  if (path.empty()) {
    diagnostics_.error(Problem::unresolved_import, site.span(),
                       format("'{}' is imported as a package, so '::' and an item must follow it", name.text));
    return DeclarationId::poisoned;
  }
  if (path.size() == 1 && path[0].text == "constants" && !packages_.has("constants")) return constant(name, site);
  const std::optional<ModuleId> module = find_module(site, path);
  return module ? member_of(*module, name, site) : DeclarationId::poisoned;
}

DeclarationId Modules::member_of(ModuleId module, const KeyedName& name, Site site) {
  if (const ItemId id = find_item(module, name); id != ItemId::none) {
    const Item& item = items_[id];
    if (module == site.file->module || is_exported(item)) return meaning_of(id);
    const bool imported = item.import != nullptr;
    diagnostics_.error(
        Problem::visibility, site.span(),
        format(imported ? "'{}' is only imported by '{}'" : "'{}' is private to '{}'", name.text, path_of(module)));
    diagnostics_.note(item.site.span(), imported ? "write 'public import' here to pass it on" : "it is declared here");
  } else if (syntax_of(module).is_usable) {
    Suggestion suggestion(name.text);
    constexpr uint32_t kMostCompared = 2000;  // So that many errors stay cheap.
    const Range items = modules_[module].items;
    for (const Item& item : items_.slice({items.begin, std::min(items.end, items.begin + kMostCompared)})) {
      if (is_exported(item)) suggestion.consider(item.name.text);
    }
    diagnostics_.error(Problem::unresolved_import, site.span(),
                       format("the module '{}' has no '{}'{}", path_of(module), name.text, suggestion.text()));
  }
  return DeclarationId::poisoned;
}

std::vector<Export> Modules::exports() {
  std::vector<Export> found;
  for (Range rest = modules_[ModuleId::root].items; !rest.empty(); ++rest.begin) {
    const ItemId item{rest.begin};
    if (items_[item].import == nullptr || !items_[item].import->is_public) continue;
    if (const DeclarationId id = meaning_of(item); is_declaration(id)) found.push_back({id, items_[item].name.text});
  }
  return found;
}

}  // namespace wgslc
