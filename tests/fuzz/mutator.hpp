// Changes WGSL by whole tokens, expressions and statements, so that much of the result still reaches the emitter.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wgslc::fuzz {

/// Changes the shader. `donor`, if it is not empty, gives the part that goes in.
std::string mutate_shader(std::string_view shader, std::string_view donor, uint32_t seed);

/// Changes a header (see input.hpp) that belongs to `shader`.
std::string mutate_header(std::string_view header, std::string_view shader, uint32_t seed);

}  // namespace wgslc::fuzz
