// Evaluates instructions on constants. The checker uses it for const-expressions, and a pipeline for
// override-expressions, so both give the same values and the same errors.
#pragma once

#include <optional>
#include <span>

#include "base/hash_map.hpp"
#include "eval/arithmetic.hpp"
#include "ir/program.hpp"

namespace wgslc {

// An operand that is not known is `ConstantId::none`.
using KnownValues = std::span<const ConstantId>;

// The values of override-expressions, or none where they are not known.
using OverrideResults = Vector<ConstantId, 32, OverrideInstId>;

// Whether a builtin has a rule on its known arguments.
inline constexpr bool kHasRule[] = {
#define BUILTIN(id, name, signatures, traits, fold, rule, spirv) std::string_view(#rule) != "none()",
#include "lang/builtins.def"
};

// After any call, `fault` says whether it failed. A failed evaluation gives the zero value.
class Evaluator {
 public:
  // With no `overrides`, only constants are known.
  Evaluator(const Program& program, Constants& constants, const OverrideResults* overrides = nullptr)
      : program_(program), constants_(constants), overrides_(overrides) {}

  [[nodiscard]] ConstantId known(Value value) const {
    if (value.is_constant()) return value.constant();
    return value.is_override() && overrides_ != nullptr ? (*overrides_)[value.override_expression()] : ConstantId::none;
  }

  // All its operands are known.
  template <HasRole<Role::operation> Operation>
  ConstantId evaluate(TypeId type, const Operation& operation) {
    count_components(type);
    const ConstantId result = fault ? ConstantId::none : compute(type, operation);
    return fault ? constants_.zero(type) : result;
  }

  // Whether the bits are those of a finite value. It leaves no fault.
  bool has_value(TypeId type, const inst::Bitcast& bitcast) {
    compute(type, bitcast);
    const bool has_fault = static_cast<bool>(fault);
    fault.take();
    return !has_fault;
  }

  // rules.cpp. These test whichever operands are known.
  void check(TypeId type, const inst::CheckCall& call);
  void check(TypeId type, const inst::CheckIndex& check);
  void check(TypeId type, const inst::CheckView& view);
  void check(TypeId type, const inst::CheckSize& check);

  // A `@const` builtin, on arguments that no instruction names.
  ConstantId call(TypeId type, Builtin builtin, KnownValues arguments);

  // An automatic conversion, or that of a value constructor.
  ConstantId convert(ConstantId value, TypeId type);

  Fault fault;

 private:
  void count_components(TypeId type);
  void count_operations(KnownValues arguments);
  KnownValues known(ValueList values);  // It lasts until the next call.
  [[nodiscard]] std::optional<int64_t> integer(Value value) const;

  ConstantId compute(TypeId type, const inst::CallBuiltin& call);
  ConstantId compute(TypeId type, const inst::Construct& construct);
  ConstantId compute(TypeId type, const inst::Convert& conversion) { return convert(known(conversion.value), type); }
  ConstantId compute(TypeId type, const inst::Bitcast& bitcast);
  ConstantId compute(TypeId type, const inst::Swizzle& swizzle);
  ConstantId compute(TypeId type, const inst::Extract& extract);
  ConstantId compute(TypeId type, const inst::Index& index);
  ConstantId fold(TypeId type, Builtin builtin, KnownValues arguments);
  ConstantId convert_composite(ConstantId value, TypeId type);
  ConstantId convert_lanes(ConstantId value, TypeId type);

  const Program& program_;
  const Types& types_ = program_.types;
  Constants& constants_;
  const OverrideResults* overrides_;
  Vector<ConstantId, 16> list_;
  uint64_t components_ = 0;
  uint64_t operations_ = 0;
  HashMap<ConstantId, 8> converted_;  // Arrays may share their parts, and a table may be converted at each use.
};

}  // namespace wgslc
