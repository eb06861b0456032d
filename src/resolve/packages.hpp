// Where WESL modules are stored. A module's path is its package's name and more segments, joined by "::".
#pragma once

#include <array>
#include <forward_list>
#include <span>
#include <string>
#include <string_view>

#include "base/vector.hpp"
#include "wgslc/options.hpp"

namespace wgslc {

std::string_view package_of(std::string_view module_path);

struct PackageView {
  std::string_view name;
  std::string_view path;
};

class Packages {
 public:
  // If no package holds the root, and none is named `package`, its folder is that package.
  Packages(std::span<const Package> given, std::string_view root_file);

  [[nodiscard]] const std::string& root_path() const { return root_path_; }
  [[nodiscard]] std::span<const PackageView> all() const { return packages_; }
  [[nodiscard]] bool has(std::string_view package) const;

  // The files that may hold a module, in the order to try them. Either may be empty.
  [[nodiscard]] std::array<std::string, 2> files_of(std::string_view module_path) const;

  // It lasts as long as `path` and this do.
  std::string_view normal(std::string_view path);

 private:
  std::forward_list<std::string> made_paths_;
  Vector<PackageView, 32> packages_;  // With normal paths, and the latest first.
  std::string root_path_;
};

}  // namespace wgslc
