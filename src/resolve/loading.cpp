// From a module's path, as it is written, to the module.
#include "base/limits.hpp"
#include "resolve/modules.hpp"

namespace wgslc {

std::optional<ModuleId> Modules::find_module(Site site, std::span<const std::string_view> path) {
  if (!make_absolute(site, path)) return std::nullopt;
  const auto [entry, is_new] = by_path_.try_emplace(absolute_);
  if (is_new) entry->second = load(entry->first, site);
  return entry->second;
}

// Leaves it in `absolute_`. It replaces `package` with the name of the site's package, and each `super` with the parent
// of its module.
bool Modules::make_absolute(Site site, std::span<const std::string_view> path) {
  const std::string& here = path_of(site.file->module);
  std::string& absolute = absolute_;
  absolute = path[0] == "package" ? package_of(here) : path[0];
  if (path[0] == "super") absolute = here;
  for (size_t i = 0; i < path.size(); ++i) {
    if (path[i] != "super") {
      if (i > 0) absolute.append("::").append(path[i]);
    } else if (i > 0 && path[i - 1] != "super") {
      diagnostics_.error(Problem::unresolved_import, site.span(), "'super' can only begin a path");
      return false;
    } else if (const size_t last = absolute.rfind("::"); last != std::string::npos) {
      absolute.resize(last);
    } else {
      diagnostics_.error(Problem::unresolved_import, site.span(),
                         format("'super' leads out of the package here, since this module is '{}'", printable(here)));
      return false;
    }
  }
  budget_.spend(absolute.size());
  return true;
}

std::optional<ModuleId> Modules::load(const std::string& path, Site site) {
  const std::string_view package = package_of(path);
  if (!packages_.has(package)) {
    Suggestion suggestion(package);
    for (const PackageView& known : packages_.all()) suggestion.consider(package_of(known.name));
    diagnostics_.error(Problem::unknown_package, site.span(),
                       format("'{}' is neither a package nor an imported module{}", package, suggestion.text()));
    return std::nullopt;
  }
  std::string tried;
  for (const std::string& name : packages_.files_of(path)) {
    if (name.empty()) continue;
    if (const auto known = by_file_.find(name); known != by_file_.end()) return known->second;
    if (std::optional<ParsedFile> parsed = input_.loader.load(name, site.span())) {
      return by_file_[name] = add_module(std::move(*parsed), path);
    }
    tried += format(tried.empty() ? "; there is no '{}'" : " or '{}'", printable(name));
  }
  diagnostics_.error(Problem::missing_module, site.span(),
                     format("cannot find the module '{}'{}", printable(path), tried));
  return std::nullopt;
}

ModuleId Modules::add_module(ParsedFile parsed, const std::string& path) {
  const ModuleId module{static_cast<uint32_t>(modules_.size())};
  if (modules_.size() == limits::kModules) {
    diagnostics_.stop(Problem::limit, kNowhere,
                      format("the shader has more modules than the limit of {}", limits::kModules));
  }
  modules_.emplace_back();
  resolution_.module_paths.push_back(path);
  resolution_.add_file(std::move(parsed), module);
  declare(static_cast<uint32_t>(resolution_.files.size() - 1));
  return module;
}

// Each is a module of its own, so that a value that is not WGSL does no harm unless it is used.
DeclarationId Modules::constant(std::string_view name, Site site) {
  const Define* define = defines_.find(name);
  if (define == nullptr || !define->value) {
    diagnostics_.error(Problem::missing_constant, site.span(), format("'constants::{}' is given no value", name));
    return DeclarationId::poisoned;
  }
  const std::string path = "constants::" + define->name;
  std::optional<ModuleId>& module = by_path_[path];
  if (!module) {
    const std::string text = "const " + define->name + " = " + *define->value + ";";
    module = add_module(input_.loader.parse_option(text), "constants");
  }
  return member_of(*module, name, site);
}

}  // namespace wgslc
