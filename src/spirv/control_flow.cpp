// Checked code has the same structure as SPIR-V, so each instruction of control flow begins or ends blocks as it comes.
// Values pass through variables, and only `&&` and `||` need a phi.
#include "spirv/control_flow.hpp"

#include <algorithm>

namespace wgslc {
namespace {

// Each `else if` nests one level deeper in SPIR-V, so a longer chain is cut into runs that follow one another.
constexpr uint32_t kLongestNestedChain = 32;

constexpr TypeId kCounter = numeric_type(Scalar::u32, 2);  // The low half, then the high one.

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
  const Id left = operands_.value(begin.left);
  walker_.innermost().header = body_.block();
  walker_.innermost().merge = body_.begin_selection(left, begin.sign == Builtin::logical_and);
}

void ControlFlow::emit(InstId id, const inst::EndShortCircuit& end) {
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
  for (InstId at{index_of(id) + 1}; at != statement.end; at = program_.code[at].as<inst::Case>().arm_end) {
    const Id label = module_.new_id();
    operands_.set(at, label);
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

void ControlFlow::emit(InstId id, const inst::Case& /*arm*/) { body_.label(operands_.value(id)); }

void ControlFlow::emit(InstId /*id*/, const inst::EndSwitch& end) { end_branches(end.statement); }

// A driver may assume that every loop ends, and drop the bounds checks after one that does not. So a loop that cannot
// be proved to end counts down from nearly 2^64.
void ControlFlow::emit(InstId id, const inst::Loop& /*statement*/) {
  const bool counts = !operands_.must_end(id) && context_.pipeline.options.bound_loops;
  const Id counter = counts ? body_.variable(kCounter) : Id::none;
  if (counts) body_.code.op(Op::OpStore, counter, module_.filled(kCounter, UINT32_MAX));
  Blocks& loop = walker_.innermost();
  loop = {.merge = module_.new_id(), .continuing = module_.new_id(), .reached = counts};
  loop.header = body_.begin_loop(loop.merge, loop.continuing);
  if (counts) count_pass(counter, loop.merge);
}

void ControlFlow::count_pass(Id counter, Id merge) {
  const Id left = body_.op(Op::OpLoad, kCounter, counter);
  const Id low = body_.extract(kU32, left, 0);
  const Id high = body_.extract(kU32, left, 1);
  const Id borrow = body_.convert(body_.op(Op::OpIEqual, kBool, low, module_.u32(0)), kBool, kU32);
  const Id step = body_.construct(kCounter, std::array{module_.u32(1), borrow});
  body_.code.op(Op::OpStore, counter, body_.op(Op::OpISub, kCounter, left, step));
  body_.exit_unless(body_.op(Op::OpINotEqual, kBool, high, module_.u32(0)), merge);
}

void ControlFlow::emit(InstId /*id*/, const inst::Continuing& /*continuing*/) {
  if (body_.in_block()) body_.branch(walker_.innermost().continuing);
  body_.label(walker_.innermost().continuing);
}

void ControlFlow::emit(InstId /*id*/, const inst::EndLoop& end) {
  Blocks& loop = walker_.innermost();
  if (!end.break_if) {
    body_.branch(loop.header);
  } else {
    body_.terminate(Op::OpBranchConditional, operands_.value(end.break_if), loop.merge, loop.header);
    loop.reached = true;
  }
  merge_arms();
  go_on_returning();
  // Only the counter leads here, and no code follows.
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
