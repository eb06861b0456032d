#include "pipeline/proofs.hpp"

namespace wgslc {

void Proofs::begin_function(const Function& function) {
  writes_.begin_function(function);
  ranges_.begin_function(function);
  walker_.reset();
  next_ = function.code.begin;
  place_ = InstId{next_};
}

Bounds Proofs::range_of(Value value) {
  if (value.is_instruction()) catch_up();
  Bounds range = ranges_.range_of(value);
  for (uint32_t component = 1; component < rows_of(program_.type_of(value)); ++component) {
    const Bounds other = ranges_.range_of(value, component);
    range = {std::min(range.low, other.low), std::max(range.high, other.high)};
  }
  return range;
}

bool Proofs::is_below_length(Value index, Value array) {
  catch_up();
  return ranges_.is_below_length(index, array);
}

const LoopGuard& Proofs::loop_guard() {
  catch_up();
  return latest_guard_;
}

void Proofs::catch_up() {
  const Range behind{next_, index_of(place_) + 1};
  next_ = behind.end;
  walker_.walk(behind, [&]<class Fields>(InstId id, const Inst& inst, const Fields&) {
    if constexpr (is_control_flow(kOpcode<Fields>)) pass(inst, id);
  });
}

void Proofs::pass(const Inst& inst, InstId id) {
  const Role role = role_of(inst.opcode());
  if (role == Role::jump) {
    if (const auto* test = inst.if_is<inst::BreakUnless>()) ranges_.assume(test->condition, true);
    return;
  }
  Scope& scope = walker_.innermost();
  if (role == Role::begins) scope.outside = scope.before = ranges_.assumptions();
  ranges_.keep_assumptions(role == Role::ends ? scope.outside : scope.before);

  if (const auto* branch = inst.if_is<inst::If>()) {
    begin_arm(branch->condition);
  } else if (const auto* chained = inst.if_is<inst::ElseIf>()) {
    begin_arm(chained->condition);
  } else if (inst.is<inst::Else>()) {
    ranges_.assume(scope.condition, false);
    scope.before = ranges_.assumptions();
  } else if (const auto* end = inst.if_is<inst::EndIf>()) {
    end_if(*end);
  } else if (const auto* junction = inst.if_is<inst::ShortCircuit>()) {
    ranges_.assume(junction->left, junction->sign == Builtin::logical_and);
  } else if (inst.is<inst::Loop>()) {
    ranges_.enter_loop(id);
    latest_guard_ = termination_.analyze(id);
  } else if (inst.is<inst::EndLoop>()) {
    ranges_.leave_loop();
  }
}

void Proofs::begin_arm(Value condition) {
  walker_.innermost().condition = condition;
  ranges_.assume(condition, true);
}

// After `if i >= n { return; }`, `i < n` holds for the rest of the block.
void Proofs::end_if(const inst::EndIf& end) {
  const auto& first = program_.code[walker_.innermost().begin].as<inst::If>();
  if ((behavior_of_first_arm(program_, first) & kNext) == 0) {
    ranges_.assume(first.condition, false);
  } else if ((end.last_arm & kNext) == 0 && first.arm_end != first.end &&
             end_of_block(program_, after(first.arm_end), first.end) == first.end) {
    ranges_.assume(first.condition, true);
  }
}

}  // namespace wgslc
