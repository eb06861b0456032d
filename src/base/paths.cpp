#include "base/paths.hpp"

#include <algorithm>
#include <vector>

namespace wgslc {
namespace {

constexpr std::string_view kSeparators = "/\\";

bool is_absolute(std::string_view path) {
  const bool has_drive = path.find(':') == 1 && path.find_first_of(kSeparators) == 2;
  return has_drive || path.find_first_of(kSeparators) == 0;
}

}  // namespace

std::string_view folder_of(std::string_view path) { return path.substr(0, path.find_last_of(kSeparators) + 1); }

std::string path_in(std::string_view folder, std::string_view name) {
  std::string joined(name);
  if (!folder.empty() && !is_absolute(name))
    joined = std::string(folder) + (folder_of(folder) == folder ? "" : "/") + joined;
  std::ranges::replace(joined, '\\', '/');

  // The leading separators stay as they are: two begin the name of a server on Windows.
  std::string path = joined.substr(0, joined.find_first_not_of('/'));
  std::vector<std::string_view> parts;
  for (size_t start = path.size(); start < joined.size();) {
    const std::string_view part = std::string_view(joined).substr(start, joined.find('/', start) - start);
    start += part.size() + 1;
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
  }
  for (const std::string_view part : parts) path.append(part).append("/");
  if (!parts.empty()) path.pop_back();
  return path;
}

}  // namespace wgslc
