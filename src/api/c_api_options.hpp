// Turns the C API's options into the C++ API's.
#pragma once

#include <span>
#include <string_view>

#include "wgslc/project.hpp"
#include "wgslc/wgslc.h"

namespace wgslc::c_api {

/// Thrown for a number that is none of its field's values.
struct BadOption {
  const char* message;
};

inline const char* or_empty(const char* text) { return text == nullptr ? "" : text; }
inline std::string_view text_or_empty(const char* text, size_t size) {
  return text == nullptr ? "" : std::string_view(text, size);
}

template <typename T>
std::span<const T> or_empty(const T* items, size_t count) {
  return {items, items == nullptr ? 0 : count};
}

ModuleOptions convert(const wgslc_module_options& given);
PipelineOptions convert(const wgslc_pipeline_options& given);
VariantOptions convert(const wgslc_variant_options& given);

template <typename Options>
auto convert(const Options* given) {
  return convert(given == nullptr ? Options{} : *given);
}

}  // namespace wgslc::c_api
