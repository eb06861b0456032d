// `--depfile`: the files that were read, for Make and Ninja.
#pragma once

#include <string>
#include <vector>

namespace wgslc::command {

/// Does nothing if `path` is empty. Throws a Failure for a name that the format cannot hold.
void write_depfile(const std::string& path, const std::string& target, const std::vector<std::string>& files);

}  // namespace wgslc::command
