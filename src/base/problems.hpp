// The stable codes of diagnostics.
#pragma once

#include <cstdint>

#include "wgslc/diagnostic.hpp"

namespace wgslc {

enum class Problem : uint8_t {
#define PROBLEM(code, description, help) code,
#include "base/problems.def"
};

inline constexpr CodeInfo kProblems[] = {
#define PROBLEM(code, description, help) {#code, description, help},
#include "base/problems.def"
};

constexpr const CodeInfo& row_of(Problem problem) { return kProblems[static_cast<size_t>(problem)]; }

}  // namespace wgslc
