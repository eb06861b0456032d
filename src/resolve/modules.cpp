// Declarations and named imports come first, then wildcard imports, then WGSL's predeclared names. An import is only a
// shorthand for its path, and is followed when its name is used.
#include "resolve/modules.hpp"

#include "base/limits.hpp"
#include "base/paths.hpp"
#include "resolve/conditions.hpp"

namespace wgslc {

Modules::Modules(const ResolveInput& input, Resolution& resolution, Diagnostics& diagnostics)
    : input_(input), resolution_(resolution), diagnostics_(diagnostics), modules_(1) {
  resolution.module_paths.push_back(packages_.root_path());
  by_path_[packages_.root_path()] = ModuleId::root;
  by_file_[path_in("", input.root_name)] = ModuleId::root;
  for (const auto& file : resolution.files) declare(*file);
}

void Modules::declare(ResolvedFile& file) {
  const Tokens& tokens = file.tokens();
  hide_tokens(file, input_.options.defines);
  modules_[index_of(file.module)].files.push_back(&file);
  for (const Import& import : file.syntax->wesl.imports) {
    if (import.bound == NameId::none || file.hides(import.token)) continue;
    add_item({file.module, tokens.text(import.bound), {&file, import.token}, DeclarationId::none, &import},
             tokens.names[import.bound]);
  }
  for_each_declared_name(file, [&](TokenId token, DeclarationId id) {
    const Name& name = tokens.names[tokens[token].name()];
    add_item({file.module, tokens.text(token), {&file, token}, id}, name);
    if (!is_declaration(id)) return;
    if (resolution_.node(id).is_private) {
      check_private(file, id);
    } else if (file.syntax->wesl.wildcardable && name.predeclared.meaning != Meaning::none &&
               !is_native(name.predeclared.extension)) {
      report(ImportRule::builtin_shadow, Severity::warning, {&file, token},
             format("'{}' hides WGSL's own from every module that imports all of this one", tokens.text(token)));
    }
  });
}

void Modules::check_private(const ResolvedFile& file, DeclarationId id) {
  const Ast& ast = file.ast();
  for (const AttributeId attribute : ast.list(ast[resolution_.node(id).binding].attributes)) {
    const Attribute kind = ast[attribute].kind;
    if (kind == Attribute::binding || is_stage(kind)) {
      diagnostics_.error(Problem::visibility, resolution_.span(id),
                         "the host must see an entry point or a resource, so it cannot be 'private'");
    }
  }
}

void Modules::add_item(const Item& item, const Name& name) {
  Item*& known = by_name_.find_or_add(mix_hash(name.hash, index_of(item.module)), [&](const Item* other) {
    budget_.spend(1);
    return other->module == item.module && other->name == item.name;
  });
  if (known == nullptr || known->declaration == DeclarationId::poisoned) {
    known = &items_.emplace_back(item);
    return;
  }
  const bool repeats = item.import != nullptr && known->import != nullptr &&
                       path_of(*item.site.file, *item.import) == path_of(*known->site.file, *known->import);
  if (repeats || item.declaration == DeclarationId::poisoned) return;
  report_redeclaration(diagnostics_, item.name, item.site.span(), known->site.span());
}

Modules::Item* Modules::find_item(ModuleId module, std::string_view name, uint64_t hash) {
  return by_name_.find(mix_hash(hash, index_of(module)), [&](const Item* item) {
    budget_.spend(1);
    return item->module == module && item->name == name;
  });
}

Modules::Path Modules::path_of(const ResolvedFile& file, std::span<const NameId> segments) {
  Path path;
  for (const NameId segment : segments) path.push_back(file.tokens().text(segment));
  return path;
}

Modules::Path Modules::path_of(const ResolvedFile& file, const Import& import) {
  return path_of(file, file.tokens().segments.slice(import.path));
}

DeclarationId Modules::find(const ResolvedFile& file, TokenId mention) {
  const Tokens& tokens = file.tokens();
  const NameId whole = tokens[mention].name();
  const std::span<const NameId> segments = tokens.segments_of(whole);
  const std::string_view first = tokens.text(segments[0]);
  const uint64_t hash = tokens.names[segments[0]].hash;
  Item* item = find_item(file.module, first, hash);
  if (segments.size() == 1) {
    return item != nullptr ? meaning_of(*item) : find_in_wildcards(file.module, first, hash, {&file, mention});
  }
  // Only an import can stand for a module, so a declaration may have the name of a package.
  Path path = item != nullptr && item->import != nullptr ? path_of(*item->site.file, *item->import) : Path{first};
  for (const NameId segment : segments.subspan(1)) path.push_back(tokens.text(segment));
  return follow({&file, mention}, path);
}

DeclarationId Modules::meaning_of(Item& item) {
  if (item.declaration != DeclarationId::none) return item.declaration;
  if (++depth_ > limits::kReExports) {
    diagnostics_.stop(Problem::dependency_cycle, item.site.span(),
                      format("'{}' is re-exported in a cycle, or more often than the limit of {} times", item.name,
                             limits::kReExports));
  }
  item.declaration = follow(item.site, path_of(*item.site.file, *item.import));
  --depth_;
  return item.declaration;
}

// All but the last segment name a module.
DeclarationId Modules::follow(Site site, Path path) {
  const std::string_view name = path.back();
  path.pop_back();
  if (path.empty()) {
    diagnostics_.error(Problem::unresolved_import, site.span(),
                       format("'{}' is imported as a package, so '::' and an item must follow it", name));
    return DeclarationId::poisoned;
  }
  if (path == Path{"constants"} && !packages_.has("constants")) return constant(name, site);
  const std::optional<ModuleId> module = find_module(site, path);
  return module ? member_of(*module, name, site) : DeclarationId::poisoned;
}

DeclarationId Modules::member_of(ModuleId module, std::string_view name, Site site) {
  Item* item = find_item(module, name, hash_name(name));
  if (item != nullptr && (module == site.file->module || is_exported(*item))) return meaning_of(*item);
  if (item != nullptr) {
    const bool imported = item->import != nullptr;
    diagnostics_.error(
        Problem::visibility, site.span(),
        format(imported ? "'{}' is only imported by '{}'" : "'{}' is private to '{}'", name, path_of(module)));
    diagnostics_.note(item->site.span(), imported ? "write 'public import' here to pass it on" : "it is declared here");
  } else if (modules_[index_of(module)].files[0]->syntax->is_usable) {
    Suggestion suggestion(name);
    for (const Item& other : items_) {
      budget_.spend(other.module == module ? name.size() : 1);
      if (other.module == module && is_exported(other)) suggestion.consider(other.name);
    }
    diagnostics_.error(Problem::unresolved_import, site.span(),
                       format("the module '{}' has no '{}'{}", path_of(module), name, suggestion.text()));
  }
  return DeclarationId::poisoned;
}

std::vector<Export> Modules::exports() {
  std::vector<Export> found;
  // NOLINTNEXTLINE(modernize-loop-convert): following an import adds items.
  for (size_t i = 0; i < items_.size() && items_[i].module == ModuleId::root; ++i) {
    Item& item = items_[i];
    if (item.import == nullptr || !item.import->is_public) continue;
    if (const DeclarationId id = meaning_of(item); is_declaration(id)) found.push_back({id, item.name});
  }
  return found;
}

}  // namespace wgslc
