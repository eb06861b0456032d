// From a module's path, as it is written, to the module.
#include <utility>

#include "base/limits.hpp"
#include "resolve/modules.hpp"

namespace wgslc {

std::optional<ModuleId> Modules::find_module(Site site, std::span<const KeyedName> path) {
  const PathId absolute = make_absolute(site, path);
  if (absolute == PathId::none) return std::nullopt;
  if (!std::exchange(loading_of(absolute).was_tried, true)) by_path_[absolute].module = load(absolute, site);
  return by_path_[absolute].module;
}

Modules::Loading& Modules::loading_of(PathId path) {
  if (index_of(path) >= by_path_.size()) by_path_.resize(paths_.size());
  return by_path_[path];
}

// It replaces `package` with the site's package, and each `super` with the parent of its module. None after an error.
PathId Modules::make_absolute(Site site, std::span<const KeyedName> path) {
  const PathId here = modules_[site.file->module].path;
  PathId absolute = PathId::none;
  if (path[0].text == "package") {
    absolute = paths_.package(here);
    path = path.subspan(1);
  } else if (path[0].text == "super") {
    for (absolute = here; !path.empty() && path[0].text == "super"; path = path.subspan(1)) {
      absolute = paths_.parent(absolute);
      if (absolute != PathId::none) continue;
      diagnostics_.error(Problem::unresolved_import, site.span(),
                         format("'super' leads out of the package here, since this module is '{}'",
                                printable(path_of(site.file->module))));
      return PathId::none;
    }
  }
  for (const KeyedName& segment : path) {
    if (segment.text == "super") {
      diagnostics_.error(Problem::unresolved_import, site.span(), "'super' can only begin a path");
      return PathId::none;
    }
    budget_.spend(segment.text.size());
    absolute = paths_.child(absolute, segment);
  }
  return absolute;
}

std::optional<ModuleId> Modules::load(PathId id, Site site) {
  std::string path = paths_.text(id);
  budget_.spend(path.size());
  const std::string_view package = package_of(path);
  if (!packages_.has(package)) {
    Suggestion suggestion(package);
    for (const PackageView& known : packages_.all()) suggestion.consider(package_of(known.name));
    diagnostics_.error(Problem::unknown_package, site.span(),
                       format("'{}' is neither a package nor an imported module{}", package, suggestion.text()));
    return std::nullopt;
  }
  const std::array<std::string, 2> names = packages_.files_of(path);
  for (const std::string& name : names) {
    if (name.empty()) continue;
    const NameKey key = NameKey::of(name);
    if (const std::optional<ModuleId> known = by_file_.find(0, {name, key})) return known;
    if (std::optional<ParsedFile> parsed = input_.loader.load(name, site.span())) {
      const std::string_view kept_name = parsed->written->name();
      return by_file_.at(0, {kept_name, key}) = add_module(std::move(*parsed), id, std::move(path));
    }
  }
  std::string tried;
  for (const std::string& name : names) {
    if (!name.empty()) tried += format(tried.empty() ? "; there is no '{}'" : " or '{}'", printable(name));
  }
  diagnostics_.error(Problem::missing_module, site.span(),
                     format("cannot find the module '{}'{}", printable(path), tried));
  return std::nullopt;
}

ModuleId Modules::add_module(ParsedFile parsed, PathId path, std::string path_text) {
  if (modules_.size() == limits::kModules) {
    diagnostics_.stop(Problem::limit, kNowhere,
                      format("the shader has more modules than the limit of {}", limits::kModules));
  }
  const ModuleId module = modules_.add({.path = path});
  resolution_.module_paths.push_back(std::move(path_text));
  resolution_.add_file(std::move(parsed), module);
  declare(static_cast<uint32_t>(resolution_.files.size() - 1));
  return module;
}

// Each is a module of its own, so that a value that is not WGSL does no harm unless it is used.
DeclarationId Modules::constant(const KeyedName& name, Site site) {
  const Define* define = defines_.find(name);
  if (define == nullptr || !define->value) {
    diagnostics_.error(Problem::missing_constant, site.span(), format("'constants::{}' is given no value", name.text));
    return DeclarationId::poisoned;
  }
  const PathId package = paths_.parse("constants");
  std::optional<ModuleId>& module = loading_of(paths_.child(package, name)).module;
  if (!module) {
    const std::string text = "const " + define->name + " = " + *define->value + ";";
    module = add_module(input_.loader.parse_option(text), package, "constants");
  }
  return member_of(*module, name, site);
}

}  // namespace wgslc
