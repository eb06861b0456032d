// Calls SPIRV-Tools' validator, optimizer and disassembler.
#include "spirv_tools.hpp"

#include <array>
#include <spirv-tools/libspirv.hpp>
#include <spirv-tools/optimizer.hpp>

#include "failure.hpp"

namespace wgslc::command {
namespace {

/// Runs `step` on a new `Tool`. It returns whether it succeeded.
template <typename Tool, typename Step>
void run_tool(TargetEnv target, const char* name, Step step) {
  constexpr std::array kEnvironments = {SPV_ENV_VULKAN_1_1, SPV_ENV_VULKAN_1_2, SPV_ENV_VULKAN_1_3};
  std::string reason;
  Tool tool(kEnvironments.at(static_cast<size_t>(target)));
  tool.SetMessageConsumer([&](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
    if (level <= SPV_MSG_ERROR && reason.empty()) reason = message;
  });
  if (!step(tool))
    throw Failure("the SPIRV-Tools " + std::string(name) + " refused the output: " + reason, Exit::rejected);
}

}  // namespace

void validate(const std::vector<uint32_t>& words, TargetEnv target) {
  run_tool<spvtools::SpirvTools>(target, "validator", [&](auto& tools) { return tools.Validate(words); });
}

std::vector<uint32_t> optimize(const std::vector<uint32_t>& words, TargetEnv target) {
  spvtools::OptimizerOptions options;
  options.set_preserve_bindings(true);
  options.set_preserve_spec_constants(true);
  std::vector<uint32_t> optimized;
  run_tool<spvtools::Optimizer>(target, "optimizer", [&](auto& optimizer) {
    return optimizer.RegisterPerformancePasses().Run(words.data(), words.size(), &optimized, options);
  });
  return optimized;
}

std::string disassemble(const std::vector<uint32_t>& words, TargetEnv target) {
  constexpr uint32_t kStyle = SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
  std::string text;
  run_tool<spvtools::SpirvTools>(target, "disassembler",
                                 [&](auto& tools) { return tools.Disassemble(words, &text, kStyle); });
  return text;
}

}  // namespace wgslc::command
