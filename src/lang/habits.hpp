// Words that people bring from GLSL, HLSL and older WGSL, and what to write now.
#pragma once

#include <string>
#include <string_view>

namespace wgslc {

// The end of a message about `word`, as "; in WGSL, write 'vec3f'", or empty if it is no known habit.
std::string habit_advice(std::string_view word);

}  // namespace wgslc
