#include "base/paths.hpp"

#include <algorithm>
#include <array>

#include "base/byte_masks.hpp"

namespace wgslc {
namespace {

bool is_separator(char c) { return c == '/' || c == '\\'; }

bool is_absolute(std::string_view path) {
  const bool has_drive = path.size() > 2 && path[1] == ':' && is_separator(path[2]);
  return has_drive || (!path.empty() && is_separator(path[0]));
}

// The first `root` characters of `path` are its leading separators.
void append_parts(std::string& path, size_t root, std::string_view parts) {
  while (!parts.empty()) {
    const std::string_view part(parts.begin(), std::ranges::find_if(parts, is_separator));
    parts.remove_prefix(std::min(part.size() + 1, parts.size()));
    if (part.empty() || part == ".") continue;
    const std::string_view before = std::string_view(path).substr(root);
    if (part == ".." && !before.empty() && before != ".." && !before.ends_with("/..")) {
      const size_t separator = before.rfind('/');
      path.resize(root + (separator == std::string_view::npos ? 0 : separator));
    } else {
      if (!before.empty()) path += '/';
      path += part;
    }
  }
}

}  // namespace

bool is_plainly_normal(std::string_view path) {
  if (path.starts_with('\\') || path.ends_with('.') || path.ends_with('/')) return false;
  constexpr size_t kStep = 16;
  std::array<char, kStep + 1> padded{};
  if (path.size() < padded.size()) {
    std::ranges::copy(path, padded.begin());
    path = {padded.data(), padded.size()};
  }
  // In the bytes that follow the one at `at`.
  const auto faults = [&](size_t at) {
    const Bytes next(&path[at + 1]);
    return (next.equal('\\') | (next.equal('/') & Bytes(&path[at]).between('.', '/'))).mask();
  };
  const size_t last = path.size() - padded.size();
  uint32_t found = faults(last);
  for (size_t at = 0; at < last; at += kStep) found |= faults(at);
  return found == 0;
}

std::string_view folder_of(std::string_view path) { return path.substr(0, path.find_last_of("/\\") + 1); }

std::string path_in(std::string_view folder, std::string_view name) {
  if (is_absolute(name)) folder = {};
  if (folder.empty() && is_plainly_normal(name)) return std::string(name);
  if (!folder.empty() && !name.empty() && is_plainly_normal(folder) && is_plainly_normal(name)) {
    std::string path;
    path.reserve(folder.size() + 1 + name.size());
    path.append(folder).append("/").append(name);
    return path;
  }
  // The leading separators stay as they are: two begin the name of a server on Windows.
  const std::string_view first = folder.empty() ? name : folder;
  const auto root = static_cast<size_t>(std::ranges::find_if_not(first, is_separator) - first.begin());
  std::string path(root, '/');
  path.reserve(folder.size() + 1 + name.size());
  append_parts(path, root, folder);
  append_parts(path, root, name);
  return path;
}

}  // namespace wgslc
