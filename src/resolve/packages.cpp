#include "resolve/packages.hpp"

#include <algorithm>
#include <optional>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace wgslc {
namespace {

bool names_one_file(const Package& package) { return package.name.find("::") != std::string::npos; }

// The path of the module that a package keeps in `file`, if it does.
std::optional<std::string> module_in(const Package& package, std::string_view file) {
  if (names_one_file(package)) return package.path == file ? std::optional(package.name) : std::nullopt;
  if (!file.starts_with(package.path)) return std::nullopt;
  file.remove_prefix(package.path.size());
  if (!package.path.empty() && package.path != "/") {
    if (!file.starts_with('/')) return std::nullopt;
    file.remove_prefix(1);
  }
  if (file.starts_with("../") || file.starts_with('/')) return std::nullopt;
  file = file.substr(0, file.find('.', folder_of(file).size()));
  return file == "package" ? package.name : package.name + "::" + replace_all(file, "/", "::");
}

}  // namespace

std::string_view package_of(std::string_view module_path) { return module_path.substr(0, module_path.find("::")); }

Packages::Packages(std::span<const Package> given, std::string_view root_file)
    : packages_(given.rbegin(), given.rend()) {
  const std::string root = path_in("", root_file);
  size_t nearest = 0;  // One package's folder may hold another's.
  for (Package& package : packages_) {
    package.path = path_in("", package.path);
    const std::optional<std::string> path = module_in(package, root);
    if (path && (root_path_.empty() || package.path.size() > nearest)) {
      root_path_ = *path;
      nearest = package.path.size();
    }
  }
  const bool has_own_folder = std::ranges::count(packages_, "package", &Package::name) != 0;
  if (!root_path_.empty() && (has_own_folder || package_of(root_path_) != "package")) return;
  const Package own{"package", path_in("", folder_of(root))};
  if (root_path_.empty()) root_path_ = module_in(own, root).value_or(own.name);
  if (!has_own_folder) packages_.push_back(own);
}

bool Packages::has(std::string_view package) const {
  return std::ranges::any_of(packages_, [&](const Package& known) { return package_of(known.name) == package; });
}

std::vector<std::string> Packages::files_of(std::string_view module_path) const {
  const auto exact = std::ranges::find(packages_, module_path, &Package::name);
  if (exact != packages_.end() && names_one_file(*exact)) return {exact->path};
  const auto package = std::ranges::find(packages_, package_of(module_path), &Package::name);
  if (package == packages_.end()) return {};
  const std::string inside =
      package == exact ? "package" : replace_all(module_path.substr(package->name.size() + 2), "::", "/");
  const std::string stem = path_in(package->path, inside);
  return {stem + ".wesl", stem + ".wgsl"};
}

}  // namespace wgslc
