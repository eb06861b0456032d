// Explains a call of a builtin function or operator that no overload fits.
#pragma once

#include "check/context.hpp"

namespace wgslc {

struct FailedCall {
  Builtin builtin{};
  std::span<const Operand> arguments;
  Span place;
  ExprId assigned{};  // The left side of the assignment that the call is in, if any.
};

// Reports it with the nearest overloads, and a remedy if one of the usual ones works.
[[noreturn]] void explain_no_overload(const Context& context, const FailedCall& call);

}  // namespace wgslc
