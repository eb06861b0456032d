#include "pipeline/override_values.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wgslc {
namespace {

// As WebGPU converts a GPUPipelineConstantValue.
Lane convert_value(double value, Scalar scalar, Fault& fault) {
  if (!is_finite(value)) {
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
    if (scalar != Scalar::boolean && lane.as_double(scalar) != value) fault.raise("it is out of range");
    return lane;
  }
  return Lane::of_integer(0);
}

void report_unknown(const Program& program, std::string_view name, Diagnostics& diagnostics) {
  Suggestion suggestion(name);
  for (const Override& item : program.overrides) suggestion.consider(item.name);
  diagnostics.error(Problem::invalid_override, kNowhere,
                    format("the shader has no override '{}'{}", printable(name), suggestion.text()));
}

// Runs the override code of one declaration after another.
class OverrideRun {
 public:
  using Otherwise = OverrideValues::Otherwise;

  OverrideRun(const Program& program, Otherwise otherwise, Constants& constants, OverrideResults& results,
              Diagnostics& diagnostics)
      : program_(program), otherwise_(otherwise), constants_(constants), results_(results), diagnostics_(diagnostics) {}

  void run(Range code) {
    quiet_until_ = {};
    for (uint32_t at = code.begin; at < code.end; ++at) {
      const OverrideInstId id{at};
      const Inst& inst = program_.override_code[id];
      results_[id] = inst.visit([&](const auto& fields) { return this->step(inst.type, fields); });
      if (!evaluator_.fault) continue;
      std::string message = evaluator_.fault.take();
      if (id < quiet_until_ || otherwise_ != Otherwise::use_default) continue;
      diagnostics_.error(evaluator_.fault.problem(), {inst.offset},
                         std::move(message) + ", with these override values");
      results_[id] = ConstantId::none;
    }
  }

 private:
  ConstantId step(TypeId type, const inst::Override& item) {
    if (otherwise_ == Otherwise::leave_open) return ConstantId::none;
    if (item.initializer || otherwise_ == Otherwise::use_default) return evaluator_.known(item.initializer);
    return evaluator_.convert(constants_.add_scalar(kU32, Lane::of_integer(1)), type);
  }

  ConstantId step(TypeId /*type*/, const inst::Guard& guard) {
    const ConstantId left = evaluator_.known(guard.left);
    const bool runs =
        left != ConstantId::none && (constants_.scalar(left).integer() != 0) == (guard.sign == Builtin::logical_and);
    if (!runs) quiet_until_ = std::max(quiet_until_, guard.end);
    return ConstantId::none;
  }

  template <class Fields>
  ConstantId step(TypeId type, const Fields& fields) {
    if constexpr (HasRole<Fields, Role::check>) evaluator_.check(type, fields);
    if constexpr (HasRole<Fields, Role::operation>) {
      bool all_known = true;
      program_.for_each_operand(
          fields, [&](Value operand) { all_known = all_known && evaluator_.known(operand) != ConstantId::none; });
      if (all_known) return evaluator_.evaluate(type, fields);
    }
    return ConstantId::none;
  }

  const Program& program_;
  Otherwise otherwise_;
  Constants& constants_;
  OverrideResults& results_;
  Diagnostics& diagnostics_;
  Evaluator evaluator_{program_, constants_, &results_};
  OverrideInstId quiet_until_{};  // The end of the right sides that `&&` and `||` skip.
};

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
      diagnostics.error(Problem::invalid_override, item.span,
                        format("{} cannot be the value of '{}', of type '{}': {}", value, item.name,
                               program.types.spell(item.type), fault.take()));
    }
  }
}

void OverrideValues::evaluate(const Program& program, std::span<const DeclarationId> declarations,
                              const GivenValues& given, Otherwise otherwise, Constants& constants,
                              Diagnostics& diagnostics) {
  values_.resize(program.override_code.size());
  leaves_open_ = otherwise == Otherwise::leave_open;
  OverrideRun run(program, otherwise, constants, values_, diagnostics);
  for (const DeclarationId id : declarations) {
    const Declaration& declaration = program.declarations[id];
    const OverrideId item{declaration.index};
    if (declaration.kind == Declaration::Kind::override_ && given[item] != ConstantId::none) {
      values_[program.overrides[item].value] = given[item];
    } else {
      run.run(declaration.override_code);
    }
  }
}

std::string OverrideValues::unknown_overrides(const Program& program, Value value, Budget& budget) const {
  constexpr uint32_t kShown = 8;
  constexpr uint64_t kStepsPerValue = 4;  // For the hash table.
  std::string names;
  HashMap<bool> seen;
  Vector<Value, 16> pending(1, value);
  for (uint32_t shown = 0; !pending.empty() && shown < kShown;) {
    const Value next = pending.pop();
    budget.spend(kStepsPerValue);
    if (!next.is_override() || (*this)[next] != ConstantId::none || std::exchange(seen[next.bits()], true)) continue;
    const Inst& inst = program.override_code[next.override_expression()];
    const auto* item = inst.if_is<inst::Override>();
    const bool follows_others = item != nullptr && item->initializer && (*this)[item->initializer] == ConstantId::none;
    if (item != nullptr && (!follows_others || leaves_open_)) {
      add_to_list(names, format("'{}'", program.overrides[item->id].name));
      ++shown;
    } else {
      const uint32_t first = pending.size();
      program.for_each_operand(inst, [&](Value operand) { pending.add(operand); });
      std::ranges::reverse(pending.from(first));
    }
  }
  return names;
}

}  // namespace wgslc
