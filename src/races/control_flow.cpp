// Branches, loops and calls.
//
// A branch on an input goes the way that the trial sends it. Other inputs would send it the other way, so afterwards
// every variable that either arm assigns is *blurred*: it takes on the condition's origins. Code that cannot be
// followed is the extreme case. It is skipped, and the variables that it assigns become unknown.
#include <algorithm>
#include <utility>

#include "ir/structure.hpp"
#include "races/interpreter.hpp"

namespace wgslc::races {
namespace {

// Of constructs and calls together. It bounds the stack.
constexpr uint32_t kDeepest = 96;

// A loop whose count is an input stops when it has had both of these. The commonest race is between the end of one pass
// and the start of the next, and with double buffering it is the one after that.
constexpr uint32_t kPassesOnInputs = 4;
constexpr int64_t kEffortOnInputs = 1'000'000;

Range between(InstId before, InstId after) { return {index_of(before) + 1, index_of(after)}; }

}  // namespace

// Returns where it stopped: at the end of the code, or at an `ElseIf`.
InstId Interpreter::run(Range code) {
  for (uint32_t at = code.begin; at < code.end && is_running(); ++at) {
    const InstId id{at};
    const Inst& inst = program_.code[id];
    if (inst.is<inst::ElseIf>()) return id;
    try_barrier(id);
    effort_.spend(slice_.runs(id) ? Effort::kInstruction : 1);
    if (effort_.left() < reserve_ || depth_ > kDeepest) {
      log_.outcome.ran_out = true;
      give_up();
      break;
    }
    inst.visit([&]<class Fields>(const Fields& fields) {
      if constexpr (HasRole<Fields, Role::begins>) at = index_of(fields.end);
      // The others are markers that a construct reads, and parameters, which a call sets.
      if constexpr (requires { this->execute(id, inst, fields); }) {
        if (slice_.runs(id)) execute(id, inst, fields);
      }
    });
  }
  return InstId{code.end};
}

void Interpreter::try_barrier(InstId before) {
  if (std::ranges::find(barriers_, before) != barriers_.end()) log_.barrier();
}

Interpreter::Outside Interpreter::enter() {
  const Outside outside{active_, enclosing_};
  enclosing_ |= active_.origins;
  active_.origins = 0;
  ++depth_;
  return outside;
}

// `arrived` are those that reached the end. Its origins are those of the conditions that steered them.
void Interpreter::leave(Outside outside, Mask arrived, Range code, Behavior behavior) {
  --depth_;
  enclosing_ = outside.enclosing;
  blur(code, arrived.origins);
  if (behavior == kNext) {
    active_ = outside.active;
    return;
  }
  active_ = arrived.with(outside.active.origins);
  if ((behavior & kBreak) != 0) jumps_.broken.origins |= active_.origins;
  if ((behavior & kContinue) != 0) jumps_.continued.origins |= active_.origins;
  if ((behavior & kReturn) != 0) jumps_.returned.origins |= active_.origins;
}

void Interpreter::blur(Range code, Origins origins) {
  if ((origins & (kInputs | kSubgroups | kUnknown)) == 0) return;
  const Effects& effects = effects_.of(code);
  for (const Value root : effects.assigned) memory_.blur(*pointer(root).variable, origins);
  if ((origins & kUnknown) == 0) return;
  if (effects.has_barrier) log_.barrier();
  if (!effects.accesses.empty()) log_.outcome.lost_accesses = true;
}

void Interpreter::execute(InstId id, const Inst& /*inst*/, const inst::If& first) {
  const Outside outside = enter();
  Mask arrived = kNobody;
  inst::ElseIf arm{first.condition, first.arm_end};
  for (InstId begin = id; begin != first.end;) {
    const Mask condition = word(arm.condition);
    const Mask others = words_.except(active_, condition);
    active_ = words_.both(active_, condition);
    run(between(begin, arm.arm_end));
    arrived = words_.either(arrived, active_);
    active_ = others;
    begin = run(between(arm.arm_end, first.end));  // The next condition, or the last arm.
    if (begin != first.end) arm = program_.code[begin].as<inst::ElseIf>();
  }
  leave(outside, words_.either(arrived, active_), between(id, first.end),
        program_.code[first.end].as<inst::EndIf>().statement);
}

void Interpreter::execute(InstId id, const Inst& /*inst*/, const inst::ShortCircuit& begin) {
  const Outside outside = enter();
  const Mask left = word(begin.left);
  const bool is_and = begin.sign == Builtin::logical_and;
  active_ = is_and ? words_.both(active_, left) : words_.except(active_, left);
  run(between(id, begin.end));
  if (needs_value(begin.end)) {
    // If the right side did not run, the left one decides for all, or it is unknown.
    const Mask right = is_running() ? word(program_.code[begin.end].as<inst::EndShortCircuit>().right) : left;
    define(begin.end, Leaf{(is_and ? words_.both(left, right) : words_.either(left, right)).with(active_.origins)});
  }
  leave(outside, active_, between(id, begin.end), kNext);
}

void Interpreter::execute(InstId id, const Inst& /*inst*/, const inst::Switch& selection) {
  const Outside outside = enter();
  const Word selector = word(selection.selector);
  const auto for_each_case = [&](auto visit) {
    for (InstId at = after(id); at != selection.end; at = program_.code[at].as<inst::Case>().arm_end) {
      visit(at, program_.code[at].as<inst::Case>());
    }
  };
  // Those that a clause selects, where `default` selects `otherwise`.
  const auto selected = [&](const inst::Case& clause, Mask otherwise) {
    Mask mask = kNobody;
    for (const Value value : program_.list(clause.selectors)) {
      effort_.spend(Effort::kInstruction);
      if (value) take_hint(selector, word(value));
      mask = words_.either(mask, value ? words_.equal(selector, word(value)) : otherwise);
    }
    return Operations::as_guard(mask.with(selector.origins), false);
  };

  const Mask entered = active_;
  Mask unmatched = kEverybody;
  for_each_case(
      [&](InstId, const inst::Case& clause) { unmatched = words_.except(unmatched, selected(clause, kNobody)); });
  const Mask outer_broken = std::exchange(jumps_.broken, kNobody);
  for_each_case([&](InstId at, const inst::Case& clause) {
    active_ = words_.both(entered, selected(clause, unmatched));
    run(between(at, clause.arm_end));
    jumps_.broken.origins |= active_.origins;
  });
  leave(outside, std::exchange(jumps_.broken, outer_broken), between(id, selection.end),
        program_.code[selection.end].as<inst::EndSwitch>().statement);
}

void Interpreter::execute(InstId id, const Inst& /*inst*/, const inst::Loop& loop) {
  const Range code = between(id, loop.end);
  const Outside outside = enter();
  const Jumps outer = std::exchange(jumps_, {});
  const uint32_t first_interval = log_.interval();
  const int64_t start = effort_.left();
  const int64_t allowance = (start - reserve_) / 2;  // Half is kept for the code after the loop.

  for (uint32_t passes = 1; is_running(); ++passes) {
    run_pass(id, loop);
    const bool is_counted_by_input = active_.from(kInputs);
    if (is_counted_by_input) blur(code, kParameter);  // How far its counters get is up to the input.
    const int64_t spent = start - effort_.left();
    const bool has_shown_enough = is_counted_by_input && passes >= kPassesOnInputs && spent > kEffortOnInputs;
    if (is_running() && (has_shown_enough || spent > allowance)) give_up();
  }

  const Mask arrived = jumps_.broken.with(active_.origins | jumps_.returned.origins);
  // A host may never give the input that skips all of a loop's barriers.
  if (arrived.from(kInputs) && log_.interval() == first_interval && effects_.of(code).has_barrier) log_.barrier();
  jumps_ = {outer.broken, outer.continued, words_.either(outer.returned, jumps_.returned)};
  leave(outside, arrived, code, program_.code[loop.end].as<inst::EndLoop>().statement);
}

void Interpreter::run_pass(InstId id, const inst::Loop& loop) {
  jumps_.continued = kNobody;
  run(between(id, loop.continuing));
  if (is_running()) try_barrier(loop.continuing);
  blur(between(id, loop.continuing), jumps_.continued.origins);
  active_ = words_.either(active_, jumps_.continued);
  active_.origins = (active_.origins & kUnknown) | jumps_.broken.origins | jumps_.returned.origins;
  run(between(loop.continuing, loop.end));
  const Value break_if = program_.code[loop.end].as<inst::EndLoop>().break_if;
  if (break_if && is_running()) jump(jumps_.broken, word(break_if));
}

void Interpreter::jump(Mask& target, Mask condition) {
  target = words_.either(target, words_.both(active_, condition));
  active_ = words_.except(active_, condition);
}

void Interpreter::execute(InstId /*id*/, const Inst& /*inst*/, const inst::BreakUnless& test) {
  jump(jumps_.broken, words_.except(kEverybody, word(test.condition)));
}

void Interpreter::execute(InstId /*id*/, const Inst& /*inst*/, const inst::Break& /*jump*/) {
  jump(jumps_.broken, kEverybody);
}

void Interpreter::execute(InstId /*id*/, const Inst& /*inst*/, const inst::Continue& /*jump*/) {
  jump(jumps_.continued, kEverybody);
}

void Interpreter::execute(InstId id, const Inst& /*inst*/, const inst::Return& jump) {
  if (jump.value && needs_value(id) && needs_value(call_)) {
    Slot& result = slot(call_);
    memory_.store({.variable = &result.variable, .type = program_.code[call_].type}, active_, leaves(jump.value));
  }
  this->jump(jumps_.returned, kEverybody);
}

void Interpreter::execute(InstId id, const Inst& inst, const inst::Call& call) {
  const Function& callee = program_.functions[call.callee];
  uint32_t next = callee.code.begin;
  for (const Value argument : program_.list(call.arguments)) {
    const InstId parameter{next++};
    effort_.spend(Effort::kLeaf);
    if (!slice_.runs(parameter)) continue;
    if (program_.types[program_.code[parameter].type].kind == TypeKind::pointer) {
      slot(parameter).pointer = pointer(argument);
    } else {
      define(parameter, leaves(argument));
    }
  }
  declare(id, inst.type, Value());
  log_.enter_call(id);
  run_function(callee, id);
  log_.leave_call();
}

void Interpreter::run_function(const Function& function, InstId call) {
  const Outside outside = enter();
  const Jumps outer_jumps = std::exchange(jumps_, {});
  const InstId outer_call = std::exchange(call_, call);
  run(function.code);
  const Mask arrived = words_.either(active_, jumps_.returned);
  if (call != InstId::none) memory_.blur(slot(call).variable, arrived.origins);
  jumps_ = outer_jumps;
  call_ = outer_call;
  leave(outside, arrived, function.code, kNext);
}

}  // namespace wgslc::races
