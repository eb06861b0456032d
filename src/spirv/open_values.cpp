#include "spirv/open_values.hpp"

#include <algorithm>

namespace wgslc {

OpenValues::OpenValues(const Pipeline& pipeline, SpirvModule& module, Diagnostics& diagnostics)
    : pipeline_(pipeline), module_(module), diagnostics_(diagnostics) {
  if (pipeline.options.spec_constants) values_.resize(pipeline.program.override_code.size());
}

Id OpenValues::read(OverrideInstId id, Body& body) {
  OpenValue& open = values_[id];
  if (open.constant != Id::none) return open.constant;
  // The set-up function is written last, so only its own instructions find this.
  if (open.computed != Id::none) return open.computed;
  const TypeId type = pipeline_.program.override_code[id].type;
  if (open.variable == Id::none) open.variable = module_.own_private(type);
  return body.op(Op::OpLoad, type, open.variable);
}

Size OpenValues::size(Value count, std::string_view what, Span place) {
  // Reflection may guess at values that are no sizes at all.
  if (const auto fixed = pipeline_.integer(pipeline_.fixed(), count)) return {std::max(*fixed, 1U)};
  const Id constant = values_[count.override_expression()].constant;
  if (constant == Id::none) {
    Budget budget(diagnostics_, "finding the overrides that sizes depend on");
    diagnostics_.stop(Problem::missing_override, place,
                      format("{} must be a constant in SPIR-V, which can leave only scalar integer arithmetic "
                             "open; give a value to {}",
                             what, pipeline_.fixed().unknown_overrides(pipeline_.program, count, budget)));
  }
  if (pipeline_.program.type_of(count) == kU32) return {.open = constant};
  return {.open = Body::for_constants(module_).reinterpret(kU32, constant)};
}

}  // namespace wgslc
