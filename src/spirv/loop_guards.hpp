// A driver may assume that every loop ends, and drop the bounds checks after one that does not. This is the code for a
// loop that cannot be proved to end: see `Termination`.
#pragma once

#include "spirv/context.hpp"

namespace wgslc {

// Before a loop whose guard has a test. Gives whether its variable may wrap.
Id emit_wrap_test(const EmitContext& context, const LoopGuard& guard);

// Before a loop that may count its passes. Gives the variable.
Id begin_loop_counter(const EmitContext& context);

// At the start of each pass. Leaves for `merge` after nearly 2^64 of them.
void count_loop_pass(const EmitContext& context, Id counter, Id merge);

}  // namespace wgslc
