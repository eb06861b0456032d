#include "pipeline/override_values.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "eval/evaluator.hpp"

namespace wgslc {
namespace {

// As WebGPU converts a GPUPipelineConstantValue.
Lane convert_value(double value, Scalar scalar, Fault& fault) {
  if (!std::isfinite(value)) {
    fault.raise("it must be finite");
  } else if (is_float(scalar)) {
    const Number rounded = Number(Lane::of_real(value), scalar, fault).rounded(value);
    if (!fault) return rounded.lane();
    fault.take();
    fault.raise("it is out of range");
  } else if (scalar != Scalar::boolean && value != std::trunc(value)) {
    fault.raise("it must be a whole number");
  } else {
    const Lane lane = convert_lane(Lane::of_real(value), Scalar::abstract_float, scalar, fault);
    if (scalar != Scalar::boolean && lane.number(scalar) != value) fault.raise("it is out of range");
    return lane;
  }
  return Lane::of_integer(0);
}

void report_unknown(const Program& program, std::string_view name, Diagnostics& diagnostics) {
  Suggestion suggestion(name);
  for (const Override& item : program.overrides) suggestion.consider(item.name);
  diagnostics.error(kNowhere, format("the shader has no override '{}'{}", printable(name), suggestion.text()));
}

}  // namespace

bool names_override(std::string_view name, const Override& item) {
  return name == item.name || (item.has_id && name == std::to_string(item.id));
}

void convert_given_values(const Program& program, std::span<const OverrideValue> values, Constants& constants,
                          GivenValues& given, Diagnostics& diagnostics) {
  given.resize(program.overrides.size());
  if (values.empty()) return;
  HashMap<uint32_t> places;  // One more than the index of the override, by the hash of its name and of its id.
  const auto place = [&](std::string_view name) -> uint32_t& {
    return places.find_or_add(std::hash<std::string_view>()(name), [&](uint32_t found) {
      return names_override(name, program.overrides[OverrideId{found - 1}]);
    });
  };
  for (uint32_t i = 0; i < program.overrides.size(); ++i) {
    const Override& item = program.overrides[OverrideId{i}];
    place(item.name) = i + 1;
    if (item.has_id) place(std::to_string(item.id)) = i + 1;
  }
  for (const auto& [name, value] : values) {
    const uint32_t found = place(name);
    if (found == 0) {
      report_unknown(program, name, diagnostics);
      continue;
    }
    const Override& item = program.overrides[OverrideId{found - 1}];
    Fault fault;
    given[OverrideId{found - 1}] = constants.add_scalar(item.type, convert_value(value, scalar_of(item.type), fault));
    if (fault) {
      diagnostics.error(program.span_of(item.name), format("{} cannot be the value of '{}', of type '{}': {}", value,
                                                           item.name, program.types.spell(item.type), fault.take()));
    }
  }
}

void OverrideValues::evaluate(const Program& program, std::span<const DeclarationId> declarations,
                              const GivenValues& given, Otherwise otherwise, Constants& constants,
                              Diagnostics& diagnostics) {
  values_.resize(program.override_code.size());
  leaves_open_ = otherwise == Otherwise::leave_open;
  Evaluator evaluator(program.types, constants);
  Vector<ConstantId, 16> operands;
  uint32_t quiet_until = 0;

  const auto step = [&](uint32_t at, const Inst& inst) -> ConstantId {
    operands.clear();
    for (const Value operand : program.override_code.operands(inst)) operands.add((*this)[operand]);
    if (inst.op == Opcode::override_) {
      if (otherwise == Otherwise::leave_open) return ConstantId::none;
      if (!operands.empty() || otherwise == Otherwise::use_default) {
        return operands.empty() ? ConstantId::none : operands[0];
      }
      return evaluator.convert(constants.add_scalar(kU32, Lane::of_integer(1)), inst.type);
    }
    if (inst.op == Opcode::guard) {
      const bool runs = operands[0] != ConstantId::none &&
                        (constants.scalar(operands[0]).integer() != 0) == (inst.builtin == Builtin::logical_and);
      if (!runs) quiet_until = std::max(quiet_until, inst.number);
      return ConstantId::none;
    }
    ConstantId result{};
    if (inst.op > Opcode::guard) {
      evaluator.check(inst, operands);
    } else if (std::ranges::find(operands, ConstantId::none) == operands.end()) {
      result = evaluator.evaluate(inst, operands);
    }
    if (!evaluator.fault) return result;
    std::string message = evaluator.fault.take();
    if (at < quiet_until || otherwise != Otherwise::use_default) return result;
    diagnostics.error({inst.offset}, std::move(message) + ", with these override values");
    return ConstantId::none;
  };

  for (const DeclarationId id : declarations) {
    const Declaration& declaration = program.declarations[id];
    const OverrideId item{declaration.index};
    if (declaration.kind == Declaration::Kind::override_ && given[item] != ConstantId::none) {
      values_[program.overrides[item].value] = given[item];
      continue;
    }
    quiet_until = 0;
    for (uint32_t at = declaration.override_code.begin; at < declaration.override_code.end; ++at) {
      values_[OverrideInstId{at}] = step(at, program.override_code[OverrideInstId{at}]);
    }
  }
}

std::string OverrideValues::options_to_fix(const Program& program, Value value, Budget& budget) const {
  constexpr uint32_t kShown = 8;
  std::string options;
  HashMap<bool> seen;
  Vector<Value, 16> pending(1, value);
  for (uint32_t shown = 0; !pending.empty() && shown < kShown;) {
    const Value next = pending.pop();
    budget.spend(4);
    if (!next.is_override() || (*this)[next] != ConstantId::none || std::exchange(seen[next.bits()], true)) continue;
    const Inst& inst = program.override_code[next.override_expression()];
    const std::span<const Value> operands = program.override_code.operands(inst);
    const bool follows_others = !operands.empty() && (*this)[operands[0]] == ConstantId::none;
    if (inst.op == Opcode::override_ && (!follows_others || leaves_open_)) {
      options +=
          format("{}--override {}=VALUE", shown++ == 0 ? "" : " ", program.overrides[OverrideId{inst.number}].name);
    } else {
      for (const Value operand : std::views::reverse(operands)) pending.add(operand);
    }
  }
  return options;
}

}  // namespace wgslc
