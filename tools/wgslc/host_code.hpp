// Reflection as source code: the structures that the host shares with a shader, and the numbers of its interface.
#pragma once

#include <string>

#include "wgslc/reflection.hpp"

namespace wgslc::command {

/// For C11 and C++11.
std::string c_declarations(const Reflection& reflection, const std::string& prefix);

/// For Rust 1.77.
std::string rust_declarations(const Reflection& reflection, const std::string& prefix);

}  // namespace wgslc::command
