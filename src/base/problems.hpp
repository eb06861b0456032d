// The stable codes of diagnostics.
#pragma once

#include <cstdint>
#include <string_view>

namespace wgslc {

enum class Problem : uint8_t {
#define PROBLEM(code, description, help) code,
#include "base/problems.def"
};

struct ProblemRow {
  std::string_view name;
  std::string_view description;
  std::string_view help;
};

inline constexpr ProblemRow kProblems[] = {
#define PROBLEM(code, description, help) {#code, description, help},
#include "base/problems.def"
};

constexpr const ProblemRow& row_of(Problem problem) { return kProblems[static_cast<size_t>(problem)]; }

}  // namespace wgslc
