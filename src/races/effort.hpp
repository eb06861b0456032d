// The race checker's budget. Unlike a `Budget`, running out is no error: the checker only follows less.
#pragma once

#include <cstdint>

namespace wgslc::races {

class Effort {
 public:
  // In units of about a nanosecond. They are counted, not timed, so the warnings do not depend on a machine's speed.
  static constexpr int64_t kInstruction = 24;
  static constexpr int64_t kLane = 3;          // One invocation's part in a new word, or in an access.
  static constexpr int64_t kLeaf = 16;         // Copying one. It is high, so that the effort bounds memory too.
  static constexpr int64_t kEvaluation = 120;  // One call of the constant evaluator.

  explicit Effort(int64_t units) : left_(units) {}

  void spend(int64_t units) { left_ -= units; }
  [[nodiscard]] int64_t left() const { return left_; }
  [[nodiscard]] bool is_spent() const { return left_ < 0; }

 private:
  int64_t left_;
};

}  // namespace wgslc::races
