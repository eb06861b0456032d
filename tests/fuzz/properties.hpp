// What holds of the library's results for every input. A violation throws.
#pragma once

#include <span>
#include <string_view>

#include "wgslc/wgslc.hpp"

namespace wgslc::fuzz {

void require(bool condition, std::string_view property, std::string_view detail = {});

/// Messages are short lines of UTF-8 in source order, their places exist, and the status agrees with them.
void check_report(std::string_view source, const Report& report);

/// Validates the module, unless this process has seen it pass. Returns whether it was new.
bool validate_once(std::span<const uint32_t> spirv, TargetEnv target);

struct Outcome {
  Checked checked;
  Compiled compiled;
  Reflected reflected;
};

/// Runs the three pipeline steps, and checks each result and that they agree.
Outcome check_pipeline_steps(std::string_view source, const Module& module, const PipelineOptions& options);

}  // namespace wgslc::fuzz
