// A recursive descent over checked code, which computes each statement's behavior again without the arms that cannot
// run. The rest of a block goes too, where a statement no longer leads to it.
#include "pipeline/live_code.hpp"

#include <algorithm>

namespace wgslc {
namespace {

// What an `If` and an `ElseIf` both have.
struct ArmTest {
  Value condition;
  InstId arm_end{};
};

std::optional<ArmTest> arm_test(const Inst& inst) {
  if (const auto* first = inst.if_is<inst::If>()) return ArmTest{first->condition, first->arm_end};
  if (const auto* later = inst.if_is<inst::ElseIf>()) return ArmTest{later->condition, later->arm_end};
  return std::nullopt;
}

}  // namespace

std::span<const Range> LiveCode::find(const Function& function) {
  ranges_.clear();
  ranges_.add(function.code);
  next_ = InstId{function.code.begin};
  const auto decided = [&](const Inst& inst) { return is_control_flow(inst.opcode()) && is_decided(inst); };
  const auto code = program_.code.slice(function.code);
  assert(function.has_early_tests || std::ranges::none_of(code, decided));
  if (function.has_early_tests && std::ranges::any_of(code, decided)) block();
  return ranges_;
}

bool LiveCode::contains(Value value) const {
  if (!value.is_instruction() || ranges_.size() == 1) return true;
  const uint32_t place = index_of(value.instruction());
  const Range* range = std::ranges::upper_bound(ranges_, place, {}, &Range::end);
  return range != ranges_.end() && range->begin <= place;
}

std::optional<bool> LiveCode::truth(Value condition, uint32_t depth) const {
  if (!condition.is_instruction()) {
    const std::optional<uint32_t> bits = pipeline_.integer(pipeline_.fixed(), condition);
    return bits ? std::optional(*bits != 0) : std::nullopt;
  }
  if (depth == 0) return std::nullopt;
  // `decisive` is what either side must be, to be the result.
  const auto junction = [&](bool decisive, Value left, Value right) -> std::optional<bool> {
    const std::optional<bool> first = truth(left, depth - 1);
    if (first == decisive) return decisive;
    const std::optional<bool> second = truth(right, depth - 1);
    return first.has_value() || second == decisive ? second : std::nullopt;
  };
  if (const auto* sides = instruction_of<inst::EndShortCircuit>(program_, condition)) {
    return junction(sides->sign == Builtin::logical_or, sides->left, sides->right);
  }
  const auto* call = instruction_of<inst::CallBuiltin>(program_, condition);
  if (call == nullptr) return std::nullopt;
  const std::span<const Value> operands = program_.list(call->arguments);
  switch (call->builtin) {
    case Builtin::logical_and:
    case Builtin::bit_and: return junction(false, operands[0], operands[1]);
    case Builtin::logical_or:
    case Builtin::bit_or: return junction(true, operands[0], operands[1]);
    case Builtin::logical_not: {
      const std::optional<bool> operand = truth(operands[0], depth - 1);
      return operand ? std::optional(!*operand) : std::nullopt;
    }
    default: return std::nullopt;
  }
}

bool LiveCode::is_decided(const Inst& inst) const {
  if (const std::optional<ArmTest> test = arm_test(inst)) return truth(test->condition).has_value();
  if (const auto* junction = inst.if_is<inst::ShortCircuit>()) return truth(junction->left).has_value();
  if (const auto* test = inst.if_is<inst::BreakUnless>()) return truth(test->condition) == false;
  const auto* choice = inst.if_is<inst::Switch>();
  return choice != nullptr && pipeline_.fixed()[choice->selector] != ConstantId::none;
}

void LiveCode::drop_until(InstId end) {
  if (end == next_) return;
  const Range rest{index_of(end), ranges_.back().end};
  ranges_.back().end = index_of(next_);
  ranges_.add(rest);
  next_ = end;
}

// Stops at the instruction that divides or ends the construct around it.
Behavior LiveCode::block() {
  const InstId end = end_of_block(program_, next_, InstId{ranges_.back().end});
  Behavior whole = kNext;
  while (next_ < end && (whole & kNext) != 0) whole = (whole & ~kNext) | statement();
  drop_until(end);
  return whole;
}

Behavior LiveCode::statement() {
  const Inst& inst = program_.code[next_];
  if (inst.is<inst::If>()) return if_statement();
  if (inst.is<inst::Switch>()) return switch_statement();
  if (inst.is<inst::Loop>()) return loop_statement();
  keep();
  if (const auto* junction = inst.if_is<inst::ShortCircuit>()) {
    if (truth(junction->left) == (junction->sign == Builtin::logical_or)) drop_until(junction->end);
    block();
    keep();
  }
  return inst.is<inst::BreakUnless>() && is_decided(inst) ? kBreak : behavior_of(inst);
}

Behavior LiveCode::if_statement() {
  const auto& code = program_.code;
  const InstId begin = next_;
  const InstId end = code[begin].as<inst::If>().end;
  const auto next_test = [&](InstId arm_end) {
    return arm_end == end ? end : end_of_block(program_, after(arm_end), end);
  };
  std::optional<ArmTest> first_possible = arm_test(code[begin]);
  while (first_possible && truth(first_possible->condition) == false) {
    first_possible = arm_test(code[next_test(first_possible->arm_end)]);
  }
  const bool stays = first_possible && !truth(first_possible->condition).has_value();

  Behavior whole = 0;
  Behavior last = kNext;  // Of the code that runs if no test so far has passed.
  while (const std::optional<ArmTest> test = arm_test(code[next_])) {
    const std::optional<bool> passes = truth(test->condition);
    if (passes == true) {
      drop_until(after(next_));
      last = block();
      drop_until(end);
      break;
    }
    const bool keeps_test = !passes.has_value() || (stays && next_ == begin);
    if (keeps_test) keep();
    if (!passes.has_value()) whole |= block();
    drop_until(test->arm_end);
    if (next_ == end) break;
    keeps_test ? keep() : drop_until(after(next_));  // The `Else`.
    last = block();
  }
  stays ? keep() : drop_until(after(end));
  return whole | last;
}

// None if the selector is not known.
InstId LiveCode::chosen_case(InstId statement) const {
  const auto& code = program_.code;
  const auto selector = pipeline_.integer(pipeline_.fixed(), code[statement].as<inst::Switch>().selector);
  InstId chosen{};
  for (InstId id = after(statement); selector && code[id].is<inst::Case>(); id = code[id].as<inst::Case>().arm_end) {
    for (const Value value : program_.list(code[id].as<inst::Case>().selectors)) {
      if (!value) chosen = id;
      if (value && pipeline_.integer(pipeline_.fixed(), value) == selector) return id;
    }
  }
  return chosen;
}

Behavior LiveCode::switch_statement() {
  const InstId chosen = chosen_case(next_);
  Behavior whole = 0;
  keep();
  while (const auto* clause = program_.code[next_].if_is<inst::Case>()) {
    if (chosen == InstId::none || chosen == next_) {
      keep();
      whole |= block();
    }
    drop_until(clause->arm_end);
  }
  keep();
  return (whole & kBreak) != 0 ? (whole & ~kBreak) | kNext : whole;
}

// What follows a loop stays even if the loop has lost its last `break`, because the guard that bounds it leads there.
Behavior LiveCode::loop_statement() {
  const InstId end = program_.code[next_].as<inst::Loop>().end;
  keep();
  const Behavior body = block();
  keep();
  if ((body & (kNext | kContinue)) != 0) block();
  drop_until(end);
  keep();
  return behavior_of(program_.code[end]);
}

}  // namespace wgslc
