// What C++ compilers spell differently. The `[[gnu::...]]` attributes are hints, which MSVC passes over.
#pragma once

#include <cassert>
#include <cstdint>

// For the few functions of the hot paths that a compiler would leave as calls. A build for size makes its own choice.
#ifdef __OPTIMIZE_SIZE__
#define WGSLC_ALWAYS_INLINE
#else
#define WGSLC_ALWAYS_INLINE [[gnu::always_inline]]
#endif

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

// `condition ? yes : no` on an id or an enumerator, for a condition that the processor could not predict. Written so,
// no compiler makes a branch of it.
template <class T>
constexpr T either(bool condition, T yes, T no) {
  const uint32_t difference = static_cast<uint32_t>(yes) ^ static_cast<uint32_t>(no);
  return static_cast<T>(static_cast<uint32_t>(no) ^ (difference & (0U - static_cast<uint32_t>(condition))));
}

}  // namespace wgslc
