// Setting up a trial, and the instructions that compute values.
#include "races/interpreter.hpp"

#include <algorithm>

namespace wgslc::races {

Interpreter::Interpreter(const Subject& subject, const Pipeline::Entry& entry, Workgroup workgroup, Effort& effort)
    : pipeline_(subject.pipeline),
      slice_(subject.slice),
      shapes_(subject.shapes),
      entry_(entry),
      workgroup_(workgroup),
      effort_(effort),
      slots_(slice_.slot_count()) {
  effort_.spend(std::ssize(slots_) * Effort::kInstruction);
}

Outcome Interpreter::run(const Trial& trial, std::span<const InstId> barriers, int64_t allowance) {
  trial_ = log_.outcome.trial = trial;
  barriers_ = barriers;
  reserve_ = std::max<int64_t>(effort_.left() - allowance, 0);
  active_ = kEverybody;
  unsettled_.clear();

  for (const GlobalId id : pipeline_.globals(entry_)) {
    const Global& global = program_.globals[id];
    slot(id).variable.space = global.space;
    slot(id).variable.global = id;
    declare(id, global.type, global.initializer);
    if (effort_.left() < reserve_) return {.trial = trial, .ran_out = true};
  }
  const Function& function = pipeline_.function(entry_);
  uint32_t next = function.code.begin;
  for (const Parameter& parameter : program_.parameters_of(function)) {
    const InstId id{next++};
    if (!needs_value(id)) continue;
    std::vector<Leaf> value;
    program_.for_each_io(parameter,
                         [&](const StageValue& input) { value.push_back(built_in_input(input.io.builtin)); });
    define(id, value);
  }
  run_function(function, InstId::none);
  return log_.finish();
}

// The trial's workgroup is the last of a row in x. The first one is in every dispatch, so its id is no input.
Leaf Interpreter::built_in_input(BuiltinValue builtin) {
  const uint32_t width = workgroup_.size[0];
  const uint32_t height = workgroup_.size[1];
  const uint32_t subgroup = workgroup_.subgroup_size;
  const uint32_t groups = trial_.group + 1;
  const Origins of_group = trial_.group == 0 ? kGroup : kGroup | kParameter;
  const auto ids = [&](Origins origins, uint32_t first_x) {
    return Leaf{words_.build(origins, [&](uint32_t lane) { return first_x + lane % width; }),
                words_.build(origins, [&](uint32_t lane) { return lane / width % height; }),
                words_.build(origins, [&](uint32_t lane) { return lane / width / height; })};
  };
  const auto each = [&](Origins origins, auto bits_of) { return Leaf{words_.build(origins, bits_of)}; };
  const auto shared = [](Origins origins, uint32_t x, uint32_t rest) {
    return Leaf{Word{x}.with(origins), Word{rest}.with(origins), Word{rest}.with(origins)};
  };
  const auto in_dispatch = [&](uint32_t lane) { return (lane / width * groups + trial_.group) * width + lane % width; };

  using enum BuiltinValue;
  Leaf value = kUnknownLeaf;
  switch (builtin) {
    case local_invocation_id: value = ids(0, 0); break;
    case local_invocation_index: value = each(0, std::identity()); break;
    case global_invocation_id: value = ids(of_group, trial_.group * width); break;
    case global_invocation_index: value = each(of_group, in_dispatch); break;
    case workgroup_id:
    case workgroup_index: value = shared(of_group, trial_.group, 0); break;
    case num_workgroups: value = shared(kParameter, groups, 1); break;
    case subgroup_size: value = shared(kSubgroups, subgroup, 0); break;
    case num_subgroups: value = shared(kSubgroups, (words_.invocations() - 1) / subgroup + 1, 0); break;
    case subgroup_id: value = each(kSubgroups, [&](uint32_t lane) { return lane / subgroup; }); break;
    case subgroup_invocation_id: value = each(kSubgroups, [&](uint32_t lane) { return lane % subgroup; }); break;
    default: break;  // Those of other stages.
  }
  log_.outcome.reads_inputs |= value[0].from(kGroup | kParameter);
  return value;
}

// Of a scalar or vector.
Leaf Interpreter::leaf(Value value) { return leaves(value)[0]; }

// Those of a constant last until the next call.
std::span<const Leaf> Interpreter::leaves(Value value) {
  if (value.is_instruction()) return slot(value).variable.leaves;
  constant_.clear();
  flatten(pipeline_.defaults()[value], program_.type_of(value), constant_);
  return constant_;
}

// `constant` is none for an override that has no value.
void Interpreter::flatten(ConstantId constant, TypeId type, std::vector<Leaf>& out) {
  const Constants& constants = pipeline_.constants();
  if (constant == ConstantId::none || constants.is_zero_form(constant)) {
    out.resize(out.size() + shapes_.leaves(type), constant == ConstantId::none ? kUnknownLeaf : Leaf{});
  } else if (is_numeric(type)) {
    const Lane* lane = constants.lanes(constant).data();
    for (uint32_t column = 0; column < columns_of(type); ++column) {
      Leaf& leaf = out.emplace_back();
      for (uint32_t row = 0; row < rows_of(type); ++row) leaf[row].bits = (lane++)->word(scalar_of(type));
    }
  } else {
    for (uint32_t part = 0; part < shapes_.count(type); ++part) {
      flatten(constants.stored_part(constant, part), program_.types.part(type, part), out);
    }
  }
}

void Interpreter::define(InstId id, std::span<const Leaf> value) {
  effort_.spend(std::ssize(value) * Effort::kLeaf);
  slot(id).variable.leaves.assign(value.begin(), value.end());
}

void Interpreter::declare(Value variable, TypeId type, Value initializer) {
  Slot& own = slot(variable);
  own.pointer = {.variable = &own.variable, .type = type};
  own.variable.size = shapes_.leaves(type);
  own.variable.scope = active_;
  own.variable.written = {};
  if (!slice_.needs_value(variable) || own.variable.is_buffer()) return;
  effort_.spend(int64_t{own.variable.size} * Effort::kLeaf);
  if (initializer) {
    const std::span<const Leaf> value = leaves(initializer);
    own.variable.leaves.assign(value.begin(), value.end());
  } else {
    own.variable.leaves.assign(own.variable.size, Leaf{});
  }
}

void Interpreter::execute(InstId id, const Inst& inst, const inst::CallBuiltin& call) {
  const bool is_barrier = orders_workgroup_memory(inst);
  if (is_barrier) log_.barrier();
  if (const std::optional<MemoryUse> use = memory_use(program_, inst)) {
    if (row_of(call.builtin).collective == Collective::subgroup_matrix) return transfer_matrix(id, call, *use);
    const Pointer& target = access(id, *use);
    if (is_barrier) log_.barrier();  // `workgroupUniformLoad` has one on each side.
    if (needs_value(id)) use->writes() ? update_atomic(id, call, target) : load(id, target);
  } else if (row_of(call.builtin).collective == Collective::barrier) {
    if (!is_barrier) log_.wrong_barrier(id);
  } else {
    if (const Value condition = condition_of_select(program_, inst)) settle_overruns(id, word(condition));
    if (needs_value(id)) slot(id).variable.leaves.assign(shapes_.leaves(inst.type), call_builtin(inst, call));
  }
}

Leaf Interpreter::call_builtin(const Inst& inst, const inst::CallBuiltin& call) {
  using enum Builtin;
  if (call.builtin == arrayLength || call.builtin == textureDimensions) {
    log_.outcome.reads_inputs = true;
    const Word size = Word{std::max(trial_.size, 1U)}.with(kParameter);
    return {size, size, size};
  }
  if (call.builtin == subgroupElect) return {elect()};
  const auto is_leaf = [](TypeId type) { return is_scalar(type) || is_vector(type); };
  if (!is_leaf(inst.type) || !row_of(call.builtin).constant) return kUnknownLeaf;
  Vector<Operand, 4> operands;
  for (const Value argument : program_.list(call.arguments)) {
    if (!is_leaf(program_.type_of(argument))) return kUnknownLeaf;
    operands.add({leaf(argument), program_.type_of(argument)});
  }
  if (call.builtin == equal || call.builtin == not_equal) {
    take_hint(operands[0][0], operands[1][0]);
    take_hint(operands[1][0], operands[0][0]);
  }
  return operations_.call(call.builtin, inst.type, operands);
}

// The first of those that are active in each subgroup.
Mask Interpreter::elect() {
  uint32_t undecided = 0;  // The first subgroup that has none yet.
  return words_.build(active_.origins | enclosing_ | kInvocation | kSubgroups, [&](uint32_t lane) {
    if (words_.at(active_, lane) == 0 || lane / workgroup_.subgroup_size < undecided) return 0U;
    undecided = lane / workgroup_.subgroup_size + 1;
    return 1U;
  });
}

void Interpreter::take_hint(Word parameter, Word constant) {
  constexpr size_t kMostHints = 8;
  std::vector<uint32_t>& hints = log_.outcome.hints;
  const bool is_new = hints.size() < kMostHints && std::ranges::find(hints, constant.bits) == hints.end();
  if (is_new && parameter.origins == kParameter && constant.origins == 0) hints.push_back(constant.bits);
}

void Interpreter::execute(InstId id, const Inst& inst, const inst::Construct& construct) {
  std::vector<Leaf>& value = slot(id).variable.leaves;
  value.clear();
  effort_.spend(int64_t{shapes_.leaves(inst.type)} * Effort::kLeaf);
  if (!is_numeric(inst.type)) {
    for (const Value part : program_.list(construct.parts)) std::ranges::copy(leaves(part), std::back_inserter(value));
    return;
  }
  value.resize(columns_of(inst.type));
  const uint32_t rows = rows_of(inst.type);
  uint32_t count = 0;
  for (const Value part : program_.list(construct.parts)) {
    for (const Leaf& column : leaves(part)) {
      for (uint32_t row = 0; row < rows_of(program_.type_of(part)); ++row, ++count) {
        value[count / rows][count % rows] = column[row];
      }
    }
  }
  for (; count < rows; ++count) value[0][count] = value[0][0];
}

void Interpreter::execute(InstId id, const Inst& inst, const inst::Convert& conversion) {
  define(id, leaves(conversion.value));
  const Scalar from = scalar_of(program_.type_of(conversion.value));
  for (Leaf& column : slot(id).variable.leaves) {
    for (Word& word : std::span(column).first(rows_of(inst.type))) {
      word = operations_.convert(word, from, scalar_of(inst.type));
    }
  }
}

void Interpreter::execute(InstId id, const Inst& inst, const inst::Bitcast& bitcast) {
  const bool keeps_shape = rows_of(inst.type) == rows_of(program_.type_of(bitcast.value));
  define(id, keeps_shape ? leaf(bitcast.value) : kUnknownLeaf);
}

void Interpreter::execute(InstId id, const Inst& inst, const inst::Swizzle& swizzle) {
  const Leaf vector = leaf(swizzle.vector);
  Leaf value;
  for (uint32_t place = 0; place < rows_of(inst.type); ++place) value[place] = vector[swizzle.letters[place]];
  define(id, value);
}

void Interpreter::execute(InstId id, const Inst& inst, const inst::Extract& extract) {
  const TypeId whole = program_.type_of(extract.composite);
  if (is_vector(whole)) return define(id, Leaf{leaf(extract.composite)[extract.part]});
  define(id, leaves(extract.composite).subspan(shapes_.first_leaf(whole, extract.part), shapes_.leaves(inst.type)));
}

void Interpreter::execute(InstId id, const Inst& /*inst*/, const inst::Index& index) {
  const Leaf vector = leaf(index.composite);
  Word value = vector[0];
  for (uint32_t place = 1; place < rows_of(program_.type_of(index.composite)); ++place) {
    value = words_.select(value, vector[place],
                          words_.apply(std::greater_equal<uint32_t>(), word(index.index), Word{place}));
  }
  define(id, Leaf{value});
}

}  // namespace wgslc::races
