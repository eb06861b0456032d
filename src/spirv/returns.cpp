// The ways out of a function. Most returns are one instruction. In a function that needs a single exit, the body is the
// one arm of a switch, and a return stores its value and breaks. SPIR-V can break from only one loop or switch at a
// time, so a flag tells each merge block on the way to break again.
#include "spirv/control_flow.hpp"
#include "spirv/stage_interface.hpp"

namespace wgslc {

void ControlFlow::emit(InstId /*id*/, const inst::Return& jump) {
  const Id result = jump.value ? operands_.value(jump.value) : Id::none;
  if (!exit_.single) return return_value(result);
  if (result != Id::none) body_.code.op(Op::OpStore, single_exit_.result, result);
  break_towards_exit(walker_.depth());
}

void ControlFlow::emit(InstId /*id*/, const inst::Discard& /*discard*/) { discards_.discard(); }

void ControlFlow::return_value(Id result) {
  if (exit_.interface != nullptr) {
    if (result != Id::none) exit_.interface->store_outputs(result);
    discards_.kill_if_discarded(function_);
    body_.terminate(Op::OpReturn);
  } else if (result == Id::none) {
    body_.terminate(Op::OpReturn);
  } else {
    body_.terminate(Op::OpReturnValue, result);
  }
}

void ControlFlow::return_zero() {
  return_value(function_.result == TypeId::none ? Id::none : module_.zero(function_.result));
}

void ControlFlow::begin_single_exit() {
  single_exit_.merge = module_.new_id();
  if (function_.result != TypeId::none)
    single_exit_.result = body_.variable(function_.result, module_.zero(function_.result));
  const Id arm = module_.new_id();
  body_.begin_switch(module_.u32(0), single_exit_.merge, arm, {});
  body_.label(arm);
}

void ControlFlow::end_single_exit() {
  body_.leave(single_exit_.merge);
  return_value(function_.result == TypeId::none ? Id::none
                                                : body_.op(Op::OpLoad, function_.result, single_exit_.result));
}

// From inside the outermost `levels` constructs.
void ControlFlow::break_towards_exit(uint32_t levels) {
  Blocks* target = walker_.break_target_at(levels);
  if (target == nullptr) return body_.branch(single_exit_.merge);
  if (single_exit_.returned == Id::none) single_exit_.returned = body_.variable(kBool, module_.zero(kBool));
  body_.code.op(Op::OpStore, single_exit_.returned, module_.boolean(true));
  target->reached = true;
  target->returns = true;
  body_.branch(target->merge);
}

// In the innermost construct's merge block.
void ControlFlow::go_on_returning() {
  if (!walker_.innermost().returns) return;
  const Id returned = body_.op(Op::OpLoad, kBool, single_exit_.returned);
  body_.if_then(returned, [&] { break_towards_exit(walker_.depth() - 1); });
}

}  // namespace wgslc
