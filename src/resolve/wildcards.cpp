// `import path::*`, and WESL's rules that keep a library's new names from breaking those who import it so.
#include <algorithm>

#include "resolve/modules.hpp"

namespace wgslc {

bool Modules::is_exported(const Item& item) const {
  if (item.import != nullptr) return item.import->is_public;
  return !is_declaration(item.declaration) || !resolution_.node(item.declaration).is_private;
}

Range Modules::wildcards_of(ModuleId module) {
  if (const std::optional<Range> known = modules_[module].wildcards) return *known;
  const uint32_t begin = wildcards_.size();
  const Range files = modules_[module].files;
  for (uint32_t i = files.begin; i < files.end; ++i) {
    const ResolvedFile* const file = resolution_.files[i].get();
    for (const Import& import : file->syntax->wesl.imports) {
      if (import.bound != NameId::none || file->hides(import.token)) continue;
      const std::optional<ModuleId> found = find_module({file, import.token}, path_of(*file, import));
      resolution_.is_usable = resolution_.is_usable && found;  // Any name might have come from it.
      if (!found || found == module) continue;
      check_wildcard({file, import.token}, *found);
      check_shadowing(module, *found);
      wildcards_.add(*found);
    }
  }
  return modules_[module].wildcards.emplace(Range{begin, wildcards_.size()});
}

DeclarationId Modules::find_in_wildcards(ModuleId module, const KeyedName& name, Site site) {
  DeclarationId found = DeclarationId::none;
  for (Range rest = wildcards_of(module); !rest.empty(); ++rest.begin) {
    budget_.spend(1);
    const ItemId item = find_item(wildcards_[rest.begin], name);
    if (item == ItemId::none || !is_exported(items_[item])) continue;
    const DeclarationId other = meaning_of(item);
    if (is_declaration(found) && is_declaration(other) && other != found) {
      diagnostics_.error(Problem::unresolved_import, site.span(),
                         format("two wildcard imports give '{}'; import the one that you mean by name", name.text));
      diagnostics_.note(resolution_.span(found), "one is declared here");
      diagnostics_.note(resolution_.span(other), "and the other here");
      return DeclarationId::poisoned;
    }
    if (!is_declaration(found)) found = other;
  }
  return found;
}

void Modules::check_wildcard(Site site, ModuleId imported) {
  const std::string_view own_package = package_of(path_of(site.file->module));
  if (own_package == package_of(path_of(imported))) return;
  if (!syntax_of(imported).wesl.wildcardable) {
    report(ImportRule::unsupported_wildcard, Severity::error, site,
           format("'{}' is in another package, and is not marked '@!wildcardable;'", path_of(imported)));
  }
  if (own_package != package_of(path_of(ModuleId::root))) {
    report(ImportRule::cross_package_wildcard, Severity::error, site,
           "a library imports all of a module in another package");
  }
}

void Modules::check_shadowing(ModuleId module, ModuleId imported) {
  budget_.spend(modules_[module].items.size());
  for (const Item& own : items_.slice(modules_[module].items)) {
    const ItemId other = find_item(imported, own.name);
    if (other == ItemId::none || !is_exported(items_[other]) || own.declaration == DeclarationId::poisoned) continue;
    // Importing one of the module's items by name as well is the way to settle a clash.
    if (own.import != nullptr) {
      Path path = path_of(*own.site.file, *own.import);
      const bool same_name = path.size() > 1 && path.back() == own.name;
      if (same_name && make_absolute(own.site, path.slice({0, path.size() - 1})) == modules_[imported].path) continue;
    }
    report(ImportRule::wildcard_shadow, Severity::warning, own.site,
           format("this '{}' hides the one in '{}::*'", own.name.text, path_of(imported)));
  }
}

// An attribute covers less than a directive, and holds over it.
void Modules::report(ImportRule rule, Severity by_default, Site site, std::string message) {
  FilterSeverity severity = filter_of(by_default);
  uint32_t narrowest = UINT32_MAX;
  for (const ImportFilter& filter : site.file->syntax->wesl.filters) {
    budget_.spend(1);
    const bool covers = filter.tokens.begin <= index_of(site.token) && index_of(site.token) < filter.tokens.end;
    if (filter.rule != rule || !covers || site.file->excludes(filter.start) || filter.tokens.size() > narrowest)
      continue;
    severity = filter.severity;
    narrowest = filter.tokens.size();
  }
  if (severity == FilterSeverity::off) return;
  diagnostics_.add(severity_of(severity), Problem::wildcard_import, site.span(), std::move(message));
  diagnostics_.note(kNowhere,
                    format("to allow it, write '@diagnostic(off, {})' before it", kImportRuleNames[index_of(rule)]));
}

}  // namespace wgslc
