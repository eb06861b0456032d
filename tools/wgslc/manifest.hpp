// Reads `wesl.toml`, which says where a WESL package and its dependencies are.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "wgslc/options.hpp"

namespace wgslc::command {

struct Manifest {
  std::vector<std::string> files;  ///< Its own, and those of its dependencies.
  std::vector<Package> packages;   ///< `package`, and each dependency with a `path`, however indirect.
  std::vector<std::string> include;
  std::vector<std::string> exclude;

  /// Whether `include` and `exclude` leave this file in the package.
  [[nodiscard]] bool includes(const std::filesystem::path& file) const;
};

/// Reads the nearest one in or above `folder`. Throws a Failure if that is faulty.
std::optional<Manifest> find_manifest(const std::filesystem::path& folder);

}  // namespace wgslc::command
