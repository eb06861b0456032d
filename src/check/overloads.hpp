// Overload resolution (§6.1.3) over the table of builtins.
#pragma once

#include <array>
#include <span>

#include "check/operand.hpp"
#include "ir/types.hpp"
#include "lang/builtins.hpp"

namespace wgslc {

struct Choice {
  uint8_t overload = 0;
  TypeId result{};
  std::array<TypeId, std::tuple_size_v<decltype(Overload::parameters)>> parameters;
};

bool resolve_overload(Types& types, Builtin builtin, std::span<const Operand> arguments, Choice& choice);

// How many arguments fit an overload before the first that does not.
uint32_t count_fitting(Types& types, const Overload& overload, std::span<const Operand> arguments);

}  // namespace wgslc
