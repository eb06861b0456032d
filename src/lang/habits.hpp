// Words that people bring from GLSL, HLSL and older WGSL, and what to write now.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wgslc {

// How the word is used. Many are good names too, so `out` is a habit only at the start of a declaration.
enum class Habit : uint8_t { type, function, value, attribute, declaration, statement };

// Empty if `word` is no known habit.
std::string todays_form(Habit use, std::string_view word);

// The end of a message about `word`, as "; in WGSL, write 'vec3f'", or empty.
std::string habit_advice(Habit use, std::string_view word);

// The end of a message about `name < b, c > d`, which is one template list and not two comparisons (§3.9).
std::string comparison_advice(std::string_view name);

}  // namespace wgslc
