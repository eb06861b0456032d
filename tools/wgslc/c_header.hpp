// SPIR-V as a header for C and C++.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace wgslc::command {

/// With `_` for each character that cannot be in one, and before a leading digit.
std::string as_c_identifier(std::string_view name);

/// Defines `static const uint32_t name[]`. It holds no other text from the shader or its path.
std::string c_header(const std::string& name, std::span<const uint32_t> words);

}  // namespace wgslc::command
