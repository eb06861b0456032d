// Follows WeslToml.md of the WESL specification. Dependencies from npm and cargo are left to `--package`.
#include "manifest.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <system_error>

#include "failure.hpp"
#include "files.hpp"
#include "search.hpp"

namespace wgslc::command {
namespace {

namespace fs = std::filesystem;

constexpr const char* kManifestName = "wesl.toml";

[[noreturn]] void fail_at(const toml::source_region& place, std::string_view message) {
  throw Failure(*place.path + ":" + std::to_string(place.begin.line) + ":" + std::to_string(place.begin.column) + ": " +
                std::string(message));
}

toml::table read_table(const std::string& path) {
  try {
    return toml::parse(read_file(path), path);
  } catch (const toml::parse_error& error) {
    fail_at(error.source(), error.description());
  } catch (const std::system_error& error) {
    throw Failure("cannot read '" + path + "': " + error.code().message());
  }
}

std::string text_of(const toml::node& node) {
  if (!node.is_string()) fail_at(node.source(), "expected a string");
  return node.as_string()->get();
}

std::vector<std::string> texts_of(const toml::node* node) {
  std::vector<std::string> texts;
  if (node == nullptr) return texts;
  if (!node->is_array()) fail_at(node->source(), "expected an array of strings");
  for (const toml::node& item : *node->as_array()) texts.push_back(text_of(item));
  return texts;
}

/// A path that `node` gives, from the folder of its manifest.
fs::path path_from(const toml::node& node, const std::string& path) {
  return to_path(*node.source().path).parent_path() / to_path(path);
}

std::string root_of(const toml::table& table) {
  const toml::node* const root = table.get("root");
  return tidy(path_from(table, root == nullptr ? "shaders" : text_of(*root)));
}

/// All packages share one set of names.
void add_dependencies(const toml::table& table, Manifest& manifest) {
  const toml::table* const dependencies = table["dependencies"].as_table();
  if (dependencies == nullptr) return;
  for (const auto& [name, dependency] : *dependencies) {
    if (!dependency.is_table()) fail_at(dependency.source(), R"(expected a table, such as { path = "../library" })");
    const toml::node* const folder = dependency.as_table()->get("path");
    if (folder == nullptr) continue;
    const std::string path = tidy(path_from(*folder, text_of(*folder)) / kManifestName);
    if (std::error_code unreadable; !fs::exists(to_path(path), unreadable))
      fail_at(folder->source(), "there is no '" + path + "'");
    const toml::table theirs = read_table(path);
    const Package package{std::string(name.str()), root_of(theirs)};
    const auto known = std::ranges::find(manifest.packages, package.name, &Package::name);
    if (known == manifest.packages.end()) {
      manifest.files.push_back(path);
      manifest.packages.push_back(package);
      add_dependencies(theirs, manifest);
    } else if (real_path(known->path) != real_path(package.path)) {
      fail_at(name.source(), "the package '" + package.name + "' is already the one in '" + known->path + "'");
    }
  }
}

Manifest read_manifest(const std::string& path) {
  const toml::table table = read_table(path);
  Manifest manifest{.files = {path},
                    .packages = {{"package", root_of(table)}},
                    .include = texts_of(table.get("include")),
                    .exclude = texts_of(table.get("exclude"))};
  add_dependencies(table, manifest);
  return manifest;
}

}  // namespace

bool Manifest::includes(const fs::path& file) const {
  const fs::path relative = fs::relative(file, fs::absolute(to_path(files.front())).parent_path());
  // A glob that matches a folder takes all that is in it.
  const auto takes = [&](const std::string& glob) { return matches(to_path(glob + "/**"), relative); };
  return (include.empty() || std::ranges::any_of(include, takes)) && std::ranges::none_of(exclude, takes);
}

std::optional<Manifest> find_manifest(const fs::path& folder) {
  const fs::path start = real_path(folder);
  for (fs::path above = start;; above = above.parent_path()) {
    if (std::error_code unreadable; fs::exists(above / kManifestName, unreadable)) {
      // Messages then name files as the user does.
      return read_manifest((folder.has_root_directory() ? above / kManifestName : fs::proximate(above) / kManifestName)
                               .lexically_normal()
                               .generic_string());
    }
    if (!above.has_relative_path()) return std::nullopt;
  }
}

}  // namespace wgslc::command
