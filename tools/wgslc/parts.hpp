// Tells the shaders among some files from the parts that they include or import.
#pragma once

#include <string>
#include <vector>

#include "arguments.hpp"

namespace wgslc::command {

struct Reading {
  std::string path;
  std::vector<std::string> files;  ///< What checking it read.
};

/// For each file, whether it is checked through another, and so not alone.
std::vector<bool> find_parts(const Arguments& arguments, const std::vector<Reading>& readings);

}  // namespace wgslc::command
