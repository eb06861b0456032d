// What a Vulkan program needs to know about a shader to create its pipeline. reflection.def lists the fields.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wgslc {

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WGSLC_ENUM(type, c_type) enum class type : uint8_t {
#define WGSLC_CASE(name, c_name, text) name,
#define WGSLC_END_ENUM(c_type) };
#define WGSLC_STRUCT(type, c_type) struct type {
#define WGSLC_TEXT(name) std::string name;
#define WGSLC_VALUE(type, name, initial) type name = initial;
#define WGSLC_MAYBE_VALUE(type, name) std::optional<type> name;
#define WGSLC_VALUES(type, name, count) std::array<type, count> name{};
#define WGSLC_CHOICE(type, c_type, name, initial) type name = type::initial;
#define WGSLC_MAYBE_STRUCT(type, c_type, name) std::optional<type> name;
#define WGSLC_LIST(type, c_type, name, count) std::vector<type> name;
#define WGSLC_END_STRUCT(c_type) };
#include "wgslc/reflection.def"
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

/// How far the search for races and bad indices in workgroup memory got in a compute entry point.
struct RaceCheck {
  std::string entry_point;
  bool followed_every_access = false;  ///< False if some index or guard rests on inputs, or the search gave up.
};

}  // namespace wgslc
