// The steps that need SPIRV-Tools, in a command that is built without it.
#include "failure.hpp"
#include "optimizer.hpp"
#include "spirv_tools.hpp"

namespace wgslc::command {
namespace {

[[noreturn]] void refuse(const std::string& option) {
  throw Failure("'" + option + "' needs SPIRV-Tools, and this wgslc was built without it");
}

}  // namespace

Optimized optimize(std::span<const uint32_t> /*words*/, TargetEnv /*target*/) { refuse("-O"); }

void validate(std::span<const uint32_t> /*words*/, TargetEnv /*target*/) { refuse("--validate"); }

std::string disassemble(std::span<const uint32_t> /*words*/, TargetEnv /*target*/) { refuse("-S"); }

}  // namespace wgslc::command
