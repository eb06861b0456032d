#include "resolve/packages.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace wgslc {
namespace {

bool names_one_file(const PackageView& package) { return package.name.find("::") != std::string::npos; }

// The path of the module that a package keeps in `file`, if it does.
std::optional<std::string> module_in(const PackageView& package, std::string_view file) {
  if (names_one_file(package)) return package.path == file ? std::optional<std::string>(package.name) : std::nullopt;
  if (!file.starts_with(package.path)) return std::nullopt;
  file.remove_prefix(package.path.size());
  if (!package.path.empty() && package.path != "/") {
    if (!file.starts_with('/')) return std::nullopt;
    file.remove_prefix(1);
  }
  if (file.starts_with("../") || file.starts_with('/')) return std::nullopt;
  file = file.substr(0, file.find('.', folder_of(file).size()));
  return std::string(package.name) + (file == "package" ? "" : "::" + replace_all(file, "/", "::"));
}

}  // namespace

std::string_view package_of(std::string_view module_path) { return module_path.substr(0, module_path.find("::")); }

Packages::Packages(std::span<const Package> given, std::string_view root_file) {
  const std::string_view root = normal(root_file);
  size_t nearest = 0;  // One package's folder may hold another's.
  for (size_t i = given.size(); i-- > 0;) {
    const PackageView package{given[i].name, normal(given[i].path)};
    packages_.add(package);
    std::optional<std::string> path = module_in(package, root);
    if (path && (root_path_.empty() || package.path.size() > nearest)) {
      root_path_ = std::move(*path);
      nearest = package.path.size();
    }
  }
  const bool has_own_folder = std::ranges::count(packages_, "package", &PackageView::name) != 0;
  if (!root_path_.empty() && (has_own_folder || package_of(root_path_) != "package")) return;
  const PackageView own{"package", normal(folder_of(root))};
  if (root_path_.empty()) root_path_ = module_in(own, root).value_or("package");
  if (!has_own_folder) packages_.add(own);
}

std::string_view Packages::normal(std::string_view path) {
  return is_plainly_normal(path) ? path : made_paths_.emplace_front(path_in("", path));
}

bool Packages::has(std::string_view package) const {
  return std::ranges::any_of(packages_, [&](const PackageView& known) {
    return known.name.starts_with(package) && package_of(known.name) == package;
  });
}

std::array<std::string, 2> Packages::files_of(std::string_view module_path) const {
  const PackageView* const exact = std::ranges::find(packages_, module_path, &PackageView::name);
  if (exact != packages_.end() && names_one_file(*exact)) return {std::string(exact->path)};
  const PackageView* const package = std::ranges::find(packages_, package_of(module_path), &PackageView::name);
  if (package == packages_.end()) return {};
  const std::string_view inside = package == exact ? "package" : module_path.substr(package->name.size() + 2);
  const std::string stem = path_in(package->path, replace_all(inside, "::", "/"));
  return {stem + ".wesl", stem + ".wgsl"};
}

}  // namespace wgslc
