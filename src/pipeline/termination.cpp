#include "pipeline/termination.hpp"

#include <array>
#include <bit>

#include "base/sort.hpp"

namespace wgslc {
namespace {

constexpr uint32_t kMostTests = 6;           // To try, in each loop.
constexpr uint32_t kMostOffsets = 4;         // Conversions and sums between a variable and its test.
constexpr uint32_t kMostInvariantCode = 32;  // Instructions to run before a loop.

// NVIDIA's driver 580 also hangs in a loop with no counter that steps by 2^30, though it never wraps. This leaves room
// to unroll 64 passes without overflow.
constexpr Bounds kUnrollableSteps{-(1 << 24), 1 << 24};

bool is_too_large_to_unroll(Bounds step) { return step.is_exact() && !kUnrollableSteps.contains(step); }

// Whether an operation moves every value of a range the same way, by at least 1, unless it wraps.
bool makes_progress(Builtin operation, Bounds value, Bounds amount) {
  if (operation == Builtin::add || operation == Builtin::subtract)
    return !amount.contains(0) && !is_too_large_to_unroll(amount);
  if (value.low < 1) return false;
  if (operation == Builtin::multiply || operation == Builtin::divide) return amount.low >= 2;
  return (operation == Builtin::shift_left || operation == Builtin::shift_right) && Bounds{1, 31}.contains(amount);
}

}  // namespace

LoopGuard Termination::analyze(InstId loop) {
  begin_ = loop;
  loop_ = program_.code[loop].as<inst::Loop>();
  const Behavior body = program_.code[loop_.continuing].as<inst::Continuing>().body;
  if ((body & (kNext | kContinue)) == 0) return {LoopGuard::Kind::none};
  find_exits();
  invariant_code_.clear();

  bool ends = false;
  std::optional<LoopGuard> tested;
  for (const Comparison& given : std::span(tests_).first(std::min(tests_.size(), kMostTests))) {
    for (const Comparison& test : {given, given.mirrored()}) {
      const std::optional<Induction> induction = induction_of(test.left);
      if (!induction) continue;
      ends |= must_fail(test, *induction);
      if (!ends && !tested) tested = test_before_loop(test, *induction);
    }
  }
  return ends ? LoopGuard{LoopGuard::Kind::none} : tested.value_or(LoopGuard{});
}

std::optional<LoopGuard> Termination::test_before_loop(const Comparison& test, const Induction& induction) {
  const Step& step = induction.step;
  if (!step.is_additive() || test.relation == Builtin::equal || test.relation == Builtin::not_equal)
    return std::nullopt;
  LoopGuard guard{LoopGuard::Kind::count_if_it_wraps, test, step.amount, step.operation == Builtin::subtract};
  const Bounds amount = ranges_.range_of(step.amount);
  const int64_t towards_bound = guard.subtracts == guard.must_rise() ? -amount.low : amount.low;
  if ((amount.is_exact() && towards_bound <= 0) || is_too_large_to_unroll(amount)) return std::nullopt;

  invariant_code_.clear();
  uint32_t steps = kMostInvariantCode;
  if (!is_invariant(test.right, steps) || !is_invariant(step.amount, steps)) return std::nullopt;
  const bool repeats_laps = amount.is_exact() && std::has_single_bit(static_cast<uint64_t>(towards_bound));
  if (repeats_laps && tests_.size() == 1 && !has_other_exits_) {
    if (!is_invariant(test.left, steps, induction.load)) return std::nullopt;
    guard.kind = LoopGuard::Kind::skip_if_it_wraps;
  }
  early_code_.clear();
  early_code_.append(invariant_code_);
  sort_by(early_code_);
  guard.code = early_code_;
  return guard;
}

// Goes through the statements that are directly in the loop. Their behaviors speak for those inside them.
void Termination::find_exits() {
  tests_.clear();
  has_other_exits_ = false;
  first_continue_ = loop_.continuing;
  const auto& code = program_.code;
  for (InstId id = after(begin_); id < loop_.end; id = after(last_of_statement(program_, id))) {
    if (!is_control_flow(code[id].opcode())) continue;
    const InstId last = last_of_statement(program_, id);
    const Behavior behavior = behavior_of(code[last]);
    const auto leaves = [&](InstId arm) { return code[arm].is<inst::Break>() || code[arm].is<inst::Return>(); };
    const auto* branch = code[id].if_is<inst::If>();
    if (const auto* test = code[id].if_is<inst::BreakUnless>()) {
      add_exit(test->condition, true, id);
    } else if (branch != nullptr && leaves(after(id)) && branch->arm_end == last) {
      add_exit(branch->condition, false, id);
    } else if (branch != nullptr && branch->arm_end == after(id) && after(id) != last && leaves(after(after(id)))) {
      add_exit(branch->condition, true, id);  // `if condition {} else { break; }`
    } else if ((behavior & (kBreak | kReturn)) != 0) {
      has_other_exits_ = true;
      if (branch != nullptr && (behavior_of_first_arm(program_, *branch) & (kNext | kContinue)) == 0) {
        add_exit(branch->condition, false, id);
      }
    }
    if ((behavior & kContinue) != 0) first_continue_ = std::min(first_continue_, last);
  }
  if (const Value break_if = code[loop_.end].as<inst::EndLoop>().break_if) add_exit(break_if, false, loop_.end);
}

void Termination::add_exit(Value condition, bool stays_if, InstId place) {
  if (!runs_on_every_pass(place) || !ranges_.decompose(condition, stays_if, tests_)) has_other_exits_ = true;
}

// Of a place that is directly in the loop.
bool Termination::runs_on_every_pass(InstId place) const { return place < first_continue_ || place > loop_.continuing; }

// The scalar variable from before the loop that `value` loads inside it, or none.
InstId Termination::loaded_variable(Value value) const {
  const auto* load = instruction_of<inst::Load>(program_, value);
  if (load == nullptr || value.instruction() < begin_ || !writes_.is_tracked(load->pointer)) return InstId::none;
  const InstId variable = load->pointer.instruction();
  return variable < begin_ && is_scalar(program_.code[variable].type) ? variable : InstId::none;
}

std::optional<Termination::Step> Termination::step_of(InstId variable) {
  const auto writes = writes_.between(variable, begin_, loop_.end);
  if (writes.size() != 1) return std::nullopt;
  const LocalWrites::Write& write = writes.front();
  const bool is_nested = write.block_end != loop_.continuing && write.block_end != loop_.end;
  const auto* call = instruction_of<inst::CallBuiltin>(program_, writes_.stored_value(write));
  if (is_nested || !runs_on_every_pass(write.place) || call == nullptr) return std::nullopt;
  if (!is_operator(call->builtin) || ranged_arguments(call->builtin) != 2) return std::nullopt;
  const std::span<const Value> operands = program_.list(call->arguments);
  if (loaded_variable(operands[0]) == variable) return Step{write.place, call->builtin, operands[1]};
  const bool commutes = call->builtin == Builtin::add || call->builtin == Builtin::multiply;
  if (commutes && loaded_variable(operands[1]) == variable) return Step{write.place, call->builtin, operands[0]};
  return std::nullopt;
}

// Converting between i32 and u32, or adding what never changes, leaves an additive step as it is.
std::optional<Termination::Induction> Termination::induction_of(Value value) {
  for (uint32_t offsets = 0; offsets <= kMostOffsets && value.is_instruction(); ++offsets) {
    const Inst& inst = program_.code[value.instruction()];
    if (value.instruction() < begin_ || !is_scalar(inst.type) || !has_range(inst.type)) break;
    const InstId variable = loaded_variable(value);
    if (const auto step = variable == InstId::none ? std::nullopt : step_of(variable)) {
      if (offsets > 0 && !step->is_additive()) break;
      return Induction{variable, value.instruction(), *step};
    }
    const auto* call = inst.if_is<inst::CallBuiltin>();
    if (const auto* convert = inst.if_is<inst::Convert>()) {
      value = convert->value;
    } else if (call != nullptr && (call->builtin == Builtin::add || call->builtin == Builtin::subtract)) {
      const std::span<const Value> operands = program_.list(call->arguments);
      uint32_t steps = kMostInvariantCode;
      if (is_invariant(operands[1], steps)) {
        value = operands[0];
      } else if (call->builtin == Builtin::add && is_invariant(operands[0], steps)) {
        value = operands[1];
      } else {
        break;
      }
    } else {
      break;
    }
  }
  return std::nullopt;
}

// What the tested value can be on any pass. A variable that only rises from its start, or only falls, is a counter.
Bounds Termination::range_at_test(const Comparison& test, const Induction& induction, Bounds bound, Bounds amount) {
  const Bounds all = whole_range(program_.type_of(test.left));
  if (test.left != Value(induction.load) || induction.load > induction.step.store) return all;
  const Bounds start = ranges_.range_of_variable(induction.variable, begin_);
  const std::array guesses{Bounds{std::min<int64_t>(start.low, 0), start.high}, Bounds{start.low, all.high},
                           Bounds{all.low, start.high},
                           Bounds{std::min(start.low, bound.low), std::max(start.high, bound.high)}};
  Bounds range = all;
  for (const Bounds guess : guesses) {
    const std::array operands{narrowed(guess, test.relation, bound), amount};
    if (guess.contains(unwrapped_result(induction.step.operation, operands))) range = intersection(range, guess);
  }
  ranges_.add_counter({begin_, induction.variable, induction.step.store, range});
  return range;
}

// Whether the steps must bring the tested value to one that fails the test, whatever the bound is by then.
bool Termination::must_fail(const Comparison& test, const Induction& induction) {
  const TypeId type = program_.type_of(test.left);
  const Step& step = induction.step;
  const Bounds bound = ranges_.range_of(test.right);
  const Bounds amount = ranges_.range_of(step.amount);
  const Bounds passing = narrowed(range_at_test(test, induction, bound, amount), test.relation, bound);
  const bool wraps = !whole_range(type).contains(unwrapped_result(step.operation, std::array{passing, amount}));
  return !wraps && makes_progress(step.operation, passing, amount);
}

// Whether a value is the same on every pass, but for the load `except`, and is safe to compute before the loop. Adds
// the instructions that compute it to `invariant_code_`.
bool Termination::is_invariant(Value value, uint32_t& steps, InstId except) {
  if (!value.is_instruction() || value.instruction() < begin_) return true;
  if (steps == 0) return false;
  --steps;
  invariant_code_.add(value.instruction());
  if (value.instruction() == except) return true;
  const Inst& inst = program_.code[value.instruction()];
  bool invariant = role_of(inst.opcode()) == Role::operation || inst.is<inst::Member>();
  if (const auto* load = inst.if_is<inst::Load>()) invariant = is_invariant_memory(load->pointer);
  if (const auto* call = inst.if_is<inst::CallBuiltin>()) {
    invariant = row_of(call->builtin).constant || call->builtin == Builtin::arrayLength ||
                call->builtin == Builtin::textureDimensions;
  }
  // A loop that never passes its test does not compute its step, whose index may then be out of range.
  if (inst.is<inst::Element>()) invariant = pipeline_.options.bounds_checks;
  // A driver may round a floating-point expression differently before the loop and in it.
  if (inst.is<inst::CallBuiltin>() && is_float(program_.types[inst.type].scalar)) return false;
  program_.for_each_operand(inst,
                            [&](Value operand) { invariant = invariant && is_invariant(operand, steps, except); });
  return invariant;
}

bool Termination::is_invariant_memory(Value pointer) {
  const Value root = root_of(program_, pointer);
  if (writes_.is_tracked(root)) return writes_.between(root.instruction(), begin_, loop_.end).empty();
  const Region region = region_of(program_, pointer);
  if (region.access() == Access::read) return true;
  return region.space() == AddressSpace::storage && root.is_global() && !usage_.is_written(root.global());
}

}  // namespace wgslc
