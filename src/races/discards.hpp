// `select(0, tile[i - 1], i > 0)` reads out of range, and drops what it read. That is an idiom and no mistake, so this
// finds the instructions whose values go only into arms of `select`.
#pragma once

#include <vector>

#include "ir/program.hpp"

namespace wgslc::races {

// Where a value ends up.
struct Fate {
  enum class Kind : uint8_t {
    unused,
    used,
    one_arm,       // It counts if `select` has the condition `taken_if`.
    several_arms,  // Whether it counts is not worked out.
  };

  Kind kind = Kind::unused;
  bool taken_if = false;
  InstId select{};

  bool operator==(const Fate&) const = default;
};

// One for each instruction.
std::vector<Fate> find_fates(const Program& program);

// Absent unless the instruction is a `select` that chooses its arms whole.
Value condition_of_select(const Program& program, const Inst& inst);

}  // namespace wgslc::races
