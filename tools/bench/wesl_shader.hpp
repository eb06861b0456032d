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

  /// It has the files of all the shaders, and has parsed none yet.
  static wgslc::Project new_project();

  [[nodiscard]] wgslc::Module check(const wgslc::Project& project) const { return project.check(root_, options_); }

  /// Leaves the linked text, or else the error, in `text`.
  bool link_with_peer(std::string& text) const;

 private:
  std::string root_;
  wgslc::ModuleOptions options_{.wesl = true};
  std::string constants_;  ///< The peer's module of that name.
  std::shared_ptr<WeslProject> peer_;
};
