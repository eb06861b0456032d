// What SPIRV-Tools' validator, disassembler and optimizer are all given.
#pragma once

#include <string>

#include <spirv-tools/libspirv.hpp>

#include "wgslc/options.hpp"

namespace wgslc::command {

spv_target_env environment_of(TargetEnv target);

/// Keeps the first error that a tool reports in `reason`.
spvtools::MessageConsumer first_error_into(std::string& reason);

}  // namespace wgslc::command
