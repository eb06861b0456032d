#include "spirv/body.hpp"

namespace wgslc {

Ids Body::begin_function(Id id, TypeId result, std::span<const Id> parameter_types) {
  Ids signature(1, module_.type(result));
  signature.append(parameter_types);
  module_.functions.op(Op::OpFunction, signature[0], id, spv::FunctionControlMask::MaskNone,
                       module_.unique(Op::OpTypeFunction, Id::none, signature));
  block_ = module_.new_id();
  Ids parameters;
  for (const Id type : parameter_types) {
    parameters.add(module_.new_id());
    module_.functions.op(Op::OpFunctionParameter, type, parameters.back());
  }
  module_.functions.op(Op::OpLabel, block_);
  return parameters;
}

// Variables must come first in a function, so they are kept apart until its end.
void Body::end_function() {
  module_.check_limit(variable_count_, limits::kLocalVariables, "variables in one function");
  module_.check_size(code.size());
  code.op(Op::OpFunctionEnd);
  module_.functions.append(variables_);
  module_.functions.append(code);
  variables_.clear();
  code.clear();
  variable_count_ = 0;
}

Id Body::variable(TypeId type, Id initializer) {
  const Id pointer = module_.pointer_type(StorageClass::Function, module_.type(type));
  const Id id = module_.new_id();
  variables_.op_with_list(Op::OpVariable, std::span(&initializer, initializer == Id::none ? 0 : 1), pointer, id,
                          StorageClass::Function);
  ++variable_count_;
  return id;
}

Id Body::begin_selection(Id condition, bool when) {
  enter();
  const Id merge = module_.new_id();
  code.op(Op::OpSelectionMerge, merge, spv::SelectionControlMask::MaskNone);
  exit_unless(condition, merge, when);
  return merge;
}

void Body::begin_switch(Id selector, Id merge, Id default_label, std::span<const Id> targets) {
  enter();
  code.op(Op::OpSelectionMerge, merge, spv::SelectionControlMask::MaskNone);
  code.op_with_list(Op::OpSwitch, targets, selector, default_label);
  block_ = Id::none;
}

Id Body::begin_loop(Id merge, Id continuing) {
  enter();
  const Id header = module_.new_id();
  const Id first = module_.new_id();
  branch(header);
  label(header);
  code.op(Op::OpLoopMerge, merge, continuing, spv::LoopControlMask::MaskNone);
  branch(first);
  label(first);
  return header;
}

void Body::exit_unless(Id condition, Id merge, bool when) {
  const Id next = module_.new_id();
  terminate(Op::OpBranchConditional, condition, when ? next : merge, when ? merge : next);
  label(next);
}

}  // namespace wgslc
