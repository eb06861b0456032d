// The C API's views of the C++ API's results.
#pragma once

#include <memory_resource>
#include <string>

#include "wgslc/project.hpp"
#include "wgslc/wgslc.h"

namespace wgslc::c_api {

/// Makes C structures that borrow the strings and words of a C++ result, and owns the arrays that they need.
class Views {
 public:
  wgslc_result view(const Report& report);
  wgslc_result view(const Checked& checked);
  wgslc_result view(const Compiled& compiled);
  wgslc_result view(const Reflected& reflected);
  wgslc_result view(const Linked& linked);
  wgslc_result view(const Varied& varied);

 private:
  static const char* view(const std::string& text) { return text.c_str(); }
  static wgslc_source_range view(const SourceRange& range);
  static wgslc_note view(const Note& note);
  wgslc_diagnostic view(const Diagnostic& diagnostic);

  static double view(double number) { return number; }
#define WGSLC_STRUCT(type, c_type) c_type view(const type& info);  // NOLINT(bugprone-macro-parentheses)
#define WGSLC_FIELD(name)
#define WGSLC_END_STRUCT(c_type)
#include "wgslc/reflection.def"
  static wgslc_race_check view(const RaceCheck& check);

  template <typename Range>
  auto view_each(const Range& items);

  std::pmr::monotonic_buffer_resource arrays_{std::pmr::new_delete_resource()};
};

}  // namespace wgslc::c_api
