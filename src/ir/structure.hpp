// Finds the way around checked code from one instruction, for an analysis that skips what a `Walker` would go through.
#pragma once

#include "ir/program.hpp"

namespace wgslc {

constexpr InstId after(InstId id) { return InstId{index_of(id) + 1}; }

// The fields of the instruction that gives a value, or null if no such instruction does.
template <class Fields>
const Fields* instruction_of(const Program& program, Value value) {
  return value && value.is_instruction() ? program.code[value.instruction()].if_is<Fields>() : nullptr;
}

// The instruction that ends the construct which begins at `id`, or else `id` itself.
inline InstId last_of_statement(const Program& program, InstId id) {
  const Inst& inst = program.code[id];
  if (const auto* branch = inst.if_is<inst::If>()) return branch->end;
  if (const auto* junction = inst.if_is<inst::ShortCircuit>()) return junction->end;
  if (const auto* choice = inst.if_is<inst::Switch>()) return choice->end;
  if (const auto* loop = inst.if_is<inst::Loop>()) return loop->end;
  return id;
}

// The next instruction that divides or ends the construct around `id`, or else `limit`.
inline InstId end_of_block(const Program& program, InstId id, InstId limit) {
  for (; id < limit; id = after(last_of_statement(program, id))) {
    const Role role = role_of(program.code[id].opcode());
    if (role == Role::divides || role == Role::ends) break;
  }
  return id;
}

// Of the statement that ends with `last`.
inline Behavior behavior_of(const Inst& last) {
  switch (last.opcode()) {
    case Opcode::EndIf: return last.as<inst::EndIf>().statement;
    case Opcode::EndSwitch: return last.as<inst::EndSwitch>().statement;
    case Opcode::EndLoop: return last.as<inst::EndLoop>().statement;
    case Opcode::BreakUnless: return kNext | kBreak;
    case Opcode::Break: return kBreak;
    case Opcode::Continue: return kContinue;
    case Opcode::Return: return kReturn;
    default: return kNext;
  }
}

inline Behavior behavior_of_first_arm(const Program& program, const inst::If& branch) {
  const Inst& end = program.code[branch.arm_end];
  return end.is<inst::Else>() ? end.as<inst::Else>().arm : end.as<inst::EndIf>().last_arm;
}

}  // namespace wgslc
