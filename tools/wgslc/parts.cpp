// A file that no other reads is a shader, and what it reads are parts. Files that are still left read one another, as
// in a cycle of imports: the first of them stands as a shader, so that none goes unchecked.
#include "parts.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <string_view>

#include "files.hpp"

namespace wgslc::command {
namespace {

/// An import reaches only what it names, so a module's own entry points would go unchecked through it. To mistake a
/// comment for one only checks the module alone as well.
bool may_have_entry_point(const std::string& path) {
  const std::string text = read_file(path);
  return std::ranges::any_of(std::array{"@compute", "@vertex", "@fragment"},
                             [&](const char* stage) { return text.contains(stage); });
}

}  // namespace

std::vector<bool> find_parts(const Arguments& arguments, const std::vector<Reading>& readings) {
  std::map<std::string, std::string> real_paths;
  const auto identity = [&](const std::string& name) -> const std::string& {
    const auto [entry, is_new] = real_paths.try_emplace(name);
    if (is_new) entry->second = real_path(name).string();
    return entry->second;
  };
  const auto add_others = [&](const Reading& reading, std::set<std::string_view>& files) {
    for (const std::string& file : reading.files) {
      if (identity(file) != identity(reading.path)) files.insert(identity(file));
    }
  };
  const auto is_read_whole = [&](const std::string& path) {
    return arguments.module.preprocess || std::ranges::any_of(arguments.module.with, [&](const auto& joined) {
             return identity(joined) == identity(path);
           });
  };

  std::set<std::string_view> read_by_any;
  for (const Reading& reading : readings) add_others(reading, read_by_any);

  std::vector<bool> is_part(readings.size(), true);
  std::set<std::string_view> read_by_shaders;
  const auto take_as_shaders = [&](auto is_shader) {
    for (size_t index = 0; index < readings.size(); ++index) {
      if (!is_part[index] || !is_shader(readings[index].path)) continue;
      is_part[index] = false;
      add_others(readings[index], read_by_shaders);
    }
  };
  take_as_shaders([&](const std::string& path) {
    return !read_by_any.contains(identity(path)) || (!is_read_whole(path) && may_have_entry_point(path));
  });
  take_as_shaders([&](const std::string& path) { return !read_by_shaders.contains(identity(path)); });
  return is_part;
}

}  // namespace wgslc::command
