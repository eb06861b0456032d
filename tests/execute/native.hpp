// For the tests of the native extensions, which older drivers lack.
#pragma once

#include <cstdlib>
#include <string>

#include <gtest/gtest.h>

#include "execute/snippet.hpp"

// Ends the test unless the condition holds. It is then skipped, or under WGSLC_NO_SKIPS it fails.
#define SKIP_UNLESS(condition)                                                         \
  if (!(condition)) {                                                                  \
    if (std::getenv("WGSLC_NO_SKIPS") != nullptr) FAIL() << "it needs " << #condition; \
    GTEST_SKIP() << "it needs " << #condition;                                         \
  }
