// The two ways to a module, a text and a project's file, meet here.
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "base/limits.hpp"
#include "front/file_cache.hpp"
#include "wgslc/project.hpp"

namespace wgslc {

struct Module::Input {
  std::string_view text;  // Of a module that has no `files`.
  std::string_view root;  // The name of the first of its `files`.
  const ModuleOptions& options;
  FileCache* files = nullptr;
  std::string* linked = nullptr;
};

struct Project::State {
  explicit State(FileCache::Loader loader) : files(std::move(loader)) {}

  FileCache files;
};

inline SharedFile make_file(std::string name, std::string_view text) {
  // One byte past the limit is enough to refuse it.
  return std::make_shared<SourceFile>(std::move(name), text.substr(0, limits::kSourceBytes + 1));
}

}  // namespace wgslc
