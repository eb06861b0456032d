// Callees come first, so a call takes on its callee's pairs, with the arguments in place of the parameters.
#include "pipeline/samplings.hpp"

#include <algorithm>

#include "ir/walker.hpp"

namespace wgslc {

Samplings::Samplings(const Program& program, Budget& budget) : program_(program), budget_(budget) {
  for (const Function& function : program.functions) {
    const uint32_t begin = pairs_.size();
    add_calls(function);
    ranges_.add({begin, pairs_.size()});
  }
}

void Samplings::add_calls(const Function& function) {
  HashMap<bool, 16> seen;
  const auto add = [&](Value texture, Value sampler) {
    constexpr uint64_t kStepsPerPair = 8;
    budget_.spend(kStepsPerPair);
    const Pair pair{root_of(program_, texture), root_of(program_, sampler)};
    if (!std::exchange(seen[pair_key(pair.texture.bits(), pair.sampler.bits())], true)) pairs_.add(pair);
  };
  const auto is_sampler = [&](Value value) { return program_.types[program_.type_of(value)].is_sampler(); };

  for (const InstId id : program_.effects.slice(function.effects)) {
    if (const auto* builtin = program_.code[id].if_is<inst::CallBuiltin>()) {
      const std::span<const Value> arguments = program_.list(builtin->arguments);
      const auto sampler = std::ranges::find_if(arguments, is_sampler);
      if (sampler != arguments.end()) add(sampler[-1], *sampler);
    } else if (const auto* call = program_.code[id].if_is<inst::Call>()) {
      const auto given = [&](Value value) {
        if (value.is_global()) return value;
        return program_.list(call->arguments)[program_.code[value.instruction()].as<inst::Parameter>().place];
      };
      const Range inner = ranges_[call->callee];
      for (uint32_t i = inner.begin; i < inner.end; ++i) add(given(pairs_[i].texture), given(pairs_[i].sampler));
    }
  }
}

}  // namespace wgslc
