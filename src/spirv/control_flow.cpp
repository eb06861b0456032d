// Structured control flow, and the counter that bounds a loop.
#include "spirv/emitter.hpp"
#include "spirv/stage_interface.hpp"

namespace wgslc {
namespace {

// Each `else if` nests one level deeper in SPIR-V, so a longer chain is cut into runs that follow one another.
constexpr uint32_t kLongestNestedChain = 32;

}  // namespace

Id Emitter::control_flow(InstId id, const Inst& inst) {
  switch (inst.op) {
    case Opcode::if_: begin_if(value(code_.operand(inst)), false, 1); break;
    case Opcode::else_if: begin_if(value(code_.operand(inst)), true, constructs_.back().arms + 1); break;
    case Opcode::else_: begin_else(); break;
    case Opcode::end_if:
    case Opcode::end_switch:
      end_construct();
      if (body.is_open() && (inst.number & kNext) == 0) body.terminate(Op::OpUnreachable);
      break;
    case Opcode::short_circuit: {
      const Id left = value(code_.operand(inst));
      const Id before = body.block();
      constructs_.add(
          {.op = inst.op, .merge = body.begin_selection(left, inst.builtin == Builtin::logical_and), .header = before});
      break;
    }
    case Opcode::end_short_circuit: {
      const Construct construct = constructs_.pop();
      const Id right = value(code_.operand(inst, 1));
      const Id after = body.block();
      body.leave(construct.merge);
      return body.op(Op::OpPhi, kBool, module.scalar(kBool, inst.builtin == Builtin::logical_or ? 1 : 0),
                     construct.header, right, after);
    }
    case Opcode::switch_: begin_switch(id, inst); break;
    case Opcode::case_: body.label(Id{results_[id]}); break;
    case Opcode::loop: begin_loop(id); break;
    case Opcode::continuing:
      if (body.is_open()) body.branch(constructs_.back().continuing);
      body.label(constructs_.back().continuing);
      break;
    case Opcode::end_loop: end_loop(inst); break;
    case Opcode::break_unless:
      body.exit_unless(value(code_.operand(inst)), constructs_.back().merge);
      constructs_.back().reached = true;
      break;
    case Opcode::return_: return_from_function(inst.operands.empty() ? Id::none : value(code_.operand(inst))); break;
    case Opcode::discard:
      if (discarded_ != Id::none) {
        body.code.op(Op::OpStore, discarded_, module.scalar(kBool, 1));
      } else {
        module.needs.add(Need::demote);
        body.code.op(Op::OpDemoteToHelperInvocation);
      }
      break;
    default: jump(inst.op == Opcode::break_);
  }
  return Id::none;
}

void Emitter::begin_if(Id condition, bool chained, uint32_t arms) {
  const Id merge = body.begin_selection(condition);
  // The branch's last word comes just before the two of the label.
  constructs_.add({.op = Opcode::if_,
                   .merge = merge,
                   .false_target = body.code.size() - 3,
                   .arms = arms,
                   .chained = chained,
                   .reached = true});
}

void Emitter::begin_else() {
  Construct& construct = constructs_.back();
  construct.reached = body.is_open();
  if (body.is_open()) body.branch(construct.merge);
  const Id label = module.new_id();
  body.code[construct.false_target] = index_of(label);
  body.label(label);
  if (construct.arms < kLongestNestedChain) return;

  // `more` is false except between these two stores.
  const Id more = body.variable(kBool, module.zero(kBool));
  body.code.op(Op::OpStore, more, module.scalar(kBool, 1));
  end_construct();
  begin_if(body.op(Op::OpLoad, kBool, more), false, 1);
  body.code.op(Op::OpStore, more, module.zero(kBool));
}

// With those of its else-if chain.
void Emitter::end_construct() {
  for (bool more = true; more;) {
    const Construct construct = constructs_.pop();
    const bool reached = construct.reached || body.is_open();
    body.leave(construct.merge);
    if (!reached) body.terminate(Op::OpUnreachable);
    more = construct.chained;
  }
}

void Emitter::begin_switch(InstId id, const Inst& inst) {
  const Id selector = value(code_.operand(inst));
  Ids targets;
  Id default_label{};
  for (InstId at{index_of(id) + 1}; code_[at].op == Opcode::case_; at = InstId{code_[at].number}) {
    const Id label = module.new_id();
    results_[at] = index_of(label);
    for (const Value literal : code_.operands(code_[at])) {
      if (const auto bits = pipeline.integer(pipeline.fixed(), literal)) {
        targets.append(std::array{Id{*bits}, label});
      } else {
        default_label = label;
      }
    }
  }
  body.enter();
  constructs_.add({.op = Opcode::switch_, .merge = module.new_id()});
  body.code.op(Op::OpSelectionMerge, constructs_.back().merge, spv::SelectionControlMask::MaskNone);
  body.code.op_with_list(Op::OpSwitch, targets, selector, default_label);
  body.close_block();
}

// A driver may assume that every loop ends, and drop the bounds checks after one that does not. So a loop that cannot
// be proved to end counts down from nearly 2^64.
void Emitter::begin_loop(InstId id) {
  constexpr TypeId kCounter = numeric_type(Scalar::u32, 2);
  const bool counts = !proofs.begin_loop(id) && pipeline.options.bound_loops;
  const Id counter = counts ? body.variable(kCounter) : Id::none;
  if (counts) body.code.op(Op::OpStore, counter, module.number(kCounter, UINT32_MAX));
  Construct loop{.op = Opcode::loop, .merge = module.new_id(), .continuing = module.new_id(), .reached = counts};
  loop.header = body.begin_loop(loop.merge, loop.continuing);
  constructs_.add(loop);
  if (!counts) return;

  const Id left = body.op(Op::OpLoad, kCounter, counter);
  const Id low = body.extract(kU32, left, 0);
  const Id high = body.extract(kU32, left, 1);
  const Id borrow = convert(body.op(Op::OpIEqual, kBool, low, module.u32(0)), kBool, kU32);
  const Id step = body.construct(kCounter, std::array{module.u32(1), borrow});
  body.code.op(Op::OpStore, counter, body.op(Op::OpISub, kCounter, left, step));
  body.exit_unless(body.op(Op::OpINotEqual, kBool, high, module.u32(0)), loop.merge);
}

void Emitter::end_loop(const Inst& inst) {
  Construct& loop = constructs_.back();
  if (inst.operands.empty()) {
    body.branch(loop.header);
  } else {
    body.terminate(Op::OpBranchConditional, value(code_.operand(inst)), loop.merge, loop.header);
    loop.reached = true;
  }
  end_construct();
  // Only the counter leads here, and no code follows.
  if (body.is_open() && (inst.number & kNext) == 0) {
    return_from_function(function_->result == TypeId::none ? Id::none : module.zero(function_->result));
  }
}

void Emitter::jump(bool breaks) {
  Construct* target = &constructs_.back();
  while (target->op != Opcode::loop && !(breaks && target->op == Opcode::switch_)) --target;
  target->reached = target->reached || breaks;
  body.branch(breaks ? target->merge : target->continuing);
}

void Emitter::return_from_function(Id result) {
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
