// Overload resolution (§6.1.3) over the table of builtins.
#pragma once

#include <array>
#include <span>

#include "check/operand.hpp"
#include "ir/types.hpp"
#include "lang/builtins.hpp"
#include "resolve/resolution.hpp"

namespace wgslc {

struct Choice {
  uint8_t overload = 0;
  TypeId result{};
  std::array<TypeId, std::tuple_size_v<decltype(Overload::parameters)>> parameters;
};

bool resolve_overload(Types& types, Builtin builtin, std::span<const Operand> arguments, Choice& choice);

// Reports a call that no overload fits, with the nearest ones.
void explain_no_overload(Types& types, const ResolvedFile& file, Builtin builtin, std::span<const Operand> arguments,
                         Span call, Diagnostics& diagnostics);

}  // namespace wgslc
