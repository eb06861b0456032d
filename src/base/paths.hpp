// Files' names as text. These never ask the file system, since a name may stand for no file on any disk. Both '/' and
// '\' separate folders.
#pragma once

#include <string>
#include <string_view>

namespace wgslc {

// Up to and including the last separator. Empty if there is none.
std::string_view folder_of(std::string_view path);

// `name` in `folder`, unless it is absolute, with '/' between its parts and without `.` and needless `..`.
std::string path_in(std::string_view folder, std::string_view name);

// Whether `path_in("", path)` is sure to change nothing, as for nearly all paths.
bool is_plainly_normal(std::string_view path);

}  // namespace wgslc
