// Checked code has the same structure as SPIR-V, so each instruction of control flow begins or ends blocks as it comes.
// Values pass through variables, and only `&&` and `||` need a phi.
#include "spirv/control_flow.hpp"

#include <algorithm>

#include "ir/structure.hpp"
#include "spirv/loop_guards.hpp"

namespace wgslc {
namespace {

// Each `else if` nests one level deeper in SPIR-V, so a longer chain is cut into runs that follow one another.
constexpr uint32_t kLongestNestedChain = 32;

}  // namespace

void ControlFlow::emit(InstId /*id*/, const inst::If& statement) { begin_arm(operands_.value(statement.condition)); }

void ControlFlow::emit(InstId /*id*/, const inst::ElseIf& arm) {
  Blocks& blocks = walker_.innermost();
  outer_arms_.add(blocks);
  ++blocks.chained;
  begin_arm(operands_.value(arm.condition));
}

void ControlFlow::begin_arm(Id condition) {
  Blocks& blocks = walker_.innermost();
  blocks.merge = body_.begin_selection(condition);
  blocks.false_target = body_.code.size() - 3;  // The branch's last word comes just before the two of the label.
  blocks.reached = true;
}

void ControlFlow::emit(InstId /*id*/, const inst::Else& /*arm*/) {
  Blocks& construct = walker_.innermost();
  construct.reached = body_.in_block();
  if (body_.in_block()) body_.branch(construct.merge);
  const Id label = module_.new_id();
  body_.code[construct.false_target] = index_of(label);
  body_.label(label);
  if (construct.chained + 1 < kLongestNestedChain) return;

  // `more` is false except between these two stores.
  const Id more = body_.variable(kBool, module_.zero(kBool));
  body_.code.op(Op::OpStore, more, module_.boolean(true));
  merge_arms();
  begin_arm(body_.op(Op::OpLoad, kBool, more));
  body_.code.op(Op::OpStore, more, module_.zero(kBool));
}

// Ends the innermost construct's blocks, and those of its else-if chain.
void ControlFlow::merge_arms() {
  Blocks& blocks = walker_.innermost();
  for (;;) {
    const bool reached = blocks.reached || body_.in_block();
    body_.leave(blocks.merge);
    if (!reached) close_dead_block();
    if (blocks.chained == 0) return;
    blocks = outer_arms_.pop();
  }
}

void ControlFlow::end_branches(Behavior statement) {
  merge_arms();
  go_on_returning();
  if (body_.in_block() && (statement & kNext) == 0) close_dead_block();
}

// Ends a merge block of the innermost construct that control cannot reach. A loop's continue construct may not end in
// OpUnreachable, and an optimizer may inline any function into one. So outside an entry point's own top level, the
// block leaves as live code would.
void ControlFlow::close_dead_block() {
  if (const Blocks* target = walker_.break_target_at(walker_.depth() - 1)) {
    body_.branch(target->merge);
  } else if (exit_.single) {
    body_.branch(single_exit_.merge);
  } else if (exit_.interface != nullptr) {
    body_.terminate(Op::OpUnreachable);
  } else {
    return_zero();
  }
}

void ControlFlow::emit(InstId /*id*/, const inst::EndIf& end) { end_branches(end.statement); }

void ControlFlow::emit(InstId /*id*/, const inst::ShortCircuit& begin) {
  if (live_.truth(begin.left).has_value()) return;
  const Id left = operands_.value(begin.left);
  walker_.innermost().header = body_.block();
  walker_.innermost().merge = body_.begin_selection(left, begin.sign == Builtin::logical_and);
}

void ControlFlow::emit(InstId id, const inst::EndShortCircuit& end) {
  if (const std::optional<bool> left = live_.truth(end.left)) {
    const bool skips_right = *left == (end.sign == Builtin::logical_or);
    return operands_.set(id, operands_.value(skips_right ? end.left : end.right));
  }
  const Blocks& blocks = walker_.innermost();
  const Id right = operands_.value(end.right);
  const Id after = body_.block();
  body_.leave(blocks.merge);
  const Id skipped = module_.boolean(end.sign == Builtin::logical_or);
  operands_.set(id, body_.op(Op::OpPhi, kBool, skipped, blocks.header, right, after));
}

void ControlFlow::emit(InstId id, const inst::Switch& statement) {
  const Id selector = operands_.value(statement.selector);
  Ids targets;
  Id default_label{};
  for (InstId at = after(id); at != statement.end; at = program_.code[at].as<inst::Case>().arm_end) {
    if (!live_.contains(at)) continue;
    const Id label = module_.new_id();
    operands_.set(at, label);
    if (default_label == Id::none) default_label = label;  // It may be the only case that is left.
    for (const Value item : program_.list(program_.code[at].as<inst::Case>().selectors)) {
      if (const auto bits = context_.pipeline.integer(context_.pipeline.fixed(), item)) {
        targets.append(std::array{literal(*bits), label});
      } else {
        default_label = label;
      }
    }
  }
  const Id compact = context_.pipeline.options.mobile
                         ? compact_selector(selector, program_.type_of(statement.selector), targets)
                         : selector;
  walker_.innermost().merge = module_.new_id();
  body_.begin_switch(compact, walker_.innermost().merge, default_label, targets);
}

// Imagination's drivers miscompile a switch whose literals, as u32, are 2^31 apart. Such a switch gets the number of
// the literal that matches in place of its selector. `targets` holds each literal, then its label.
Id ControlFlow::compact_selector(Id selector, TypeId type, Ids& targets) {
  uint32_t lowest = UINT32_MAX;
  uint32_t highest = 0;
  for (uint32_t at = 0; at < targets.size(); at += 2) {
    lowest = std::min(lowest, index_of(targets[at]));
    highest = std::max(highest, index_of(targets[at]));
  }
  if (targets.empty() || highest - lowest < INT32_MAX) return selector;
  Id compact = module_.u32(0);
  for (uint32_t at = 0; at < targets.size(); at += 2) {
    const uint32_t ordinal = at / 2 + 1;
    const Id matches = body_.op(Op::OpIEqual, kBool, selector, module_.scalar(type, index_of(targets[at])));
    compact = body_.op(Op::OpSelect, kU32, matches, module_.u32(ordinal), compact);
    targets[at] = literal(ordinal);
  }
  return compact;
}

void ControlFlow::emit(InstId id, const inst::Case& /*arm*/) {
  // The arm before this has lost a `Break` that control never comes to.
  if (body_.in_block()) emit(id, inst::Break{});
  body_.label(operands_.value(id));
}

void ControlFlow::emit(InstId /*id*/, const inst::EndSwitch& end) { end_branches(end.statement); }

void ControlFlow::emit(InstId /*id*/, const inst::Loop& /*statement*/) {
  using Kind = LoopGuard::Kind;
  const LoopGuard guard = context_.pipeline.options.bound_loops ? operands_.loop_guard() : LoopGuard{Kind::none};
  const bool skips = guard.kind == Kind::skip_if_it_wraps;
  const Id wraps = skips || guard.kind == Kind::count_if_it_wraps ? emit_wrap_test(context_, guard) : Id::none;
  const Id skip = skips ? body_.begin_selection(wraps, false) : Id::none;
  const Id counter = skips || guard.kind == Kind::none ? Id::none : begin_loop_counter(context_);
  Blocks& loop = walker_.innermost();
  loop = {.merge = module_.new_id(), .continuing = module_.new_id(), .skip = skip, .reached = counter != Id::none};
  loop.header = body_.begin_loop(loop.merge, loop.continuing);
  const auto count = [&] { count_loop_pass(context_, counter, loop.merge); };
  if (guard.kind == Kind::count) count();
  if (guard.kind == Kind::count_if_it_wraps) body_.if_then(wraps, count);
}

void ControlFlow::emit(InstId /*id*/, const inst::Continuing& /*continuing*/) {
  if (body_.in_block()) body_.branch(walker_.innermost().continuing);
  body_.label(walker_.innermost().continuing);
}

void ControlFlow::emit(InstId /*id*/, const inst::EndLoop& end) {
  Blocks& loop = walker_.innermost();
  if (!end.break_if || !live_.contains(end.break_if)) {
    body_.branch(loop.header);
  } else {
    body_.terminate(Op::OpBranchConditional, operands_.value(end.break_if), loop.merge, loop.header);
    loop.reached = true;
  }
  // The code that follows stays, even if every `break` has been left out.
  loop.reached |= (end.statement & kNext) != 0;
  merge_arms();
  go_on_returning();
  if (loop.skip != Id::none) body_.leave(loop.skip);
  // Only the guard leads here, and no code follows.
  if (body_.in_block() && (end.statement & kNext) == 0) {
    exit_.single ? break_towards_exit(walker_.depth() - 1) : return_zero();
  }
}

void ControlFlow::emit(InstId /*id*/, const inst::BreakUnless& test) {
  body_.exit_unless(operands_.value(test.condition), walker_.innermost().merge);
  walker_.innermost().reached = true;
}

void ControlFlow::emit(InstId /*id*/, const inst::Break& /*jump*/) {
  Blocks& target = walker_.break_target();
  target.reached = true;
  body_.branch(target.merge);
}

void ControlFlow::emit(InstId /*id*/, const inst::Continue& /*jump*/) {
  body_.branch(walker_.innermost_loop().continuing);
}

}  // namespace wgslc
