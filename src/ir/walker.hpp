// The structure of checked code, for every layer that reads it: which constructs an instruction is inside, where a
// jump goes, and where a pointer leads.
#pragma once

#include "ir/program.hpp"

namespace wgslc {

// Goes through code in order, and keeps a `State` of the client's for each construct that it is inside: an if, switch
// or loop statement, or the right side of `&&` or `||`. The instructions that begin and end a construct are inside it.
template <class State>
class Walker {
 public:
  struct Construct : State {
    InstId begin{};
    Opcode opcode{};  // Of `begin`.
  };

  explicit Walker(const Program& program) : program_(program) {}

  // Calls `visit(id, inst, fields)` for each instruction. The range holds whole constructs.
  template <class Visit>
  void walk(Range range, Visit visit) {
    for (uint32_t at = range.begin; at < range.end; ++at) {
      const InstId id{at};
      const Inst& inst = program_.code[id];
      inst.visit([&]<class Fields>(const Fields& fields) {
        if constexpr (HasRole<Fields, Role::begins>) constructs_.add({{}, id, kOpcode<Fields>});
        if constexpr (!OnlyInOverrideCode<Fields>) visit(id, inst, fields);
        if constexpr (HasRole<Fields, Role::ends>) constructs_.pop();
      });
    }
  }

  // Forgets the constructs that a walk left open.
  void reset() { constructs_.clear(); }

  [[nodiscard]] uint32_t depth() const { return constructs_.size(); }
  Construct& innermost() { return constructs_.back(); }
  Construct& at_depth(uint32_t depth) { return constructs_[depth - 1]; }  // The outermost is at 1.

  // What a `Continue` goes on with.
  Construct& innermost_loop() {
    Construct* construct = &innermost();
    while (construct->opcode != Opcode::Loop) --construct;
    return *construct;
  }

  // What a `Break` leaves.
  Construct& break_target() { return *break_target_at(depth()); }

  // What one would leave from inside only the outermost `levels` constructs, or null.
  Construct* break_target_at(uint32_t levels) {
    while (levels-- > 0) {
      Construct& construct = constructs_[levels];
      if (construct.opcode == Opcode::Loop || construct.opcode == Opcode::Switch) return &construct;
    }
    return nullptr;
  }

 private:
  const Program& program_;
  Vector<Construct, 16> constructs_;
};

// The instructions from a `Loop` to its `EndLoop`.
inline Range extent_of_loop(const Program& program, InstId loop) {
  return {index_of(loop), index_of(program.code[loop].as<inst::Loop>().end) + 1};
}

// The variable, parameter or temporary that a pointer points into (§11.4.1.1).
inline Value root_of(const Program& program, Value pointer) {
  if (!pointer.is_instruction()) return pointer;
  const Inst& inst = program.code[pointer.instruction()];
  if (const auto* member = inst.if_is<inst::Member>()) return member->root;
  if (const auto* element = inst.if_is<inst::Element>()) return element->root;
  if (const auto* descriptor = inst.if_is<inst::Descriptor>()) return descriptor->array;
  if (const auto* view = inst.if_is<inst::View>()) return root_of(program, view->buffer);
  if (const auto* shrink = inst.if_is<inst::Shrink>()) return root_of(program, shrink->buffer);
  return pointer;
}

// The memory that a pointer points into. A temporary is read-only function memory.
inline Region region_of(const Program& program, Value pointer) {
  const Value root = root_of(program, pointer);
  if (root.is_global()) return {program.globals[root.global()].space, program.globals[root.global()].access};
  const Inst& inst = program.code[root.instruction()];
  if (inst.is<inst::Parameter>()) return {program.types[inst.type].space, program.types[inst.type].access};
  return {AddressSpace::function, inst.is<inst::Variable>() ? Access::read_write : Access::read};
}

// Calls `visit(pointer)` for each pointer that an instruction stores through, or hands to a user's function.
template <class Visit>
void for_each_exposed_pointer(const Program& program, const Inst& inst, Visit visit) {
  if (const auto* store = inst.if_is<inst::Store>()) {
    visit(store->pointer);
  } else if (const auto* swizzled = inst.if_is<inst::StoreSwizzle>()) {
    visit(swizzled->pointer);
  } else if (const auto* call = inst.if_is<inst::Call>()) {
    const std::span<const Parameter> parameters = program.parameters_of(program.functions[call->callee]);
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      if (program.types[parameters[i].type].kind == TypeKind::pointer) visit(program.list(call->arguments)[i]);
    }
  }
}

}  // namespace wgslc
