// SPIRV-Tools' validator and disassembler, and what they share with its optimizer.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include <spirv-tools/libspirv.hpp>

#include "wgslc/options.hpp"

namespace wgslc::command {

spv_target_env environment_of(TargetEnv target);

/// Keeps the first error that a tool reports in `reason`.
spvtools::MessageConsumer first_error_into(std::string& reason);

/// Why the module is invalid, if it is.
std::optional<std::string> validation_error(std::span<const uint32_t> words, TargetEnv target);

/// These two throw a Failure with SPIRV-Tools' own message.
void validate(std::span<const uint32_t> words, TargetEnv target);
std::string disassemble(std::span<const uint32_t> words, TargetEnv target);

}  // namespace wgslc::command
