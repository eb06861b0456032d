// A WESL shader whose files are in memory, for wgslc and for the `wesl` crate.
#pragma once

#include <memory>
#include <string>

#include "wgslc/project.hpp"

struct WeslProject;

class WeslShader {
 public:
  /// `description` has the lines that projects.py writes.
  explicit WeslShader(const std::string& description, bool bare_peer = false);

  /// With a new project, so that no file has been parsed before.
  [[nodiscard]] wgslc::Module check() const;

  /// Leaves the linked text, or else the error, in `text`.
  bool link_with_peer(std::string& text) const;

 private:
  std::string root_;
  wgslc::ModuleOptions options_{.wesl = true};
  std::string constants_;  ///< The peer's module of that name.
  std::shared_ptr<WeslProject> peer_;
};
