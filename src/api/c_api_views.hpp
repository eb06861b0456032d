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

  static wgslc_texture_info view(const TextureInfo& info);
  wgslc_binding_info view(const BindingInfo& info);
  static wgslc_interface_info view(const InterfaceInfo& info);
  static wgslc_workgroup_variable_info view(const WorkgroupVariableInfo& info);
  static wgslc_override_info view(const OverrideInfo& info);
  wgslc_entry_point_info view(const EntryPointInfo& info);
  static wgslc_member_info view(const MemberInfo& info);
  wgslc_struct_info view(const StructInfo& info);
  static wgslc_race_check view(const RaceCheck& check);

  template <typename Range>
  auto view_each(const Range& items);

  std::pmr::monotonic_buffer_resource arrays_{std::pmr::new_delete_resource()};
};

}  // namespace wgslc::c_api
