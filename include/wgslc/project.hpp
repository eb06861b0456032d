// Shaders that are made of several files: WESL modules, includes, and files that are joined.
//
//   const wgslc::Project project({{"main.wesl", main_text}, {"lights.wesl", lights_text}});
//   const wgslc::Module module = project.check("main.wesl", {.defines = {{"SHADOWS"}}});
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wgslc/wgslc.hpp"

namespace wgslc {

/// A name is a path with `/` between its parts. Messages show it, and imports and includes are relative to it.
struct File {
  std::string name;
  std::string text;
};

/// A loader's answer. With neither part, there is no such file, which is no error while a search has other places.
struct Loaded {
  std::optional<std::string> text;
  std::string unreadable;  ///< Why a file that exists cannot be read.
};

/// It is called by one thread at a time, and once for each name. It must not call its own project.
using Loader = std::function<Loaded(const std::string& name)>;

struct Linked {
  Module module;
  std::string wgsl;  ///< The shader as one file of plain WGSL. Empty unless `module.ok()`.
};

/// An override that takes each of the values in turn, or if the shader has no such override, a define.
struct Variation {
  std::string name;
  std::vector<std::string> values;  ///< With none, it is off and then on.
};

struct VariantOptions {
  std::vector<Variation> variations;
  ModuleOptions module;
  PipelineOptions pipeline;  ///< Each variant gets those of the overrides that it declares.
  bool module_only = false;  ///< Leave out `check_pipeline`.
};

/// Each diagnostic is given once, and its last note names the first variant that has it.
struct Varied : Report {
  std::vector<std::string> files;      ///< That any variant read.
  std::vector<std::string> overrides;  ///< Of the names that were given or varied, those that any variant declares.
};

/// Loads and parses each file once, for any number of shaders and variants. A leading byte-order mark is dropped.
/// Copies share their files, any number of threads may use them at once, and modules may outlive them.
class WGSLC_API Project {
 public:
  explicit Project(std::vector<File> files) noexcept;
  explicit Project(Loader loader) noexcept;

  /// Checks the shader whose first file is `root` for shader-creation errors.
  [[nodiscard]] Module check(std::string_view root, const ModuleOptions& options = {}) const noexcept;

  /// Checks it, and writes it for a browser.
  [[nodiscard]] Linked link(std::string_view root, const ModuleOptions& options = {}) const noexcept;

  /// Checks the module and its pipeline for every combination of the variations.
  [[nodiscard]] Varied check_variants(std::string_view root, const VariantOptions& options) const noexcept;

  /// After a file has changed, appeared or gone: the loader is asked for it again when it is next needed. `name` is
  /// the one that the loader was given.
  void forget(const std::string& name) const noexcept;

 private:
  struct State;

  std::shared_ptr<State> state_;  // Null after a failed allocation.
};

}  // namespace wgslc
