#include "shader.hpp"

#include <algorithm>
#include <filesystem>
#include <system_error>

#include "files.hpp"

namespace wgslc::command {
namespace {

namespace fs = std::filesystem;

/// There is no relative path from one drive to another, and then it is empty.
bool stays_inside(const fs::path& relative) { return !relative.empty() && *relative.begin() != ".."; }

/// The library compares names as text. So a root gets its name from the innermost package that holds it, however the
/// two paths were spelled.
std::string name_in_package(const std::string& root, const std::vector<Package>& packages) {
  if (packages.empty()) return root;
  const fs::path file = real_path(to_path(root).parent_path()) / to_path(root).filename();
  std::string name = root;
  size_t shortest = std::string::npos;
  for (const Package& package : packages) {
    const fs::path inside = file.lexically_relative(real_path(package.path));
    if (!stays_inside(inside) || inside.native().size() >= shortest) continue;
    shortest = inside.native().size();
    name = tidy(to_path(package.path) / inside);
  }
  return name;
}

/// Likewise, a file that is reached by both a relative and an absolute path would count as two.
void spell_like(const fs::path& root, std::string& path) {
  if (root.has_root_directory() == to_path(path).has_root_directory()) return;
  const fs::path relative = real_path(path).lexically_relative(fs::current_path());
  if (root.has_root_directory()) {
    const fs::path absolute = fs::absolute(to_path(path));
    const fs::path without_drive = root.root_directory() / absolute.relative_path();
    path = tidy(root.has_root_name() ? absolute : without_drive);
  } else if (stays_inside(relative)) {
    path = relative.generic_string();
  }
}

}  // namespace

Project project_on_disk(const Arguments& arguments) {
  return Project([&inputs = arguments.inputs](const std::string& name) -> Loaded {
    const auto is_input = [&](const std::string& path) { return std::ranges::find(inputs, path) != inputs.end(); };
    try {
      if (name == source_name("-") && is_input("-")) return {read_standard_input()};
      return {read_file(name)};
    } catch (const std::system_error& error) {
      const std::error_code reason = error.code();
      // A search for `#import lights` goes past the folder `lights` to `lights.wgsl`.
      const bool is_missing = reason == std::errc::no_such_file_or_directory || reason == std::errc::not_a_directory ||
                              (reason == std::errc::is_a_directory && !is_input(name));
      return {.unreadable = is_missing ? "" : reason.message()};
    }
  });
}

bool is_wesl(const Arguments& arguments, const std::string& path) {
  return arguments.module.wesl || has_extension(path, ".wesl");
}

std::vector<std::string> keep_declared_overrides(PipelineOptions& options, const Module& module, bool is_only_file) {
  std::erase_if(options.overrides,
                [&](const auto& given) { return !is_only_file && !module.has_override(given.name); });
  std::vector<std::string> names;
  names.reserve(options.overrides.size());
  for (const OverrideValue& given : options.overrides) names.push_back(given.name);
  return names;
}

Shader::Shader(const Arguments& arguments, const std::string& path)
    : root(source_name(path)), options(arguments.module) {
  // `check *.wgsl --with common.wgsl` has that file as a root too.
  std::erase_if(options.with, [&](const std::string& joined) { return real_path(joined) == real_path(path); });
  for (std::string& joined : options.with) spell_like(to_path(path), joined);
  for (std::string& folder : options.include_folders) spell_like(to_path(path), folder);
  options.wesl = is_wesl(arguments, path);
  if (!options.wesl) return;
  manifest = find_manifest(to_path(path).parent_path());
  if (manifest) {
    for (const Package& package : manifest->packages) {
      const bool is_given = std::ranges::find(options.packages, package.name, &Package::name) != options.packages.end();
      if (!is_given) options.packages.push_back(package);
    }
  }
  if (path != "-") root = name_in_package(path, options.packages);
}

std::vector<std::string> Shader::inputs(std::span<const std::string> read) const {
  std::vector<std::string> files(read.begin(), read.end());
  std::erase(files, source_name("-"));
  if (manifest) files.insert(files.end(), manifest->files.begin(), manifest->files.end());
  return files;
}

}  // namespace wgslc::command
