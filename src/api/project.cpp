// A project is a cache of files in front of the host's loader.
#include "wgslc/project.hpp"

#include <exception>
#include <map>
#include <new>
#include <utility>

#include "api/module_input.hpp"
#include "base/encoding.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace wgslc {

namespace {

FoundFile load(const Loader& loader, const std::string& name) {
  Loaded loaded;
  try {
    if (loader) loaded = loader(name);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    loaded.unreadable = format("the loader failed: {}", error.what());
  } catch (...) {
    loaded.unreadable = "the loader failed";
  }
  if (!loaded.text) return {.unreadable = printable(loaded.unreadable)};
  std::string_view text = *loaded.text;
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  return {.file = make_file(name, text)};
}

}  // namespace

Project::Project(Loader loader) noexcept {
  try {
    state_ =
        std::make_shared<State>([loader = std::move(loader)](const std::string& name) { return load(loader, name); });
  } catch (const std::bad_alloc&) {
    state_ = nullptr;
  }
}

Project::Project(std::vector<File> files) noexcept {
  try {
    std::map<std::string, std::string> texts;
    for (File& file : files) texts[path_in("", file.name)] = std::move(file.text);
    *this = Project([texts = std::move(texts)](const std::string& name) -> Loaded {
      const auto found = texts.find(path_in("", name));
      return found == texts.end() ? Loaded{} : Loaded{found->second};
    });
  } catch (const std::bad_alloc&) {
    state_ = nullptr;
  }
}

Module Project::check(std::string_view root, const ModuleOptions& options) const noexcept {
  if (!state_) return {};
  return Module::from({.root = root, .options = options, .files = &state_->files});
}

Linked Project::link(std::string_view root, const ModuleOptions& options) const noexcept {
  if (!state_) return {.module = Module()};
  std::string wgsl;
  const Module module = Module::from({.root = root, .options = options, .files = &state_->files, .linked = &wgsl});
  if (!module.ok()) wgsl.clear();
  return {module, std::move(wgsl)};
}

void Project::forget(const std::string& name) const noexcept {
  if (state_) state_->files.forget(name);
}

}  // namespace wgslc
