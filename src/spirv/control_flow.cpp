// Structured control flow, and the counter that bounds a loop.
#include <algorithm>
#include <utility>

#include "spirv/emitter.hpp"
#include "spirv/stage_interface.hpp"

namespace wgslc {
namespace {

// Each `else if` nests one level deeper in SPIR-V, so a longer chain is cut into runs that follow one another.
constexpr uint32_t kLongestNestedChain = 32;

}  // namespace

void Emitter::control_flow(InstId /*id*/, const inst::If& statement) { begin_arm(value(statement.condition)); }

void Emitter::control_flow(InstId /*id*/, const inst::ElseIf& arm) {
  Blocks& blocks = walker_.innermost();
  outer_arms_.add(blocks);
  ++blocks.chained;
  begin_arm(value(arm.condition));
}

void Emitter::begin_arm(Id condition) {
  Blocks& blocks = walker_.innermost();
  blocks.merge = body.begin_selection(condition);
  blocks.false_target = body.code.size() - 3;  // The branch's last word comes just before the two of the label.
  blocks.reached = true;
}

void Emitter::control_flow(InstId /*id*/, const inst::Else& /*arm*/) {
  Blocks& construct = walker_.innermost();
  construct.reached = body.is_open();
  if (body.is_open()) body.branch(construct.merge);
  const Id label = module.new_id();
  body.code[construct.false_target] = index_of(label);
  body.label(label);
  if (construct.chained + 1 < kLongestNestedChain) return;

  // `more` is false except between these two stores.
  const Id more = body.variable(kBool, module.zero(kBool));
  body.code.op(Op::OpStore, more, module.scalar(kBool, 1));
  merge_arms();
  begin_arm(body.op(Op::OpLoad, kBool, more));
  body.code.op(Op::OpStore, more, module.zero(kBool));
}

// Ends the innermost construct's blocks, and those of its else-if chain.
void Emitter::merge_arms() {
  Blocks& blocks = walker_.innermost();
  for (;;) {
    const bool reached = blocks.reached || body.is_open();
    body.leave(blocks.merge);
    if (!reached) close_dead_block();
    if (blocks.chained == 0) return;
    blocks = outer_arms_.pop();
  }
}

void Emitter::end_branches(Behavior statement) {
  merge_arms();
  go_on_returning();
  if (body.is_open() && (statement & kNext) == 0) close_dead_block();
}

// Ends a merge block of the innermost construct that control cannot reach. A loop's continue construct may not end in
// OpUnreachable, and an optimizer may inline any function into one. So outside an entry point's own top level, the
// block leaves as live code would.
void Emitter::close_dead_block() {
  if (const Blocks* target = walker_.break_target_at(walker_.depth() - 1)) {
    body.branch(target->merge);
  } else if (exit_.merge != Id::none) {
    body.branch(exit_.merge);
  } else if (interface_ != nullptr) {
    body.terminate(Op::OpUnreachable);
  } else {
    return_from_function(function_->result == TypeId::none ? Id::none : module.zero(function_->result));
  }
}

// The function's body becomes the one arm of a switch, and each return a break from it.
void Emitter::begin_single_exit() {
  exit_ = {.merge = module.new_id()};
  if (function_->result != TypeId::none)
    exit_.result = body.variable(function_->result, module.zero(function_->result));
  const Id arm = module.new_id();
  body.begin_switch(module.u32(0), exit_.merge, arm, {});
  body.label(arm);
}

void Emitter::end_single_exit() {
  const SingleExit exit = std::exchange(exit_, {});
  body.leave(exit.merge);
  return_from_function(exit.result == Id::none ? Id::none : body.op(Op::OpLoad, function_->result, exit.result));
}

// SPIR-V can break from only one loop or switch at a time. A flag tells each merge block on the way to break again.
void Emitter::break_towards_exit(uint32_t levels) {
  Blocks* target = walker_.break_target_at(levels);
  if (target == nullptr) return body.branch(exit_.merge);
  if (exit_.returned == Id::none) exit_.returned = body.variable(kBool, module.zero(kBool));
  body.code.op(Op::OpStore, exit_.returned, module.scalar(kBool, 1));
  target->reached = true;
  target->returns = true;
  body.branch(target->merge);
}

// After the innermost construct's merge block.
void Emitter::go_on_returning() {
  if (!walker_.innermost().returns) return;
  body.if_then(body.op(Op::OpLoad, kBool, exit_.returned), [&] { break_towards_exit(walker_.depth() - 1); });
}

void Emitter::control_flow(InstId /*id*/, const inst::EndIf& end) { end_branches(end.statement); }

void Emitter::control_flow(InstId /*id*/, const inst::ShortCircuit& begin) {
  const Id left = value(begin.left);
  walker_.innermost().header = body.block();
  walker_.innermost().merge = body.begin_selection(left, begin.sign == Builtin::logical_and);
}

void Emitter::control_flow(InstId id, const inst::EndShortCircuit& end) {
  const Blocks& blocks = walker_.innermost();
  const Id right = value(end.right);
  const Id after = body.block();
  body.leave(blocks.merge);
  const Id skipped = module.scalar(kBool, end.sign == Builtin::logical_or ? 1 : 0);
  results_[id] = index_of(body.op(Op::OpPhi, kBool, skipped, blocks.header, right, after));
}

void Emitter::control_flow(InstId id, const inst::Switch& statement) {
  const Id selector = value(statement.selector);
  Ids targets;
  Id default_label{};
  for (InstId at{index_of(id) + 1}; at != statement.end; at = code_[at].as<inst::Case>().arm_end) {
    const Id label = module.new_id();
    results_[at] = index_of(label);
    for (const Value literal : program.list(code_[at].as<inst::Case>().selectors)) {
      if (const auto bits = pipeline.integer(pipeline.fixed(), literal)) {
        targets.append(std::array{Id{*bits}, label});
      } else {
        default_label = label;
      }
    }
  }
  const Id compact =
      pipeline.options.mobile ? compact_selector(selector, program.type_of(statement.selector), targets) : selector;
  walker_.innermost().merge = module.new_id();
  body.begin_switch(compact, walker_.innermost().merge, default_label, targets);
}

// Imagination's drivers miscompile a switch whose literals, as u32, are 2^31 apart. Such a switch gets the number of
// the literal that matches in place of its selector. `targets` holds each literal, then its label.
Id Emitter::compact_selector(Id selector, TypeId type, Ids& targets) {
  uint32_t lowest = UINT32_MAX;
  uint32_t highest = 0;
  for (uint32_t at = 0; at < targets.size(); at += 2) {
    lowest = std::min(lowest, index_of(targets[at]));
    highest = std::max(highest, index_of(targets[at]));
  }
  if (targets.empty() || highest - lowest < INT32_MAX) return selector;
  Id compact = module.u32(0);
  for (uint32_t at = 0; at < targets.size(); at += 2) {
    const uint32_t ordinal = at / 2 + 1;
    const Id matches = body.op(Op::OpIEqual, kBool, selector, module.scalar(type, index_of(targets[at])));
    compact = body.op(Op::OpSelect, kU32, matches, module.u32(ordinal), compact);
    targets[at] = Id{ordinal};
  }
  return compact;
}

void Emitter::control_flow(InstId id, const inst::Case& /*arm*/) { body.label(Id{results_[id]}); }

void Emitter::control_flow(InstId /*id*/, const inst::EndSwitch& end) { end_branches(end.statement); }

// A driver may assume that every loop ends, and drop the bounds checks after one that does not. So a loop that cannot
// be proved to end counts down from nearly 2^64.
void Emitter::control_flow(InstId id, const inst::Loop& /*statement*/) {
  constexpr TypeId kCounter = numeric_type(Scalar::u32, 2);
  const bool counts = !proofs.begin_loop(id) && pipeline.options.bound_loops;
  const Id counter = counts ? body.variable(kCounter) : Id::none;
  if (counts) body.code.op(Op::OpStore, counter, module.number(kCounter, UINT32_MAX));
  Blocks& loop = walker_.innermost();
  loop = {.merge = module.new_id(), .continuing = module.new_id(), .reached = counts};
  loop.header = body.begin_loop(loop.merge, loop.continuing);
  if (!counts) return;

  const Id left = body.op(Op::OpLoad, kCounter, counter);
  const Id low = body.extract(kU32, left, 0);
  const Id high = body.extract(kU32, left, 1);
  const Id borrow = convert(body.op(Op::OpIEqual, kBool, low, module.u32(0)), kBool, kU32);
  const Id step = body.construct(kCounter, std::array{module.u32(1), borrow});
  body.code.op(Op::OpStore, counter, body.op(Op::OpISub, kCounter, left, step));
  body.exit_unless(body.op(Op::OpINotEqual, kBool, high, module.u32(0)), loop.merge);
}

void Emitter::control_flow(InstId /*id*/, const inst::Continuing& /*continuing*/) {
  if (body.is_open()) body.branch(walker_.innermost().continuing);
  body.label(walker_.innermost().continuing);
}

void Emitter::control_flow(InstId /*id*/, const inst::EndLoop& end) {
  Blocks& loop = walker_.innermost();
  if (!end.break_if) {
    body.branch(loop.header);
  } else {
    body.terminate(Op::OpBranchConditional, value(end.break_if), loop.merge, loop.header);
    loop.reached = true;
  }
  merge_arms();
  go_on_returning();
  // Only the counter leads here, and no code follows.
  if (body.is_open() && (end.statement & kNext) == 0) {
    if (exit_.merge != Id::none) return break_towards_exit(walker_.depth() - 1);
    return_from_function(function_->result == TypeId::none ? Id::none : module.zero(function_->result));
  }
}

void Emitter::control_flow(InstId /*id*/, const inst::BreakUnless& test) {
  body.exit_unless(value(test.condition), walker_.innermost().merge);
  walker_.innermost().reached = true;
}

void Emitter::control_flow(InstId /*id*/, const inst::Break& /*jump*/) {
  Blocks& target = walker_.break_target();
  target.reached = true;
  body.branch(target.merge);
}

void Emitter::control_flow(InstId /*id*/, const inst::Continue& /*jump*/) {
  body.branch(walker_.innermost_loop().continuing);
}

void Emitter::control_flow(InstId /*id*/, const inst::Return& jump) {
  return_from_function(jump.value ? value(jump.value) : Id::none);
}

void Emitter::control_flow(InstId /*id*/, const inst::Discard& /*discard*/) {
  if (discarded_ != Id::none) {
    body.code.op(Op::OpStore, discarded_, module.scalar(kBool, 1));
  } else {
    module.needs.add(Need::demote);
    body.code.op(Op::OpDemoteToHelperInvocation);
  }
}

void Emitter::return_from_function(Id result) {
  if (exit_.merge != Id::none) {
    if (result != Id::none) body.code.op(Op::OpStore, exit_.result, result);
    return break_towards_exit(walker_.depth());
  }
  if (interface_ != nullptr) {
    if (result != Id::none) interface_->store_outputs(result);
    if (discarded_ != Id::none && function_->discards) {
      body.if_then(body.op(Op::OpLoad, kBool, discarded_), [&] { body.terminate(Op::OpKill); });
    }
  }
  if (result == Id::none || interface_ != nullptr) {
    body.terminate(Op::OpReturn);
  } else {
    body.terminate(Op::OpReturnValue, result);
  }
}

}  // namespace wgslc
