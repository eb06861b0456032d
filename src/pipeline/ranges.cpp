#include "pipeline/ranges.hpp"

#include <array>

namespace wgslc {
namespace {

constexpr uint32_t kStepsForRange = 64;      // Values to visit. It also bounds the depth of the recursion.
constexpr uint32_t kStepsForCondition = 12;  // Operators to look through.
constexpr uint32_t kNearestFacts = 8;        // Those that a value is checked against.
constexpr int64_t kLargestSubgroup = 128;    // In WGSL and in Vulkan.

constexpr Builtin negated(Builtin relation) {
  if (relation == Builtin::less) return Builtin::greater_equal;
  if (relation == Builtin::less_equal) return Builtin::greater;
  if (relation == Builtin::greater) return Builtin::less_equal;
  if (relation == Builtin::greater_equal) return Builtin::less;
  return relation == Builtin::equal ? Builtin::not_equal : Builtin::equal;
}

}  // namespace

Comparison Comparison::mirrored() const {
  if (relation == Builtin::less) return {right, Builtin::greater, left};
  if (relation == Builtin::less_equal) return {right, Builtin::greater_equal, left};
  if (relation == Builtin::greater) return {right, Builtin::less, left};
  if (relation == Builtin::greater_equal) return {right, Builtin::less_equal, left};
  return {right, relation, left};
}

void Ranges::begin_function(const Function& function) {
  function_ = &function;
  facts_.clear();
  loops_.clear();
  counters_.clear();
}

Ranges::Effort Ranges::full_effort() const { return {kStepsForRange, facts_.size()}; }

// A step may check several facts. Past the limit for a whole pipeline, code simply keeps its guards.
bool Ranges::take_step(Effort& effort) {
  if (effort.steps == 0 || total_steps_ > limits::kAnalysisSteps / kNearestFacts) return false;
  --effort.steps;
  ++total_steps_;
  return true;
}

// ---- Variables. ----

// Between a place and a later one that it dominates. A loop that holds only the later one can write on an earlier pass.
bool Ranges::is_unchanged(InstId variable, InstId earlier, InstId later) {
  const OpenLoop* outermost = std::ranges::upper_bound(loops_, earlier, {}, &OpenLoop::begin);
  const bool repeats = outermost != loops_.end() && outermost->begin < later;
  const InstId horizon = repeats ? program_.code[outermost->begin].as<inst::Loop>().end : later;
  return writes_.between(variable, earlier, horizon).empty();
}

// The one value that a variable can hold just before `place`. An absent value is zero.
std::optional<Value> Ranges::definition(InstId variable, InstId place) {
  const auto earlier = writes_.between(variable, variable, place);
  if (!is_unchanged(variable, earlier.empty() ? variable : earlier.back().place, place)) return std::nullopt;
  if (earlier.empty()) return program_.code[variable].as<inst::Variable>().initializer;
  const Value stored = writes_.stored_value(earlier.back());
  return stored && place < earlier.back().block_end ? std::optional(stored) : std::nullopt;
}

Value Ranges::forwarded(Value value) {
  const auto* load = instruction_of<inst::Load>(program_, value);
  if (load == nullptr || !writes_.is_tracked(load->pointer)) return value;
  const Value defined = definition(load->pointer.instruction(), value.instruction()).value_or(Value());
  return defined ? defined : value;
}

Bounds Ranges::range_of_variable(InstId variable, InstId place) {
  Effort effort = full_effort();
  return wrapped(range_of_variable(variable, place, 0, effort), program_.code[variable].type);
}

Bounds Ranges::range_of_variable(InstId variable, InstId place, uint32_t component, Effort& effort) {
  if (const std::optional<Value> defined = definition(variable, place)) {
    return *defined ? range_of(*defined, component, effort) : Bounds{0, 0};
  }
  for (const Counter& counter : counters_) {
    if (counter.variable == variable && counter.loop < place && place < counter.step) return counter.range;
  }
  return kUnbounded;
}

// ---- Conditions. ----

bool Ranges::decompose(Value condition, bool truth, Comparisons& comparisons) {
  uint32_t steps = kStepsForCondition;
  return decompose(condition, truth, comparisons, steps);
}

bool Ranges::decompose(Value condition, bool truth, Comparisons& comparisons, uint32_t& steps) {
  if (steps == 0) return false;
  --steps;
  const auto both = [&](Value left, Value right) {
    const bool exact = decompose(left, truth, comparisons, steps);
    return decompose(right, truth, comparisons, steps) && exact;
  };
  // A true conjunction makes both of its sides true, and a false disjunction makes both false.
  const Builtin junction = truth ? Builtin::logical_and : Builtin::logical_or;
  condition = forwarded(condition);
  if (const auto* sides = instruction_of<inst::EndShortCircuit>(program_, condition)) {
    return sides->sign == junction && both(sides->left, sides->right);
  }
  const auto* call = instruction_of<inst::CallBuiltin>(program_, condition);
  if (call == nullptr) return false;
  const std::span<const Value> arguments = program_.list(call->arguments);
  if (call->builtin == Builtin::logical_not) return decompose(arguments[0], !truth, comparisons, steps);
  if (call->builtin == (truth ? Builtin::all : Builtin::any)) return decompose(arguments[0], truth, comparisons, steps);
  if (call->builtin == junction || call->builtin == (truth ? Builtin::bit_and : Builtin::bit_or)) {
    return both(arguments[0], arguments[1]);
  }
  if (!is_comparison(call->builtin) || !has_range(program_.type_of(arguments[0]))) return false;
  comparisons.add({arguments[0], truth ? call->builtin : negated(call->builtin), arguments[1]});
  return true;
}

// Whether two values are sure to be equal, as the two `id.x` are in `if id.x < 8 { a[id.x] = 0; }`.
bool Ranges::are_same(Value one, Value other, Effort& effort) {
  if (one == other) return true;
  if (!one.is_instruction() || !other.is_instruction()) {
    const TypeId type = program_.type_of(one);
    if (!is_scalar(type) || !has_range(type) || type != program_.type_of(other)) return false;
    const std::optional<uint32_t> bits = pipeline_.integer(pipeline_.fixed(), one);
    return bits && bits == pipeline_.integer(pipeline_.fixed(), other);
  }
  const Inst& a = program_.code[one.instruction()];
  const Inst& b = program_.code[other.instruction()];
  if (a.opcode() != b.opcode() || a.type != b.type || !take_step(effort)) return false;
  if (const auto* member = a.if_is<inst::Member>()) {
    return member->part == b.as<inst::Member>().part && are_same(member->base, b.as<inst::Member>().base, effort);
  }
  // A driver may compute the same floating-point expression in two ways.
  if (!has_range(a.type)) return false;
  if (const auto* extract = a.if_is<inst::Extract>()) {
    const auto& second = b.as<inst::Extract>();
    return extract->part == second.part && are_same(extract->composite, second.composite, effort);
  }
  if (const auto* convert = a.if_is<inst::Convert>()) {
    return are_same(convert->value, b.as<inst::Convert>().value, effort);
  }
  if (const auto* load = a.if_is<inst::Load>()) {
    const Value root = root_of(program_, load->pointer);
    const InstId earlier = std::min(one.instruction(), other.instruction());
    const InstId later = std::max(one.instruction(), other.instruction());
    return writes_.is_tracked(root) && are_same(load->pointer, b.as<inst::Load>().pointer, effort) &&
           is_unchanged(root.instruction(), earlier, later);
  }
  const auto* call = a.if_is<inst::CallBuiltin>();
  return call != nullptr && call->builtin == b.as<inst::CallBuiltin>().builtin && row_of(call->builtin).constant &&
         std::ranges::equal(program_.list(call->arguments), program_.list(b.as<inst::CallBuiltin>().arguments),
                            [&](Value x, Value y) { return are_same(x, y, effort); });
}

// Calls `visit(relation, other)` for each `value relation other` among the nearest facts.
template <class Visit>
void Ranges::for_each_fact_on(Value value, Effort& effort, Visit visit) {
  const uint32_t count = effort.facts;
  for (uint32_t place = count - std::min(count, kNearestFacts); place < count; ++place) {
    effort.facts = place;
    const Comparison fact = facts_[place];
    if (are_same(value, fact.left, effort)) visit(fact.relation, fact.right);
    if (are_same(value, fact.right, effort)) visit(fact.mirrored().relation, fact.left);
  }
  effort.facts = count;
}

bool Ranges::is_below_length(Value index, Value array) {
  Effort effort = full_effort();
  bool below = false;
  for_each_fact_on(index, effort, [&](Builtin relation, Value other) {
    const auto* call =
        relation == Builtin::less ? instruction_of<inst::CallBuiltin>(program_, forwarded(other)) : nullptr;
    if (call == nullptr || call->builtin != Builtin::arrayLength) return;
    below = below || are_same(program_.list(call->arguments)[0], array, effort);
  });
  return below;
}

// ---- Ranges. ----

Bounds Ranges::range_of(Value value, uint32_t component) {
  Effort effort = full_effort();
  return range_of(value, component, effort);
}

Bounds Ranges::range_of(Value value, uint32_t component, Effort& effort) {
  const TypeId type = program_.type_of(value);
  if (!has_range(type)) return type == kBool ? Bounds{0, 1} : kUnbounded;
  if (is_scalar(type)) component = 0;
  if (!value.is_instruction()) {
    const ConstantId constant = pipeline_.fixed()[value];
    if (constant == ConstantId::none) return whole_range(type);
    const int64_t exact = pipeline_.constants().lanes(constant)[component].integer();
    return {exact, exact};
  }
  if (!take_step(effort)) return whole_range(type);
  Bounds range = wrapped(range_of_result(value.instruction(), component, effort), type);
  for_each_fact_on(value, effort, [&](Builtin relation, Value other) {
    range = narrowed(range, relation, range_of(other, component, effort));
  });
  return range;
}

// Before it wraps.
Bounds Ranges::range_of_result(InstId id, uint32_t component, Effort& effort) {
  const Inst& inst = program_.code[id];
  if (const auto* call = inst.if_is<inst::CallBuiltin>()) return range_of_builtin(*call, component, effort);
  if (const auto* load = inst.if_is<inst::Load>()) {
    if (!writes_.is_tracked(load->pointer)) return kUnbounded;
    return range_of_variable(load->pointer.instruction(), id, component, effort);
  }
  if (const auto* extract = inst.if_is<inst::Extract>()) {
    const TypeId whole = program_.type_of(extract->composite);
    if (is_vector(whole)) return range_of(extract->composite, extract->part, effort);
    // The members of a structure are built-in inputs only where an entry point takes it.
    const bool is_input = function_->is_entry_point() && program_.types[whole].kind == TypeKind::structure &&
                          instruction_of<inst::Parameter>(program_, extract->composite) != nullptr;
    return is_input ? range_of_input(program_.types.members(whole)[extract->part].io.builtin, component) : kUnbounded;
  }
  if (const auto* parameter = inst.if_is<inst::Parameter>()) {
    return range_of_input(program_.parameters_of(*function_)[parameter->place].io.builtin, component);
  }
  if (const auto* convert = inst.if_is<inst::Convert>()) return range_of(convert->value, component, effort);
  if (const auto* bitcast = inst.if_is<inst::Bitcast>()) return range_of(bitcast->value, component, effort);
  if (const auto* swizzle = inst.if_is<inst::Swizzle>()) {
    return range_of(swizzle->vector, swizzle->letters[component], effort);
  }
  if (const auto* construct = inst.if_is<inst::Construct>()) {
    const std::span<const Value> parts = program_.list(construct->parts);
    for (const Value part : parts) {
      const uint32_t size = rows_of(program_.type_of(part));
      if (component < size || parts.size() == 1) return range_of(part, component, effort);
      component -= size;
    }
  }
  return kUnbounded;
}

Bounds Ranges::range_of_builtin(const inst::CallBuiltin& call, uint32_t component, Effort& effort) {
  if (call.builtin == Builtin::arrayLength) return {0, INT32_MAX};  // Elements are at least two bytes apart.
  const uint32_t count = ranged_arguments(call.builtin);
  if (count == 0) return kUnbounded;
  const std::span<const Value> arguments = program_.list(call.arguments);
  std::array<Bounds, 3> ranges;
  for (uint32_t i = 0; i < count; ++i) ranges[i] = range_of(arguments[i], component, effort);
  Bounds result = unwrapped_result(call.builtin, std::span(ranges).first(count));
  if (call.builtin != Builtin::subtract || result.low >= 0) return result;
  // As in `if i >= step { a[i - step] }`.
  for_each_fact_on(arguments[0], effort, [&](Builtin relation, Value other) {
    const bool at_least = relation == Builtin::greater || relation == Builtin::greater_equal;
    if (at_least && are_same(other, arguments[1], effort)) result = intersection(result, {0, result.high});
  });
  return result;
}

Bounds Ranges::range_of_input(BuiltinValue input, uint32_t component) const {
  const auto size = [&](uint32_t dimension) -> int64_t {
    const Value given = program_.entry_points[function_->entry_point].workgroup_size[dimension];
    return pipeline_.integer(pipeline_.fixed(), given).value_or(limits::kInvocations);
  };
  const auto invocations = [&] {
    const int64_t in_plane = std::min<int64_t>(size(0) * size(1), limits::kInvocations);
    return std::min<int64_t>(in_plane * size(2), limits::kInvocations);
  };
  switch (input) {
    case BuiltinValue::local_invocation_id: return {0, size(component) - 1};
    case BuiltinValue::local_invocation_index:
    case BuiltinValue::subgroup_id: return {0, invocations() - 1};
    case BuiltinValue::num_subgroups: return {1, invocations()};
    case BuiltinValue::subgroup_invocation_id: return {0, kLargestSubgroup - 1};
    case BuiltinValue::subgroup_size: return {1, kLargestSubgroup};
    default: return kUnbounded;
  }
}

}  // namespace wgslc
