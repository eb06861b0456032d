// A driver may assume that every loop ends, and drop the bounds checks after one that does not. This is the code for a
// loop that cannot be proved to end: see `Termination`.
#pragma once

#include "spirv/context.hpp"

namespace wgslc {

// Before a loop whose guard is a test. Gives whether it will end.
Id emit_loop_test(const Context& context, const LoopGuard& guard);

// Before a loop whose guard is a counter. Gives the variable.
Id begin_loop_counter(const Context& context);

// At the start of each pass. Leaves for `merge` after nearly 2^64 of them.
void count_loop_pass(const Context& context, Id counter, Id merge);

}  // namespace wgslc
