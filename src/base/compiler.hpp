// What C++ compilers spell differently. The `[[gnu::...]]` attributes are hints, which MSVC passes over.
#pragma once

#include <cassert>

namespace wgslc {

// After a switch that returns for every enumerator. C++23 has it as std::unreachable.
[[noreturn]] inline void unreachable() {
  assert(false);
#ifdef _MSC_VER
  __assume(false);
#else
  __builtin_unreachable();
#endif
}

}  // namespace wgslc
