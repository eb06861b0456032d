// As in WebGPU, each input needs an output with its location, its type and its interpolation.
#include "pipeline/stage_pairs.hpp"

#include <map>
#include <optional>
#include <vector>

namespace wgslc {
namespace {

struct Mismatch {
  StageValue input;
  std::optional<StageValue> output;
};

std::vector<Mismatch> find_mismatches(const Program& program, const Function& vertex, const Function& fragment,
                                      Budget& budget) {
  constexpr uint64_t kStepsPerValue = 32;
  std::map<uint32_t, StageValue> outputs;
  program.for_each_output(vertex, [&](const StageValue& output) {
    budget.spend(kStepsPerValue);
    if (output.io.has_location) outputs[output.io.location] = output;
  });

  std::vector<Mismatch> mismatches;
  program.for_each_input(fragment, [&](const StageValue& input) {
    budget.spend(kStepsPerValue);
    if (!input.io.has_location) return;
    const auto found = outputs.find(input.io.location);
    if (found == outputs.end()) return mismatches.push_back({input});
    const StageValue& output = found->second;
    const bool is_interpolated_alike =
        output.io.interpolation == input.io.interpolation && output.io.sampling == input.io.sampling;
    if (output.type != input.type || !is_interpolated_alike) mismatches.push_back({input, output});
  });
  return mismatches;
}

std::string describe(const Program& program, const StageValue& value, const StageValue& other) {
  if (value.type != other.type) return program.types.spell(value.type);
  return format("@interpolate({}, {})", kInterpolationNames[index_of(value.io.interpolation)],
                kSamplingNames[index_of(value.io.sampling)]);
}

}  // namespace

[[gnu::cold]] void check_stage_pair(const Program& program, const Function& fragment, Budget& budget,
                                    Diagnostics& diagnostics) {
  const Function* nearest = nullptr;
  std::vector<Mismatch> fewest;
  for (const EntryPoint& point : program.entry_points) {
    budget.spend(1);
    if (point.stage != Stage::vertex) continue;
    std::vector<Mismatch> mismatches = find_mismatches(program, program.functions[point.function], fragment, budget);
    if (mismatches.empty()) return;
    if (nearest != nullptr && mismatches.size() >= fewest.size()) continue;
    nearest = &program.functions[point.function];
    fewest = std::move(mismatches);
  }

  for (const auto& [input, output] : fewest) {
    if (output) {
      diagnostics.error(Problem::stage_mismatch, input.span,
                        format("'{}' takes '{}' as '{}', but '{}' gives it as '{}'", fragment.name, input.name,
                               describe(program, input, *output), nearest->name, describe(program, *output, input)));
      diagnostics.note(output->span, "the output is here");
    } else {
      diagnostics.error(Problem::stage_mismatch, input.span,
                        format("'{}' takes '{}' at '@location({})', but '{}' has no output there", fragment.name,
                               input.name, input.io.location, nearest->name));
      diagnostics.note(nearest->span, format("'{}' is declared here", nearest->name));
    }
  }
}

}  // namespace wgslc
