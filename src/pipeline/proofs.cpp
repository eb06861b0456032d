#include "pipeline/proofs.hpp"

#include <algorithm>
#include <bit>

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
  work_ += code_[loop].number - index_of(loop);
  if (work_ > limits::kAnalysisSteps) return false;
  scan_loop(loop);
  work_ += writes_.size();
  if ((code_[continuing_].number & (kNext | kContinue)) == 0) return true;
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
  const uint32_t end = code_[loop].number;
  first_continue_ = InstId{end};
  exits_.clear();
  writes_.clear();
  uint32_t depth = 0;
  uint32_t inner_loops = 0;
  const auto op_at = [&](uint32_t at) { return code_[InstId{std::min(at, end)}].op; };
  for (uint32_t at = index_of(loop) + 1; at < end; ++at) {
    const InstId id{at};
    const Inst& inst = code_[id];
    if (inst.op == Opcode::store) writes_.add({code_.operand(inst), id, depth > 0});
    if (inst.op == Opcode::call) {
      for (const Value argument : code_.operands(inst)) writes_.add({argument, id, true});
    }
    if (inst.op < Opcode::if_) continue;
    if (depth == 0) {
      if (inst.op == Opcode::continuing) continuing_ = id;
      const bool empty_then = inst.op == Opcode::if_ && op_at(at + 1) == Opcode::else_;
      const uint32_t body = at + (empty_then ? 2 : 1);
      if (inst.op == Opcode::break_unless) exits_.add({code_.operand(inst), true, id});
      if (inst.op == Opcode::if_ && op_at(body) == Opcode::break_) exits_.add({code_.operand(inst), empty_then, id});
    }
    if (inst.op == Opcode::continue_ && inner_loops == 0) first_continue_ = std::min(first_continue_, id);
    inner_loops += (inst.op == Opcode::loop ? 1 : 0) - (inst.op == Opcode::end_loop ? 1 : 0);
    if (inst.op == Opcode::if_ || inst.op == Opcode::short_circuit || inst.op == Opcode::switch_ ||
        inst.op == Opcode::loop) {
      ++depth;
    }
    if (inst.op == Opcode::end_if || inst.op == Opcode::end_short_circuit || inst.op == Opcode::end_switch ||
        inst.op == Opcode::end_loop) {
      --depth;
    }
  }
  if (const Inst& last = code_[InstId{end}]; !last.operands.empty()) {
    exits_.add({code_.operand(last), false, InstId{end}});
  }
}

// Of a place that is not nested in another statement.
bool Proofs::runs_every_iteration(InstId place) const { return place < first_continue_ || place > continuing_; }

// The integer variable from before the loop that `value` loads inside it, if it is such a load.
InstId Proofs::loaded_variable(Value value) const {
  if (!value.is_instruction() || value.instruction() < loop_) return InstId::none;
  const Inst& load = code_[value.instruction()];
  if (load.op != Opcode::load || (load.type != kI32 && load.type != kU32)) return InstId::none;
  const Value pointer = code_.operand(load);
  const bool outer = pointer.is_instruction() && pointer.instruction() < loop_;
  return outer && code_[pointer.instruction()].op == Opcode::variable ? pointer.instruction() : InstId::none;
}

std::optional<Proofs::Test> Proofs::find_test(const Exit& exit) const {
  Value condition = exit.condition;
  bool stays_if = exit.stays_if;
  for (; condition.is_instruction() && condition.instruction() > loop_;
       condition = code_.operand(code_[condition.instruction()])) {
    const Inst& inst = code_[condition.instruction()];
    if (inst.op != Opcode::builtin && inst.op != Opcode::end_short_circuit) break;
    if (inst.builtin == Builtin::logical_not) {
      stays_if = !stays_if;
    } else if (inst.builtin >= Builtin::equal) {
      const Builtin relation = stays_if ? inst.builtin : negated(inst.builtin);
      for (const uint32_t side : {0U, 1U}) {
        const Value operand = code_.operand(inst, side);
        const InstId variable = loaded_variable(operand);
        if (variable == InstId::none || !find_step(variable)) continue;
        return Test{variable, operand.instruction(), side == 0 ? relation : mirrored(relation),
                    code_.operand(inst, 1 - side)};
      }
      break;
    } else if (inst.builtin != (stays_if ? Builtin::logical_and : Builtin::logical_or)) {
      break;  // Otherwise the left operand alone can end the loop.
    }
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
  const Value stored = only == nullptr ? Value() : code_.operand(code_[only->place], 1);
  if (only == nullptr || !stored.is_instruction()) return std::nullopt;
  const Inst& inst = code_[stored.instruction()];
  if (inst.op != Opcode::builtin || inst.operands.size() != 2 || loaded_variable(code_.operand(inst)) != variable) {
    return std::nullopt;
  }
  const std::optional<uint32_t> amount = known(code_.operand(inst, 1));
  if (!amount) return std::nullopt;
  return inst.builtin == Builtin::subtract ? Step{only->place, Builtin::add, 0 - *amount}
                                           : Step{only->place, inst.builtin, *amount};
}

// The value of the variable as the loop starts, if it is declared just before, as a for statement's is.
std::optional<Value> Proofs::initial_value(InstId variable) const {
  constexpr uint32_t kFarthest = 32;
  if (index_of(loop_) - index_of(variable) > kFarthest || code_[variable].operands.empty()) return std::nullopt;
  for (uint32_t at = index_of(variable) + 1; at < index_of(loop_); ++at) {
    const Inst& inst = code_[InstId{at}];
    const bool writes = inst.op == Opcode::call || (inst.op == Opcode::store && code_.operand(inst) == Value(variable));
    if (writes || inst.op >= Opcode::if_) return std::nullopt;
  }
  return code_.operand(code_[variable]);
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
  switch (inst.op) {
    case Opcode::builtin: return most_of_builtin(inst, effort - 1);
    case Opcode::parameter: return most_of_input(value, BuiltinValue::local_invocation_index, {0, 3});
    case Opcode::extract:
      return most_of_input(code_.operand(inst), BuiltinValue::local_invocation_id, {inst.number, inst.number + 1});
    case Opcode::convert:
    case Opcode::bitcast: {
      const TypeId from = pipeline_.program.type_of(code_.operand(inst));
      if (from == kI32 || from == kU32) return most(code_.operand(inst), effort - 1);
      return from == kBool ? 1 : kUnknown;
    }
    case Opcode::load: {
      const Value pointer = code_.operand(inst);
      const uint32_t place = pointer.is_instruction() ? counter_places_.find(index_of(pointer.instruction())) : 0;
      return place != 0 && id > counters_[place - 1].from && id < counters_[place - 1].to ? counters_[place - 1].most
                                                                                          : kUnknown;
    }
    default: return kUnknown;
  }
}

// If `value` is the given built-in input: the product of some of the workgroup's dimensions, less one.
uint32_t Proofs::most_of_input(Value value, BuiltinValue builtin, Range dimensions) const {
  if (!value.is_instruction() || code_[value.instruction()].op != Opcode::parameter) return kUnknown;
  const Program& program = pipeline_.program;
  if (program.parameters_of(*function_)[code_[value.instruction()].number].io.builtin != builtin) return kUnknown;
  uint32_t product = 1;
  for (uint32_t i = dimensions.begin; i < dimensions.end; ++i) {
    product = unless_overflowing(
        uint64_t{product} * known(program.entry_points[function_->entry_point].workgroup_size[i]).value_or(kUnknown));
  }
  return product == kUnknown ? kUnknown : product - 1;
}

uint32_t Proofs::most_of_builtin(const Inst& inst, uint32_t effort) const {
  if (inst.builtin == Builtin::arrayLength) return kUnknown / 2;  // Elements are at least two bytes apart.
  if (inst.operands.size() < 2 || pipeline_.program.type_of(code_.operand(inst)) != inst.type) return kUnknown;
  const auto operand = [&](uint32_t index) { return most(code_.operand(inst, index), effort); };
  const auto exact = [&](uint32_t index) { return known(code_.operand(inst, index)); };
  // A signed operation acts as the unsigned one while nothing is negative.
  const uint32_t top = inst.type == kI32 ? INT32_MAX : kUnknown;
  switch (inst.builtin) {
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
  if (inst.builtin == Builtin::min) return std::min(left, right);
  if (inst.builtin == Builtin::remainder) return std::min(left, std::max(right, 1U) - 1);
  if (!exact(1)) return left;
  return inst.builtin == Builtin::divide ? left / std::max(right, 1U) : left >> right % 32;
}

}  // namespace wgslc
