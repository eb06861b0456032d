// Explains a call of a builtin function or operator that no overload fits.
#pragma once

#include "check/context.hpp"

namespace wgslc {

// Reports a call that no overload fits, with the nearest ones.
void explain_no_overload(Types& types, const ResolvedFile& file, Builtin builtin, std::span<const Operand> arguments,
                         Span call, Diagnostics& diagnostics);

}  // namespace wgslc
