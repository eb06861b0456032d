#include "pipeline/proofs.hpp"

#include <algorithm>
#include <bit>

#include "ir/walker.hpp"

namespace wgslc {
namespace {

constexpr uint32_t kUnknown = UINT32_MAX;
constexpr size_t kMostExits = 4;  // To try, in each loop.

constexpr Builtin negated(Builtin relation) {
  switch (relation) {
    case Builtin::less: return Builtin::greater_equal;
    case Builtin::less_equal: return Builtin::greater;
    case Builtin::greater: return Builtin::less_equal;
    case Builtin::greater_equal: return Builtin::less;
    default: return relation == Builtin::equal ? Builtin::not_equal : Builtin::equal;
  }
}

// The same relation with its operands exchanged.
constexpr Builtin mirrored(Builtin relation) {
  switch (relation) {
    case Builtin::less: return Builtin::greater;
    case Builtin::less_equal: return Builtin::greater_equal;
    case Builtin::greater: return Builtin::less;
    case Builtin::greater_equal: return Builtin::less_equal;
    default: return relation;
  }
}

uint32_t unless_overflowing(uint64_t value) { return static_cast<uint32_t>(std::min<uint64_t>(value, kUnknown)); }

}  // namespace

bool Proofs::begin_loop(InstId loop) {
  // Nested loops are scanned once for each level. Past the limit, they simply keep their guards.
  work_ += extent_of_loop(program_, loop).size();
  if (work_ > limits::kAnalysisSteps) return false;
  scan_loop(loop);
  work_ += writes_.size();
  if ((code_[continuing_].as<inst::Continuing>().body & (kNext | kContinue)) == 0) return true;
  bool ends = false;
  for (const Exit& exit : std::span(exits_).first(std::min<size_t>(exits_.size(), kMostExits))) {
    const std::optional<Test> test = runs_every_iteration(exit.place) ? find_test(exit) : std::nullopt;
    const std::optional<Step> step = test ? find_step(test->variable) : std::nullopt;
    if (!test || !step) continue;
    record_counter(exit, *test, *step);
    ends = ends || must_fail(*test, *step);
  }
  return ends;
}

void Proofs::scan_loop(InstId loop) {
  loop_ = loop;
  const inst::Loop& parts = code_[loop].as<inst::Loop>();
  continuing_ = parts.continuing;
  first_continue_ = parts.end;
  exits_.clear();
  writes_.clear();
  struct Nothing {};
  Walker<Nothing> walker(program_);
  const auto opcode_at = [&](InstId id, uint32_t ahead) { return code_[InstId{index_of(id) + ahead}].opcode(); };
  walker.walk(extent_of_loop(program_, loop), [&]<class Fields>(InstId id, const Inst& inst, const Fields& fields) {
    if constexpr (std::is_same_v<Fields, inst::Store> || std::is_same_v<Fields, inst::Call>) {
      const bool nested = walker.depth() > 1 || inst.is<inst::Call>();
      for_each_exposed_pointer(program_, inst, [&](Value pointer) { writes_.add({pointer, id, nested}); });
    } else if constexpr (std::is_same_v<Fields, inst::BreakUnless>) {
      if (walker.depth() == 1) exits_.add({fields.condition, true, id});
    } else if constexpr (std::is_same_v<Fields, inst::If>) {
      const bool empty_then = opcode_at(id, 1) == Opcode::Else;
      const bool breaks = opcode_at(id, empty_then ? 2 : 1) == Opcode::Break;
      if (walker.depth() == 2 && breaks) exits_.add({fields.condition, empty_then, id});
    } else if constexpr (std::is_same_v<Fields, inst::Continue>) {
      if (walker.innermost_loop().begin == loop) first_continue_ = std::min(first_continue_, id);
    }
  });
  if (const Value break_if = code_[parts.end].as<inst::EndLoop>().break_if) exits_.add({break_if, false, parts.end});
}

// Of a place that is not nested in another statement.
bool Proofs::runs_every_iteration(InstId place) const { return place < first_continue_ || place > continuing_; }

// The integer variable from before the loop that `value` loads inside it, if it is such a load.
InstId Proofs::loaded_variable(Value value) const {
  if (!value.is_instruction() || value.instruction() < loop_) return InstId::none;
  const Inst& load = code_[value.instruction()];
  if (!load.is<inst::Load>() || (load.type != kI32 && load.type != kU32)) return InstId::none;
  const Value pointer = load.as<inst::Load>().pointer;
  const bool outer = pointer.is_instruction() && pointer.instruction() < loop_;
  return outer && code_[pointer.instruction()].is<inst::Variable>() ? pointer.instruction() : InstId::none;
}

std::optional<Proofs::Test> Proofs::find_test(const Exit& exit) const {
  Value condition = exit.condition;
  bool stays_if = exit.stays_if;
  while (condition.is_instruction() && condition.instruction() > loop_) {
    // With this sign, the left operand alone can end the loop.
    const Builtin conjunction = stays_if ? Builtin::logical_and : Builtin::logical_or;
    if (const auto* both = defined_by<inst::EndShortCircuit>(condition); both != nullptr && both->sign == conjunction) {
      condition = both->left;
      continue;
    }
    const auto* call = defined_by<inst::CallBuiltin>(condition);
    if (call == nullptr) break;
    const std::span<const Value> arguments = program_.list(call->arguments);
    if (is_comparison(call->builtin)) {
      const Builtin relation = stays_if ? call->builtin : negated(call->builtin);
      for (const uint32_t side : {0U, 1U}) {
        const InstId variable = loaded_variable(arguments[side]);
        if (variable == InstId::none || !find_step(variable)) continue;
        return Test{variable, arguments[side].instruction(), side == 0 ? relation : mirrored(relation),
                    arguments[1 - side]};
      }
    }
    if (call->builtin != Builtin::logical_not && call->builtin != conjunction) break;
    if (call->builtin == Builtin::logical_not) stays_if = !stays_if;
    condition = arguments[0];
  }
  return std::nullopt;
}

std::optional<Proofs::Step> Proofs::find_step(InstId variable) const {
  const Write* only = nullptr;
  for (const Write& write : writes_) {
    if (write.pointer != Value(variable)) continue;
    if (only != nullptr || write.nested || !runs_every_iteration(write.place)) return std::nullopt;
    only = &write;
  }
  if (only == nullptr) return std::nullopt;
  const auto* call = defined_by<inst::CallBuiltin>(code_[only->place].as<inst::Store>().value);
  if (call == nullptr || call->arguments.size() != 2) return std::nullopt;
  const std::span<const Value> arguments = program_.list(call->arguments);
  const std::optional<uint32_t> amount = known(arguments[1]);
  if (loaded_variable(arguments[0]) != variable || !amount) return std::nullopt;
  return call->builtin == Builtin::subtract ? Step{only->place, Builtin::add, 0 - *amount}
                                            : Step{only->place, call->builtin, *amount};
}

// The value of the variable as the loop starts, if it is declared just before, as a for statement's is.
std::optional<Value> Proofs::initial_value(InstId variable) const {
  constexpr uint32_t kFarthest = 32;
  const Value initializer = code_[variable].as<inst::Variable>().initializer;
  if (index_of(loop_) - index_of(variable) > kFarthest || !initializer) return std::nullopt;
  for (uint32_t at = index_of(variable) + 1; at < index_of(loop_); ++at) {
    const Inst& inst = code_[InstId{at}];
    const bool writes =
        inst.is<inst::Call>() || (inst.is<inst::Store>() && inst.as<inst::Store>().pointer == Value(variable));
    if (writes || is_control_flow(inst.opcode())) return std::nullopt;
  }
  return initializer;
}

Proofs::Interval Proofs::interval(Value value) const {
  const bool is_signed = pipeline_.program.type_of(value) == kI32;
  if (const auto bits = known(value)) {
    const int64_t exact = is_signed ? int64_t{static_cast<int32_t>(*bits)} : int64_t{*bits};
    return {exact, exact};
  }
  const uint32_t high = most(value);
  return is_signed && high > INT32_MAX ? Interval{INT32_MIN, INT32_MAX} : Interval{0, high};
}

// Whether the steps must bring the variable to a value that fails the test, whatever the bound is by then.
bool Proofs::must_fail(const Test& test, const Step& step) const {
  const bool is_signed = code_[test.variable].type == kI32;
  const Interval type = is_signed ? Interval{INT32_MIN, INT32_MAX} : Interval{0, UINT32_MAX};
  const Interval bound = interval(test.bound);
  Interval failing{1, 0};
  if (test.relation == Builtin::less) failing = {bound.high, type.high};
  if (test.relation == Builtin::less_equal) failing = {bound.high + 1, type.high};
  if (test.relation == Builtin::greater) failing = {type.low, bound.low};
  if (test.relation == Builtin::greater_equal) failing = {type.low, bound.low - 1};
  if (test.relation == Builtin::not_equal) failing = {bound.high, bound.low};

  // Adding visits every value of one residue modulo the step's largest power of two.
  if (step.op == Builtin::add) return failing.high - failing.low + 1 >= int64_t{1} << std::countr_zero(step.amount);
  const bool shifts_right = step.op == Builtin::shift_right && step.amount % 32 != 0;
  if (shifts_right || (step.op == Builtin::divide && step.amount >= 2 && step.amount <= INT32_MAX)) {
    return failing.low <= (shifts_right && is_signed ? -1 : 0) && failing.high >= 0;
  }
  // Doubling a positive value reaches the upper half of the type's range before it wraps.
  const bool doubles =
      (step.op == Builtin::shift_left && step.amount == 1) || (step.op == Builtin::multiply && step.amount == 2);
  const std::optional<Value> initial = initial_value(test.variable);
  return doubles && initial && interval(*initial).low > 0 && test.load < step.store &&
         failing.low <= (type.high + 1) / 2 && failing.high == type.high;
}

void Proofs::record_counter(const Exit& exit, const Test& test, const Step& step) {
  if ((test.relation != Builtin::less && test.relation != Builtin::less_equal) || step.store < exit.place) return;
  const int64_t high = interval(test.bound).high - (test.relation == Builtin::less ? 1 : 0);
  if (code_[test.variable].type == kI32) {
    // It must never be negative either.
    const std::optional<Value> initial = initial_value(test.variable);
    if (!initial || interval(*initial).low < 0 || step.op != Builtin::add || high + step.amount > INT32_MAX) return;
  }
  if (high < 0) return;
  counters_.add({exit.place, step.store, static_cast<uint32_t>(high)});
  counter_places_[index_of(test.variable)] = counters_.size();
}

uint32_t Proofs::most(Value value, uint32_t effort) const {
  if (!value.is_instruction()) return known(value).value_or(kUnknown);
  if (effort == 0) return kUnknown;
  const InstId id = value.instruction();
  const Inst& inst = code_[id];
  if (const auto* call = inst.if_is<inst::CallBuiltin>()) return most_of_builtin(inst.type, *call, effort - 1);
  if (inst.is<inst::Parameter>()) return most_of_input(value, BuiltinValue::local_invocation_index, {0, 3});
  if (const auto* extract = inst.if_is<inst::Extract>()) {
    return most_of_input(extract->composite, BuiltinValue::local_invocation_id, {extract->part, extract->part + 1});
  }
  if (inst.is<inst::Convert>() || inst.is<inst::Bitcast>()) {
    const Value operand = inst.is<inst::Convert>() ? inst.as<inst::Convert>().value : inst.as<inst::Bitcast>().value;
    const TypeId from = program_.type_of(operand);
    if (from == kI32 || from == kU32) return most(operand, effort - 1);
    return from == kBool ? 1 : kUnknown;
  }
  const auto* load = inst.if_is<inst::Load>();
  if (load == nullptr || !load->pointer.is_instruction()) return kUnknown;
  const uint32_t place = counter_places_.find(index_of(load->pointer.instruction()));
  return place != 0 && id > counters_[place - 1].from && id < counters_[place - 1].to ? counters_[place - 1].most
                                                                                      : kUnknown;
}

// If `value` is the given built-in input: the product of some of the workgroup's dimensions, less one.
uint32_t Proofs::most_of_input(Value value, BuiltinValue builtin, Range dimensions) const {
  const auto* parameter = defined_by<inst::Parameter>(value);
  if (parameter == nullptr) return kUnknown;
  const Program& program = pipeline_.program;
  if (program.parameters_of(*function_)[parameter->place].io.builtin != builtin) return kUnknown;
  uint32_t product = 1;
  for (uint32_t i = dimensions.begin; i < dimensions.end; ++i) {
    product = unless_overflowing(
        uint64_t{product} * known(program.entry_points[function_->entry_point].workgroup_size[i]).value_or(kUnknown));
  }
  return product == kUnknown ? kUnknown : product - 1;
}

uint32_t Proofs::most_of_builtin(TypeId type, const inst::CallBuiltin& call, uint32_t effort) const {
  const std::span<const Value> arguments = program_.list(call.arguments);
  if (call.builtin == Builtin::arrayLength) return kUnknown / 2;  // Elements are at least two bytes apart.
  if (arguments.size() < 2 || program_.type_of(arguments[0]) != type) return kUnknown;
  const auto operand = [&](uint32_t index) { return most(arguments[index], effort); };
  const auto exact = [&](uint32_t index) { return known(arguments[index]); };
  // A signed operation acts as the unsigned one while nothing is negative.
  const uint32_t top = type == kI32 ? INT32_MAX : kUnknown;
  switch (call.builtin) {
    case Builtin::bit_and: return std::min(operand(0), operand(1));
    case Builtin::add: return unless_overflowing(uint64_t{operand(0)} + operand(1));
    case Builtin::multiply: return unless_overflowing(uint64_t{operand(0)} * operand(1));
    case Builtin::shift_left:
      return exact(1) ? unless_overflowing(uint64_t{operand(0)} << exact(1).value_or(0) % 32) : kUnknown;
    case Builtin::subtract: return exact(0) && operand(1) <= operand(0) ? operand(0) : kUnknown;
    case Builtin::clamp: return (exact(1).value_or(kUnknown) <= top) && operand(2) <= top ? operand(2) : kUnknown;
    case Builtin::min:
    case Builtin::remainder:
    case Builtin::divide:
    case Builtin::shift_right: break;
    default: return kUnknown;
  }
  const uint32_t left = operand(0);
  const uint32_t right = operand(1);
  if (left > top || right > top) return kUnknown;
  if (call.builtin == Builtin::min) return std::min(left, right);
  if (call.builtin == Builtin::remainder) return std::min(left, std::max(right, 1U) - 1);
  if (!exact(1)) return left;
  return call.builtin == Builtin::divide ? left / std::max(right, 1U) : left >> right % 32;
}

}  // namespace wgslc
