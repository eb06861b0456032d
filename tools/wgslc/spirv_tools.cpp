// Calls SPIRV-Tools' validator and disassembler.
#include "spirv_tools.hpp"

#include <array>

#include "failure.hpp"
#include "spirv_tools_setup.hpp"

namespace wgslc::command {

spv_target_env environment_of(TargetEnv target) {
  // Vulkan 1.4 takes the SPIR-V that 1.3 does, and older SPIRV-Tools have no name for it.
  constexpr std::array kEnvironments = {SPV_ENV_VULKAN_1_0, SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_2, SPV_ENV_VULKAN_1_3,
                                        SPV_ENV_VULKAN_1_3};
  return kEnvironments.at(minor_version(target));
}

spvtools::MessageConsumer first_error_into(std::string& reason) {
  return [&reason](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
    const bool is_error = level != SPV_MSG_WARNING && level != SPV_MSG_INFO && level != SPV_MSG_DEBUG;
    if (is_error && reason.empty()) reason = message;
  };
}

std::optional<std::string> validation_error(std::span<const uint32_t> words, TargetEnv target) {
  std::string reason;
  spvtools::SpirvTools tools(environment_of(target));
  tools.SetMessageConsumer(first_error_into(reason));
  if (tools.Validate(words.data(), words.size())) return std::nullopt;
  return reason;
}

void validate(std::span<const uint32_t> words, TargetEnv target) {
  if (const std::optional<std::string> reason = validation_error(words, target)) {
    const bool is_outdated = reason->contains("Invalid capability operand");
    throw Failure(is_outdated ? "the SPIRV-Tools in this build is too old for an extension that the shader uses"
                              : "the SPIRV-Tools validator refused the output",
                  Exit::rejected, *reason);
  }
}

std::string disassemble(std::span<const uint32_t> words, TargetEnv target) {
  constexpr uint32_t kStyle = SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
  std::string reason;
  spvtools::SpirvTools tools(environment_of(target));
  tools.SetMessageConsumer(first_error_into(reason));
  std::string text;
  if (!tools.Disassemble(words.data(), words.size(), &text, kStyle)) {
    throw Failure("the SPIRV-Tools disassembler refused the output", Exit::rejected, reason);
  }
  return text;
}

}  // namespace wgslc::command
