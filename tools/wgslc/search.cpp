// Walks folders for shaders, past what package managers, editors and the user's globs put aside.
#include "search.hpp"

#include <algorithm>
#include <span>

#include "files.hpp"
#include "system.hpp"

namespace wgslc::command {
namespace {

namespace fs = std::filesystem;

using Names = std::span<const std::string>;

/// The names in a path, without those that change nothing, as in `./a/`.
std::vector<std::string> names_in(const fs::path& path) {
  std::vector<std::string> names;
  for (const fs::path& name : path) {
    if (!name.empty() && name != "." && !name.has_root_directory()) names.push_back(name.string());
  }
  return names;
}

bool names_match(Names glob, Names names) {
  if (glob.empty()) return names.empty();
  if (glob.front() == "**") {
    return names_match(glob.subspan(1), names) || (!names.empty() && names_match(glob, names.subspan(1)));
  }
  return !names.empty() && os::name_matches(glob.front(), names.front()) &&
         names_match(glob.subspan(1), names.subspan(1));
}

bool is_excluded(const fs::path& path, Names excluded) {
  return std::ranges::any_of(excluded, [&](const std::string& glob) { return matches(to_path("**/" + glob), path); });
}

/// Hidden names cover `.git`, the lock files of Emacs (`.#a.wgsl`) and the resource forks of macOS (`._a.wgsl`).
bool is_put_aside(const std::string& name) { return name.starts_with('.') || name == "node_modules"; }

bool is_shader(const std::string& path) { return has_extension(path, ".wgsl") || has_extension(path, ".wesl"); }

void search_folder(const fs::path& folder, Names excluded, std::vector<std::string>& found) {
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end; entry.increment(error)) {
    const fs::path& path = entry->path();
    if (is_put_aside(path.filename().string()) || is_excluded(path, excluded)) continue;
    std::error_code broken_link;
    // Links to folders are not followed, as they can form cycles.
    if (entry->is_directory(broken_link) && !os::is_link(*entry)) {
      search_folder(path, excluded, found);
    } else if (is_shader(path.string()) && (entry->is_regular_file(broken_link) || broken_link)) {
      found.push_back(path.generic_string());
    }
  }
  if (error) found.push_back(folder.generic_string());
}

}  // namespace

bool matches(const fs::path& glob, const fs::path& path) { return names_match(names_in(glob), names_in(path)); }

std::vector<std::string> find_shaders(const std::vector<std::string>& paths, const std::vector<std::string>& excluded) {
  std::vector<std::string> found;
  for (const std::string& path : paths) {
    const fs::path place = to_path(path);
    if (is_excluded(place, excluded)) continue;
    std::error_code unreadable;
    if (path != "-" && fs::is_directory(place, unreadable)) {
      const auto first = std::ssize(found);
      search_folder(place, excluded, found);
      std::sort(found.begin() + first, found.end());
    } else {
      found.push_back(path);
    }
  }
  return found;
}

}  // namespace wgslc::command
