// Evaluates instructions on constants. The checker uses it for const-expressions, and a pipeline for
// override-expressions, so both give the same values and the same errors.
#pragma once

#include <span>

#include "base/hash_map.hpp"
#include "eval/arithmetic.hpp"
#include "ir/code.hpp"
#include "ir/constants.hpp"
#include "ir/types.hpp"

namespace wgslc {

// An operand that is not known is `ConstantId::none`.
using KnownValues = std::span<const ConstantId>;

// Whether a builtin has a rule on its known arguments.
inline constexpr bool kHasRule[] = {
#define BUILTIN(id, name, signatures, traits, fold, rule, spirv) std::string_view(#rule) != "none()",
#include "lang/builtins.def"
};

// After any call, `fault` says whether it failed. A failed evaluation gives the zero value.
class Evaluator {
 public:
  Evaluator(const Types& types, Constants& constants) : types_(types), constants_(constants) {}

  // For an instruction that gives a value. All operands are known.
  ConstantId evaluate(const Inst& inst, KnownValues operands);

  // For a `check_` instruction, or a builtin.
  void check(const Inst& inst, KnownValues operands);

  // An automatic conversion, or that of a value constructor.
  ConstantId convert(ConstantId value, TypeId type);

  Fault fault;

 private:
  ConstantId compute(const Inst& inst, KnownValues operands);
  ConstantId fold(const Inst& inst, KnownValues arguments);
  ConstantId construct(TypeId type, KnownValues parts);
  ConstantId convert_composite(ConstantId value, TypeId type);
  ConstantId convert_lanes(ConstantId value, TypeId type);
  ConstantId bitcast(ConstantId value, TypeId type);

  const Types& types_;
  Constants& constants_;
  uint64_t components_ = 0;
  HashMap<ConstantId, 8> converted_;  // Arrays may share their parts, and a table may be converted at each use.
};

}  // namespace wgslc
