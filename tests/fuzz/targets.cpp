// The targets that use the C++ API.
#include "fuzz/targets.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "fuzz/input.hpp"
#include "fuzz/properties.hpp"

namespace wgslc::fuzz {
namespace {

// Whether WebGPU converts `given` to `value`.
bool converts_to(double given, ScalarType type, double value) {
  const double error = std::abs(value - given);
  switch (type) {
    case ScalarType::boolean: return value == (given != 0 ? 1 : 0);
    case ScalarType::i32:
      return value == given && value == std::trunc(value) && value >= INT32_MIN && value <= INT32_MAX;
    case ScalarType::u32: return value == given && value == std::trunc(value) && value >= 0 && value <= UINT32_MAX;
    case ScalarType::f32: return std::isfinite(value) && value == static_cast<float>(given);
    case ScalarType::f16: return std::abs(value) <= 65504 && error <= std::max(std::abs(given) * 0x1p-11, 0x1p-25);
    default: return false;  // No override has another type.
  }
}

void check_conversions(const PipelineOptions& options, const EntryPointInfo& entry) {
  for (const OverrideInfo& item : entry.overrides) {
    bool named = false;
    bool matched = false;
    for (const OverrideValue& given : options.overrides) {
      if (given.name != item.name && !(item.id && given.name == std::to_string(*item.id))) continue;
      named = true;
      matched |= item.value && converts_to(given.value, item.type, *item.value);
    }
    require(named == matched, "an override takes the value that it was given", item.name);
  }
}

}  // namespace

void fuzz_source(std::string_view input) {
  const Module module = Module::check(input);
  check_report(input, module.report());
  if (module.ok()) check_pipeline_steps(input, module, options_of(input, module));
}

void fuzz_overrides(std::string_view input) {
  const Module module = Module::check(input);
  if (!module.ok()) return;
  PipelineOptions options = options_of(input, module);
  const Outcome outcome = check_pipeline_steps(input, module, options);
  for (const EntryPointInfo& entry : outcome.reflected.reflection.entry_points) check_conversions(options, entry);

  options.overrides.resize(options.overrides.size() / 2);
  options.spec_constants = true;
  check_pipeline_steps(input, module, options);
}

}  // namespace wgslc::fuzz
