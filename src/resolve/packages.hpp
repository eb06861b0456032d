// Where WESL modules are stored. A module's path is its package's name and more segments, joined by "::".
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wgslc/options.hpp"

namespace wgslc {

std::string_view package_of(std::string_view module_path);

class Packages {
 public:
  // If no package holds the root, and none is named `package`, its folder is that package.
  Packages(std::span<const Package> given, std::string_view root_file);

  [[nodiscard]] const std::string& root_path() const { return root_path_; }
  [[nodiscard]] std::span<const Package> all() const { return packages_; }
  [[nodiscard]] bool has(std::string_view package) const;

  // The files that may hold a module, in the order to try them.
  [[nodiscard]] std::vector<std::string> files_of(std::string_view module_path) const;

 private:
  std::vector<Package> packages_;  // With normal paths, and the latest first.
  std::string root_path_;
};

}  // namespace wgslc
