// SPIR-V can compute only scalar integer and boolean operations on them as constants. Any other override-expression is
// computed by one function that each entry point calls first, and kept in a private variable; the driver folds it.
#include "spirv/specialization.hpp"

#include <algorithm>

#include "spirv/operations.hpp"

namespace wgslc {
namespace {

// An override whose initializer depends on open overrides has no constant default. Its specialization constant starts
// with these bits instead, which say that it follows its initializer. As floats they are NaNs.
uint32_t absence_mark(TypeId type) { return scalar_of(type) == Scalar::f16 ? 0x7e57 : 0x7fca5e57; }

bool is_integer_or_bool(TypeId type) { return type == kBool || type == kI32 || type == kU32; }

template <class Visit>
void for_each_open_instruction(const Pipeline& pipeline, Visit visit) {
  for (const DeclarationId user : pipeline.override_users()) {
    const Declaration& declaration = pipeline.program.declarations[user];
    const bool is_fixed =
        declaration.kind == Declaration::Kind::override_ &&
        pipeline.fixed()[pipeline.program.overrides[OverrideId{declaration.index}].value] != ConstantId::none;
    for (uint32_t at = declaration.override_code.begin; !is_fixed && at < declaration.override_code.end; ++at) {
      const Inst& inst = pipeline.program.override_code[OverrideInstId{at}];
      const bool gives_value = role_of(inst.opcode()) == Role::operation || inst.is<inst::Override>();
      if (gives_value && pipeline.fixed()[OverrideInstId{at}] == ConstantId::none) {
        visit(OverrideInstId{at}, inst);
      }
    }
  }
}

}  // namespace

Specialization::Specialization(const EmitContext& context, OpenValues& open_values)
    : context_(context), open_values_(open_values) {
  if (!pipeline_.options.spec_constants || pipeline_.override_users().empty()) return;
  for_each_open_instruction(pipeline_, [&](OverrideInstId id, const Inst& inst) { declare(id, inst); });
  for (uint32_t index = 0; index < program_.globals.size() && set_up_function_ == Id::none; ++index) {
    if (pipeline_.has_open_initializer(GlobalId{index})) set_up_function_ = module_.new_id();
  }
}

void Specialization::declare(OverrideInstId id, const Inst& inst) {
  OpenValue& open = open_values_[id];
  if (const auto* item = inst.if_is<inst::Override>()) {
    const bool follows = item->initializer && operands_.known(item->initializer) == ConstantId::none;
    const Id constant = spec_constant(program_.overrides[item->id], follows);
    if (!follows) {
      open.constant = constant;
      return;
    }
    open.given = constant;
  }
  if (can_be_constant(inst)) {
    Body constants = Body::for_constants(module_);
    open.constant =
        compute({pipeline_, program_, module_, constants, context_.memory, operands_, context_.guard}, inst, open);
  } else if (set_up_function_ == Id::none) {
    set_up_function_ = module_.new_id();
  }
}

Id Specialization::spec_constant(const Override& item, bool marks_absence) {
  const TypeId type = marks_absence && item.type == kBool ? kU32 : item.type;
  const Scalar scalar = scalar_of(type);
  // With no default at all, 1 is valid wherever it may size something.
  Lane lane = is_float(scalar) ? Lane::of_real(1) : Lane::of_integer(1);
  if (item.initializer && !marks_absence) lane = pipeline_.constants().scalar(operands_.known(item.initializer));
  const Id type_id = module_.type(type);
  const Id id = module_.new_id();
  if (type == kBool) {
    module_.globals.op(lane.integer() != 0 ? Op::OpSpecConstantTrue : Op::OpSpecConstantFalse, type_id, id);
  } else {
    module_.globals.op(Op::OpSpecConstant, type_id, id, marks_absence ? absence_mark(type) : lane.word(scalar));
  }
  module_.decorate(id, Decoration::SpecId, item.id);
  module_.name(id, item.name);
  return id;
}

bool Specialization::can_be_constant(const Inst& inst) const {
  using enum Builtin;
  const auto is_ready = [&](Value operand) {
    return is_integer_or_bool(program_.type_of(operand)) &&
           (operands_.known(operand) != ConstantId::none ||
            open_values_[operand.override_expression()].constant != Id::none);
  };
  bool ready = is_integer_or_bool(inst.type);
  program_.for_each_operand(inst, [&](Value operand) { ready = ready && is_ready(operand); });
  if (!ready) return false;
  const auto* call = inst.if_is<inst::CallBuiltin>();
  if (call == nullptr) return inst.is<inst::Override>() || inst.is<inst::Convert>() || inst.is<inst::Bitcast>();
  constexpr std::array kFunctions{select, min, max, clamp, abs};
  return is_operator(call->builtin) || std::ranges::find(kFunctions, call->builtin) != kFunctions.end();
}

Id Specialization::compute(const EmitContext& context, const Inst& inst, const OpenValue& open) {
  Body& body = context.body;
  module_.check_size(body.code.size());
  if (!inst.is<inst::Override>()) {
    return inst.visit([&]<class Fields>(const Fields& fields) -> Id {
      if constexpr (HasRole<Fields, Role::operation>) return emit_operation(context, inst.type, fields);
      unreachable();
    });
  }
  Id bits = open.given;
  if (scalar_of(inst.type) == Scalar::f16) {
    bits = body.construct(numeric_type(Scalar::f16, 2), std::array{bits, module_.zero(inst.type)});
  }
  if (is_float(scalar_of(inst.type))) bits = body.op(Op::OpBitcast, kU32, bits);
  const Id absent = body.op(Op::OpIEqual, kBool, bits, module_.u32(absence_mark(inst.type)));
  const Id given = inst.type == kBool ? body.convert(open.given, kU32, kBool) : open.given;
  return body.op(Op::OpSelect, inst.type, absent, operands_.value(inst.as<inst::Override>().initializer), given);
}

void Specialization::call_set_up_function() {
  if (set_up_function_ != Id::none) context_.body.op(Op::OpFunctionCall, TypeId::none, set_up_function_);
}

void Specialization::write_set_up_function() {
  if (set_up_function_ == Id::none) return;
  Body& body = context_.body;
  context_.memory.begin_function(false);
  body.begin_function(set_up_function_, TypeId::none, {});
  for_each_open_instruction(pipeline_, [&](OverrideInstId id, const Inst& inst) {
    OpenValue& open = open_values_[id];
    if (open.constant == Id::none) open.computed = compute(context_, inst, open);
    if (open.variable != Id::none) body.code.op(Op::OpStore, open.variable, open.computed);
  });
  for (uint32_t index = 0; index < program_.globals.size(); ++index) {
    const GlobalId id{index};
    const Id variable = context_.memory.variable_of(id);
    if (variable == Id::none || !pipeline_.has_open_initializer(id)) continue;
    body.code.op(Op::OpStore, variable, operands_.value(program_.globals[id].initializer));
    module_.common_variables.add(variable);
  }
  body.terminate(Op::OpReturn);
  body.end_function();
}

}  // namespace wgslc
