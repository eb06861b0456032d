// Which files `wgslc check` takes from the paths that it is given.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace wgslc::command {

/// Whether all of `path` matches `glob`, in which `**` stands for any number of names.
bool matches(const std::filesystem::path& glob, const std::filesystem::path& path);

/// Replaces each folder with the shaders under it, in order of name, and leaves out each path whose end matches one of
/// the `excluded` globs. A folder that cannot be listed stays, so that reading it reports why.
std::vector<std::string> find_shaders(const std::vector<std::string>& paths, const std::vector<std::string>& excluded);

}  // namespace wgslc::command
