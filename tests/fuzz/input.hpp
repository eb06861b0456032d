// A fuzzer's input is a WGSL file whose first line may choose the options, so that a finding reads as a shader:
//
//   //3sg tile=16 scale=-0.5
//
// The first word holds letters from kOptionLetters. The other words give overrides their values.
#pragma once

#include <string_view>

#include "wgslc/wgslc.hpp"

namespace wgslc::fuzz {

/// In order: Vulkan 1.2 and 1.3, specialization constants, full and no debug information, flip Y, WebGPU's limits, no
/// bounds checks, no loop bounding, no zeroing, remapped bindings, no limit on workgroup storage, the last entry point
/// alone, the value 1 for each override that lacks one, the forms for mobile drivers, Vulkan 1.0, source
/// debugging, paired stages with no point size, and robust access.
inline constexpr std::string_view kOptionLetters = "23sgnywblzrmeva0dpo";

/// The first line with its line feed, or nothing if it is not a comment.
std::string_view header_of(std::string_view input);

/// `module` is the result of checking `input`.
PipelineOptions options_of(std::string_view input, const Module& module);

/// Gives 1 to each override that a selected entry point uses, and that has neither a value nor a default.
void add_missing_overrides(const Module& module, PipelineOptions& options);

}  // namespace wgslc::fuzz
