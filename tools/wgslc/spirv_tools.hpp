// SPIRV-Tools' validator and disassembler.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "wgslc/options.hpp"

namespace wgslc::command {

/// Why the module is invalid, if it is.
std::optional<std::string> validation_error(std::span<const uint32_t> words, TargetEnv target);

/// These two throw a Failure with SPIRV-Tools' own message.
void validate(std::span<const uint32_t> words, TargetEnv target);
std::string disassemble(std::span<const uint32_t> words, TargetEnv target);

}  // namespace wgslc::command
