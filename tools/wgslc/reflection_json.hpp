// Reflection as the JSON that `wgslc reflect` prints.
#pragma once

#include <string>

#include "wgslc/reflection.hpp"

namespace wgslc::command {

std::string reflection_json(const Reflection& reflection);

}  // namespace wgslc::command
