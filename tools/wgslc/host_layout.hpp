// What a host program needs of a shader, in a form that is near to C and to Rust alike.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wgslc/reflection.hpp"

namespace wgslc::command {

struct HostField {
  std::string name;
  uint32_t offset = 0;
  ScalarType scalar = ScalarType::none;  ///< With none and no structure, it is bytes of padding.
  std::string structure;
  std::vector<uint32_t> extents;  ///< Of nested arrays, the outermost first.
  bool is_runtime_sized = false;

  [[nodiscard]] bool is_padding() const { return scalar == ScalarType::none && structure.empty(); }
};

/// Its fields have no gaps between them, so no compiler adds any.
struct HostStruct {
  std::string name;
  uint32_t size = 0;
  std::vector<HostField> fields;
};

struct HostConstant {
  std::string name;
  uint32_t value = 0;
};

struct HostLayout {
  std::vector<HostStruct> structs;  ///< Each comes after those that it holds.
  std::vector<HostConstant> constants;
};

/// Every name is distinct in its scope, and none is reserved. Those at the top level begin with `prefix`.
HostLayout host_layout(const Reflection& reflection, const std::string& prefix, bool (*is_reserved)(std::string_view));

}  // namespace wgslc::command
