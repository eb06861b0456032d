// Keeps the calling thread's floating-point environment and errno out of the results, and the library out of them.
#pragma once

#include <cerrno>
#include <cfenv>

#ifdef __FAST_MATH__
#error "Constant evaluation needs IEEE-754 arithmetic: compile wgslc with -fno-fast-math"
#endif

namespace wgslc {

// While it lives, arithmetic rounds to the nearest, keeps subnormal values and does not trap.
class HostStateGuard {
 public:
  HostStateGuard() {
    std::fegetenv(&environment_);
    std::fesetenv(FE_DFL_ENV);
  }

  ~HostStateGuard() {
    std::fesetenv(&environment_);
    errno = errno_;
  }

  HostStateGuard(const HostStateGuard&) = delete;
  HostStateGuard& operator=(const HostStateGuard&) = delete;

 private:
  std::fenv_t environment_{};
  int errno_ = errno;
};

}  // namespace wgslc
