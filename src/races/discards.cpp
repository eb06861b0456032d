// One scan, backwards: a value's uses come after it, and a function's callers after the function.
#include "races/discards.hpp"

namespace wgslc::races {
namespace {

constexpr Fate kUsed{Fate::Kind::used};
constexpr Fate kSeveralArms{Fate::Kind::several_arms};

bool is_in_arm(Fate fate) { return fate.kind == Fate::Kind::one_arm || fate.kind == Fate::Kind::several_arms; }

bool is_select(const Inst& inst) {
  return inst.is<inst::CallBuiltin>() && inst.as<inst::CallBuiltin>().builtin == Builtin::select;
}

// `mixed` is the result if one is in an arm and the other is not.
Fate merged(Fate a, Fate b, Fate mixed) {
  if (a.kind == Fate::Kind::unused || a == b) return b;
  return is_in_arm(a) && is_in_arm(b) ? kSeveralArms : mixed;
}

}  // namespace

Value condition_of_select(const Program& program, const Inst& inst) {
  const Value condition = is_select(inst) ? program.list(inst.as<inst::CallBuiltin>().arguments)[2] : Value();
  return condition && program.type_of(condition) == kBool ? condition : Value();
}

std::vector<Fate> find_fates(const Program& program) {
  std::vector<Fate> fates(program.code.size());
  std::vector<Fate> results(program.functions.size());
  const auto use = [&](Value value, Fate fate) {
    if (!value.is_instruction()) return;
    Fate& known = fates[index_of(value.instruction())];
    known = merged(known, fate, kUsed);
  };
  for (uint32_t function = program.functions.size(); function-- > 0;) {
    const Range code = program.functions[FunctionId{function}].code;
    for (uint32_t at = code.end; at-- > code.begin;) {
      const Inst& inst = program.code[InstId{at}];
      const Fate own = is_in_arm(fates[at]) ? fates[at] : kUsed;
      if (is_select(inst)) {
        const std::span<const Value> arguments = program.list(inst.as<inst::CallBuiltin>().arguments);
        const bool decides = own == kUsed && condition_of_select(program, inst);
        use(arguments[0], decides ? Fate{Fate::Kind::one_arm, false, InstId{at}} : kSeveralArms);
        use(arguments[1], decides ? Fate{Fate::Kind::one_arm, true, InstId{at}} : kSeveralArms);
        use(arguments[2], own);
      } else if (const auto* returned = inst.if_is<inst::Return>()) {
        use(returned->value, is_in_arm(results[function]) ? results[function] : kUsed);
      } else {
        const auto* call = inst.if_is<inst::Call>();
        if (call != nullptr)
          results[index_of(call->callee)] = merged(results[index_of(call->callee)], own, kSeveralArms);
        program.for_each_operand(inst, [&](Value operand) { use(operand, own); });
      }
    }
  }
  return fates;
}

}  // namespace wgslc::races
