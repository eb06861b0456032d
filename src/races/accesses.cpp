// The instructions that make pointers and use memory.
#include "races/interpreter.hpp"

namespace wgslc::races {
namespace {

// What a read-modify-write does with the old value and its argument. An exchange has no operator.
std::optional<Builtin> operator_of(Builtin atomic) {
  switch (atomic) {
    case Builtin::atomicAdd: return Builtin::add;
    case Builtin::atomicSub: return Builtin::subtract;
    case Builtin::atomicMin: return Builtin::min;
    case Builtin::atomicMax: return Builtin::max;
    case Builtin::atomicAnd: return Builtin::bit_and;
    case Builtin::atomicOr: return Builtin::bit_or;
    case Builtin::atomicXor: return Builtin::bit_xor;
    default: return std::nullopt;
  }
}

}  // namespace

void Interpreter::execute(InstId id, const Inst& inst, const inst::Variable& variable) {
  declare(id, inst.type, variable.initializer);
}

void Interpreter::execute(InstId id, const Inst& inst, const inst::Temporary& temporary) {
  declare(id, inst.type, temporary.value);
}

void Interpreter::execute(InstId id, const Inst& /*inst*/, const inst::Member& member) {
  slot(id).pointer = memory_.member(pointer(member.base), member.part);
}

void Interpreter::execute(InstId id, const Inst& /*inst*/, const inst::Element& element) {
  const bool is_signed = program_.type_of(element.index) == kI32;
  slot(id).pointer = memory_.element(pointer(element.base), word(element.index), is_signed, active_);
}

// A view is in bytes, which leaves cannot express.
void Interpreter::execute(InstId id, const Inst& inst, const inst::View& view) {
  slot(id).pointer = {.variable = pointer(view.buffer).variable, .type = inst.type, .leaf = kUnknownWord};
}

void Interpreter::execute(InstId id, const Inst& inst, const inst::Descriptor& descriptor) {
  slot(id).pointer = {.variable = pointer(descriptor.array).variable, .type = inst.type, .leaf = kUnknownWord};
}

void Interpreter::execute(InstId id, const Inst& /*inst*/, const inst::Shrink& shrink) {
  slot(id).pointer = pointer(shrink.buffer);
}

void Interpreter::execute(InstId id, const Inst& /*inst*/, const inst::Load& load) {
  const Pointer& source = access(id, {load.pointer, AccessKind::read});
  if (needs_value(id)) this->load(id, source);
}

void Interpreter::execute(InstId id, const Inst& /*inst*/, const inst::Store& store) {
  const Pointer& target = access(id, {store.pointer, AccessKind::write});
  if (needs_value(id)) memory_.store(target, active_, leaves(store.value));
}

void Interpreter::execute(InstId id, const Inst& /*inst*/, const inst::StoreSwizzle& store) {
  const Pointer& target = access(id, {store.pointer, AccessKind::write});
  if (!needs_value(id)) return;
  const Leaf value = leaf(store.value);
  for (uint32_t place = 0; place < rows_of(program_.type_of(store.value)); ++place) {
    memory_.store(memory_.member(target, store.letters[place]), active_, std::array<Leaf, 1>{Leaf{value[place]}});
  }
}

const Pointer& Interpreter::access(InstId id, MemoryUse use) {
  const Pointer& target = pointer(use.pointer);
  if (target.variable->is_buffer()) {
    log_.outcome.reads_inputs = true;
    // Other workgroups update atomics too, so any value is still possible.
    if (use.kind == AccessKind::write) memory_.overwrite(target);
  }
  if (target.variable->space != AddressSpace::workgroup) return target;

  const Access access{id, use.kind, target, active_.with(enclosing_)};
  log_.record(access);
  if (target.overrun.invocations.is_zero()) return target;
  const Fate::Kind fate = use.writes() ? Fate::Kind::used : slice_.fate(id).kind;
  if (fate == Fate::Kind::one_arm) {
    unsettled_.push_back(access);
  } else if (fate != Fate::Kind::several_arms) {
    log_.record_overrun(access);
  }
  return target;
}

void Interpreter::settle_overruns(InstId select, Mask condition) {
  effort_.spend(std::ssize(unsettled_));
  std::erase_if(unsettled_, [&](Access access) {
    const Fate fate = slice_.fate(access.site);
    if (fate.select != select) return false;
    const Mask taken = fate.taken_if ? words_.both(active_, condition) : words_.except(active_, condition);
    access.invocations = words_.both(access.invocations, taken.with(enclosing_));
    log_.record_overrun(access);
    return true;
  });
}

void Interpreter::load(InstId id, const Pointer& source) {
  std::vector<Leaf>& value = slot(id).variable.leaves;
  value.resize(shapes_.leaves(program_.code[id].type));
  memory_.load(source, active_, trial_, value);
}

// No shader knows which invocation of a subgroup moves which element of a matrix. Here the first moves them all.
void Interpreter::transfer_matrix(InstId id, const inst::CallBuiltin& call, MemoryUse use) {
  const auto argument = [&](MatrixArgument which) { return word(program_.list(call.arguments)[index_of(which)]); };
  const Pointer array = pointer(use.pointer);
  if (array.variable->space == AddressSpace::workgroup) {
    const Mask movers = elect();
    Word first = argument(MatrixArgument::offset);
    for (uint32_t line = 0; line < argument(MatrixArgument::lines).bits; ++line) {
      for (uint32_t step = 0; step < argument(MatrixArgument::length).bits; ++step) {
        const Word index = words_.apply(std::plus<uint32_t>(), first, Word{step});
        const Access access{id, use.kind, memory_.element(array, index, false, movers), movers};
        log_.record(access);
        if (!access.pointer.overrun.invocations.is_zero()) log_.record_overrun(access);
      }
      first = words_.apply(std::plus<uint32_t>(), first, argument(MatrixArgument::stride));
    }
  }
  if (!needs_value(id)) return;
  slot(id).variable.leaves.assign(1, kUnknownLeaf);
  if (use.writes()) memory_.blur(*array.variable, kUnknown);
}

// The invocations take their turns in order. The order is not the kernel's to choose, so the results count as data.
void Interpreter::update_atomic(InstId id, const inst::CallBuiltin& call, const Pointer& atomic) {
  const Leaf argument = leaf(program_.list(call.arguments)[1]);
  if (call.builtin == Builtin::atomicStore) return memory_.store(atomic, active_, std::span(&argument, 1));

  const std::optional<Builtin> combine = operator_of(call.builtin);
  const Origins origins = atomic.origins() | argument[0].origins | kInvocation | kData;
  std::vector<Leaf>& result = slot(id).variable.leaves;
  result.assign(shapes_.leaves(program_.code[id].type), kUnknownLeaf);
  if (atomic.variable->is_buffer()) {
    // As from a counter that each workgroup before this one took a ticket from.
    if (call.builtin != Builtin::atomicAdd || (origins & kUnknown) != 0) return;
    uint32_t total = trial_.group;
    result[0][0] = words_.build(origins, [&](uint32_t lane) {
      return std::exchange(total, total + words_.at(active_, lane) * words_.at(argument[0], lane));
    });
  } else if (!combine || (origins & kUnknown) != 0) {
    memory_.blur(*atomic.variable, kUnknown);
  } else {
    const TypeId type = program_.code[id].type;
    Origins seen = origins;
    effort_.spend(words_.invocations() * Effort::kInstruction);
    result[0][0] = words_.build(origins, [&](uint32_t lane) {
      if (words_.at(active_, lane) == 0) return 0U;
      Word& held = atomic.variable->leaves[words_.at(atomic.leaf, lane)][0];
      const std::array pair{Operand{{held}, type}, Operand{{Word{words_.at(argument[0], lane)}}, type}};
      seen |= held.origins;
      return std::exchange(held, operations_.call(*combine, type, pair)[0].with(origins)).bits;
    });
    result[0][0].origins = seen;
    if ((atomic.origins() & kInputs) != 0) memory_.blur(*atomic.variable, origins);
  }
}

}  // namespace wgslc::races
