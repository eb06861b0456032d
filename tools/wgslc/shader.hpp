// From a path on the command line to what the library needs: a project on the file system, a root and its options.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "arguments.hpp"
#include "manifest.hpp"
#include "wgslc/project.hpp"

namespace wgslc::command {

Project project_on_disk(const Arguments& arguments);

bool is_wesl(const Arguments& arguments, const std::string& path);

/// Among several files, each gets only the overrides that it declares. The only file gets them all, so that its own
/// report names one that is unknown. Returns the names that are left.
std::vector<std::string> keep_declared_overrides(PipelineOptions& options, const Module& module, bool is_only_file);

struct Shader {
  /// Throws a Failure if the file's `wesl.toml` is faulty.
  Shader(const Arguments& arguments, const std::string& path);

  /// Of what the library read, the files on disk; and the manifests.
  [[nodiscard]] std::vector<std::string> inputs(std::span<const std::string> read) const;

  std::string root;  ///< As the project knows it.
  ModuleOptions options;
  std::optional<Manifest> manifest;
};

}  // namespace wgslc::command
