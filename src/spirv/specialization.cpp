// Overrides that are left open as specialization constants.
//
// SPIR-V can compute only scalar integer and boolean operations on them as constants. Any other override-expression is
// computed by one function that each entry point calls first, and kept in a private variable; the driver folds it.
#include <algorithm>

#include "spirv/emitter.hpp"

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

void Emitter::specialize_overrides() {
  if (pipeline.override_users().empty()) return;
  open_values_.resize(program.override_code.size());
  for_each_open_instruction(pipeline, [&](OverrideInstId id, const Inst& inst) {
    OpenValue& open = open_values_[id];
    if (const auto* item = inst.if_is<inst::Override>()) {
      const bool follows = item->initializer && known(item->initializer) == ConstantId::none;
      (follows ? open.given : open.constant) = specialization_constant(program.overrides[item->id], follows);
      if (!follows) return;
    }
    if (can_specialize(inst)) {
      body.specializing = true;
      open.constant = compute_open_value(inst, open);
      body.specializing = false;
    } else if (set_up_function_ == Id::none) {
      set_up_function_ = module.new_id();
    }
  });
  for (uint32_t id = 0; id < program.globals.size() && set_up_function_ == Id::none; ++id) {
    if (has_open_initializer(GlobalId{id})) set_up_function_ = module.new_id();
  }
}

Id Emitter::specialization_constant(const Override& item, bool marks_absence) {
  const TypeId type = marks_absence && item.type == kBool ? kU32 : item.type;
  const Scalar scalar = scalar_of(type);
  // With no default at all, 1 is valid wherever it may size something.
  Lane lane = is_float(scalar) ? Lane::of_real(1) : Lane::of_integer(1);
  if (item.initializer && !marks_absence) lane = pipeline.constants().scalar(known(item.initializer));
  const Id type_id = module.type(type);
  const Id id = module.new_id();
  if (type == kBool) {
    module.globals.op(lane.integer() != 0 ? Op::OpSpecConstantTrue : Op::OpSpecConstantFalse, type_id, id);
  } else {
    module.globals.op(Op::OpSpecConstant, type_id, id, marks_absence ? absence_mark(type) : lane.word(scalar));
  }
  module.decorate(id, Decoration::SpecId, item.id);
  module.name(id, item.name);
  return id;
}

bool Emitter::can_specialize(const Inst& inst) const {
  using enum Builtin;
  const auto is_ready = [&](Value operand) {
    return is_integer_or_bool(program.type_of(operand)) &&
           (known(operand) != ConstantId::none || open_values_[operand.override_expression()].constant != Id::none);
  };
  bool ready = is_integer_or_bool(inst.type);
  program.for_each_operand(inst, [&](Value operand) { ready = ready && is_ready(operand); });
  if (!ready) return false;
  const auto* call = inst.if_is<inst::CallBuiltin>();
  if (call == nullptr) return inst.is<inst::Override>() || inst.is<inst::Convert>() || inst.is<inst::Bitcast>();
  constexpr std::array kFunctions{select, min, max, clamp, abs};
  return is_operator(call->builtin) || std::ranges::find(kFunctions, call->builtin) != kFunctions.end();
}

Id Emitter::compute_open_value(const Inst& inst, const OpenValue& open) {
  module.check_size(body.code.size());
  if (!inst.is<inst::Override>()) {
    return inst.visit([&]<class Fields>(const Fields& fields) -> Id {
      if constexpr (HasRole<Fields, Role::operation>) return operation(inst.type, fields);
      unreachable();
    });
  }
  Id bits = open.given;
  if (scalar_of(inst.type) == Scalar::f16) {
    bits = body.construct(numeric_type(Scalar::f16, 2), std::array{bits, module.zero(inst.type)});
  }
  if (is_float(scalar_of(inst.type))) bits = body.op(Op::OpBitcast, kU32, bits);
  const Id absent = body.op(Op::OpIEqual, kBool, bits, module.u32(absence_mark(inst.type)));
  const Id given = inst.type == kBool ? convert(open.given, kU32, kBool) : open.given;
  return body.op(Op::OpSelect, inst.type, absent, value(inst.as<inst::Override>().initializer), given);
}

Id Emitter::open_value(OverrideInstId id) {
  OpenValue& open = open_values_[id];
  if (open.constant != Id::none) return open.constant;
  if (setting_up_) return open.computed;
  const TypeId type = program.override_code[id].type;
  if (open.variable == Id::none) {
    memory.own_privates.add(open.variable = module.variable(StorageClass::Private, module.type(type)));
  }
  return body.op(Op::OpLoad, type, open.variable);
}

bool Emitter::has_open_initializer(GlobalId id) const {
  const Value initializer = program.globals[id].initializer;
  return initializer && known(initializer) == ConstantId::none;
}

void Emitter::set_up_open_values() {
  setting_up_ = true;
  memory.begin_function();
  body.begin_function(set_up_function_, TypeId::none, {});
  for_each_open_instruction(pipeline, [&](OverrideInstId id, const Inst& inst) {
    OpenValue& open = open_values_[id];
    if (open.constant == Id::none) open.computed = compute_open_value(inst, open);
    if (open.variable != Id::none) body.code.op(Op::OpStore, open.variable, open.computed);
  });
  for (uint32_t index = 0; index < program.globals.size(); ++index) {
    const GlobalId id{index};
    if (memory.variable_of(id) == Id::none || !has_open_initializer(id)) continue;
    body.code.op(Op::OpStore, memory.variable_of(id), value(program.globals[id].initializer));
    memory.own_privates.add(memory.variable_of(id));
  }
  body.terminate(Op::OpReturn);
  body.end_function();
}

Size Emitter::size(Value count, std::string_view what, Span place) {
  // Reflection may guess at values that are no sizes at all.
  if (const auto number = pipeline.integer(pipeline.fixed(), count)) return {std::max(*number, 1U)};
  if (open_values_[count.override_expression()].constant == Id::none) {
    Budget budget(diagnostics_, "finding the overrides that sizes depend on");
    diagnostics_.stop(Problem::missing_override, place,
                      format("{} must be a constant in SPIR-V, which can leave only scalar integer arithmetic "
                             "open; give a value to {}",
                             what, pipeline.fixed().unknown_overrides(program, count, budget)));
  }
  body.specializing = true;
  const Id id = unsigned_value(count);
  body.specializing = false;
  return {0, id};
}

}  // namespace wgslc
