// Keeps the calling thread's floating-point environment and errno out of the results, and the library out of them.
#pragma once

#include <cerrno>
#include <cfenv>
#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#define WGSLC_X86_64
#endif

#ifdef __FAST_MATH__
#error "Constant evaluation needs IEEE-754 arithmetic: compile wgslc with -fno-fast-math"
#endif

namespace wgslc {

// While it lives, arithmetic rounds to the nearest, keeps subnormal values and does not trap.
class HostStateGuard {
 public:
  HostStateGuard() {
    if (is_default_) return;
    std::fegetenv(&environment_);
    std::fesetenv(FE_DFL_ENV);
  }

  ~HostStateGuard() {
    if (!is_default_) std::fesetenv(&environment_);
#ifdef WGSLC_X86_64
    if (_mm_getcsr() != status_) _mm_setcsr(status_);
#endif
    errno = errno_;
  }

  HostStateGuard(const HostStateGuard&) = delete;
  HostStateGuard& operator=(const HostStateGuard&) = delete;

 private:
#ifdef WGSLC_X86_64
  // Exchanging the whole environment takes a few percent of a small shader's time. Nearly every host has the default
  // one, and then only SSE's flags have to be put back.
  static constexpr unsigned kFlags = 0x3f;
  static constexpr unsigned kDefaultControl = 0x1f80;
  unsigned status_ = _mm_getcsr();
  bool is_default_ = (status_ & ~kFlags) == kDefaultControl && std::fegetround() == FE_TONEAREST;
#else
  bool is_default_ = false;
#endif
  std::fenv_t environment_{};
  int errno_ = errno;
};

}  // namespace wgslc
