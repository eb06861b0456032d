// Overload resolution (§6.1.3) over the table of builtins.
#pragma once

#include <array>
#include <bit>
#include <span>

#include "check/operand.hpp"
#include "ir/types.hpp"
#include "lang/shortcuts.hpp"

namespace wgslc {

struct Choice {
  uint8_t overload = 0;
  TypeId result{};
  std::array<TypeId, std::tuple_size_v<decltype(Overload::parameters)>> parameters;
};

inline Scalar preferred_scalar(uint32_t candidates, bool may_be_abstract) {
  return static_cast<Scalar>(std::countr_zero(candidates & ~either<uint32_t>(may_be_abstract, 0, kAbstractScalars)) %
                             kScalarIds);
}

// What a `Shortcut` gives. Each parameter has its argument's shape.
struct QuickChoice {
  Scalar scalar = Scalar::none;  // None if there is no shortcut.
  uint8_t overload = 0;
  TypeId result{};
};

template <size_t kCount>
WGSLC_ALWAYS_INLINE inline QuickChoice find_shortcut(Builtin builtin, std::span<Operand, kCount> arguments,
                                                     Phase phase) {
  if (arguments.size() > kMostShortcutArguments) return {};
  const auto shape_of = [](const Operand& argument) { return index_of(with_scalar(argument.type, Scalar::none)); };
  uint32_t shape = 0;
  uint32_t form = 1;
  uint32_t candidates = UINT32_MAX;
  for (const Operand& argument : arguments) {
    shape |= shape_of(argument);
    form = form * 2 + static_cast<uint32_t>(shape_of(argument) != 0);
    candidates &= kConversions[index_of(scalar_of(argument.type))];
  }
  for (const Operand& argument : arguments) {
    candidates = either(shape_of(argument) * (shape_of(argument) ^ shape) == 0, candidates, 0U);  // A scalar, or alike.
  }

  const Shortcut& shortcut = kShortcuts[index_of(builtin)][form];
  candidates &= shortcut.scalars;
  if (shape >= kVectorIds || candidates == 0) return {};
  const Scalar scalar = preferred_scalar(candidates, phase == Phase::constant);
  const TypeId result{either(shortcut.gives_scalar, 0U, shape)};
  return {scalar, shortcut.overload,
          with_scalar(result, either(shortcut.result == Scalar::none, scalar, shortcut.result))};
}

bool resolve_overload(Types& types, Builtin builtin, std::span<const Operand> arguments, Choice& choice);

// How many arguments fit an overload before the first that does not.
uint32_t count_fitting(Types& types, const Overload& overload, std::span<const Operand> arguments);

}  // namespace wgslc
