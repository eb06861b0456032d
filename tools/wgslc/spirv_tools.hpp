// The steps that SPIRV-Tools does for the command. Each throws a Failure with SPIRV-Tools' own message.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wgslc/options.hpp"

namespace wgslc::command {

void validate(const std::vector<uint32_t>& words, TargetEnv target);

/// Keeps bindings and specialization constants, so that reflection still describes the result.
std::vector<uint32_t> optimize(const std::vector<uint32_t>& words, TargetEnv target);

std::string disassemble(const std::vector<uint32_t>& words, TargetEnv target);

}  // namespace wgslc::command
