// Goes through reflection without naming its fields, to print it or to hand it to another language.
//
//   std::string_view text_of(Enumeration value)       as the JSON spells it
//   void for_each_field(const Structure&, Visit)      calls visit("name", field) for each field, in order
#pragma once

#include <string_view>

#include "wgslc/reflection.hpp"

namespace wgslc {

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WGSLC_ENUM(type, c_type) constexpr std::string_view text_of(type value) { constexpr std::string_view kTexts[] = {
#define WGSLC_CASE(name, c_name, text) text,
#define WGSLC_END_ENUM(c_type) }; return kTexts[static_cast<size_t>(value)]; }
#define WGSLC_STRUCT(type, c_type) template <typename Visit> void for_each_field(const type& info, Visit visit) {
#define WGSLC_FIELD(name) visit(#name, info.name);
#define WGSLC_END_STRUCT(c_type) }
#include "wgslc/reflection.def"
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

}  // namespace wgslc
