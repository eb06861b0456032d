// Runs those passes of SPIRV-Tools' optimizer that move, share and delete instructions, and none that computes.
//
// Its own recipe (`spirv-opt -O`) also has constant propagation and instruction simplification. Both apply its folding
// rules, which reorder float arithmetic, take an f16 constant for an f32 one, and crash on a zero matrix. Which rules
// are wrong changes with each release, so none is used: wgslc has folded the constants, and drivers fold the rest.
// Variables are not rewritten into SSA form either: a whole structure in an `OpPhi` can make a driver spill registers.
//
// The passes that rebuild control flow can leave an `OpUnreachable` in a continue construct, which is invalid. So each
// result is validated, and a module on which they fail gets only the passes that work within its own functions.
#include "optimizer.hpp"

#include <optional>
#include <unordered_map>
#include <utility>

#include <spirv-tools/optimizer.hpp>
#include <spirv/unified1/spirv.hpp11>

#include "spirv_tools.hpp"
#include "spirv_tools_setup.hpp"

namespace wgslc::command {
namespace {

using Words = std::span<const uint32_t>;

/// The passes recurse along a function's blocks, and take time that is quadratic in them.
constexpr size_t kMostInstructions = 100'000;

class CallGraph {
 public:
  explicit CallGraph(Words module) {
    constexpr size_t kHeaderWords = 5;
    Function* function = nullptr;
    for (Words rest = module.subspan(kHeaderWords); !rest.empty();
         rest = rest.subspan(rest[0] >> spv::WordCountShift)) {
      const auto opcode = static_cast<spv::Op>(rest[0] & spv::OpCodeMask);
      if (opcode == spv::Op::OpEntryPoint) entry_points_.push_back(rest[2]);
      if (opcode == spv::Op::OpFunction) function = &functions_[rest[2]];
      if (function == nullptr) continue;
      if (opcode == spv::Op::OpFunctionCall) function->callees.push_back(rest[3]);
      ++function->instructions;
      ++instructions_;
    }
  }

  [[nodiscard]] bool has_only_entry_points() const { return functions_.size() == entry_points_.size(); }
  [[nodiscard]] bool is_too_large() const { return instructions_ > kMostInstructions; }

  /// Inlining can double the code with each level of calls, so the count stops at the limit.
  [[nodiscard]] bool is_too_large_to_inline() const {
    size_t instructions = 0;
    std::vector<uint32_t> pending = entry_points_;
    while (!pending.empty() && instructions <= kMostInstructions) {
      const Function& function = functions_.at(pending.back());
      pending.pop_back();
      instructions += function.instructions;
      pending.insert(pending.end(), function.callees.begin(), function.callees.end());
    }
    return instructions > kMostInstructions;
  }

 private:
  struct Function {
    size_t instructions = 0;
    std::vector<uint32_t> callees;  ///< One for each call.
  };

  std::unordered_map<uint32_t, Function> functions_;
  std::vector<uint32_t> entry_points_;
  size_t instructions_ = 0;
};

/// An input that nothing reads stays, since its decorations can make a fragment shader run for each sample.
spvtools::Optimizer::PassToken delete_dead_code() {
  return spvtools::CreateAggressiveDCEPass(/*preserve_interface=*/true);
}

void add_passes_within_functions(spvtools::Optimizer& optimizer) {
  optimizer.RegisterPass(spvtools::CreateLocalSingleBlockLoadStoreElimPass())
      .RegisterPass(spvtools::CreateLocalSingleStoreElimPass())
      .RegisterPass(delete_dead_code())
      .RegisterPass(spvtools::CreateRedundancyEliminationPass());
}

void add_all_passes(spvtools::Optimizer& optimizer) {
  optimizer.RegisterPass(spvtools::CreateDeadBranchElimPass())
      .RegisterPass(spvtools::CreateMergeReturnPass())
      .RegisterPass(spvtools::CreateInlineExhaustivePass())
      .RegisterPass(spvtools::CreateEliminateDeadFunctionsPass())
      .RegisterPass(spvtools::CreatePrivateToLocalPass());
  add_passes_within_functions(optimizer);
  optimizer.RegisterPass(spvtools::CreateDeadBranchElimPass())
      .RegisterPass(delete_dead_code())
      .RegisterPass(spvtools::CreateBlockMergePass());
}

Optimized run(void (*add_passes)(spvtools::Optimizer&), Words words, TargetEnv target) {
  std::string reason;
  spvtools::Optimizer optimizer(environment_of(target));
  optimizer.SetMessageConsumer(first_error_into(reason));
  add_passes(optimizer);
  spvtools::OptimizerOptions options;
  options.set_run_validator(false);
  options.set_preserve_bindings(true);
  options.set_preserve_spec_constants(true);

  std::vector<uint32_t> result;
  if (!optimizer.Run(words.data(), words.size(), &result, options)) {
    return {.words = {words.begin(), words.end()}, .obstacle = "SPIRV-Tools failed on it\n" + reason};
  }
  if (const std::optional<std::string> error = validation_error(result, target)) {
    return {.words = {words.begin(), words.end()}, .obstacle = "SPIRV-Tools made it invalid\n" + *error};
  }
  return {.words = std::move(result)};
}

}  // namespace

Optimized optimize(Words words, TargetEnv target) {
  const CallGraph calls(words);
  if (calls.is_too_large()) {
    return {.words = {words.begin(), words.end()},
            .obstacle = "it has more than " + std::to_string(kMostInstructions) + " instructions"};
  }
  validate(words, target);  // The passes take it on trust.
  if (!calls.is_too_large_to_inline()) {
    Optimized result = run(add_all_passes, words, target);
    // A private variable may have moved into a function, which is right only in one that runs once.
    if (result.obstacle.empty() && CallGraph(result.words).has_only_entry_points()) return result;
  }
  return run(add_passes_within_functions, words, target);
}

}  // namespace wgslc::command
