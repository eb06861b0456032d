// Where a function writes its integer and boolean variables. Checked code has no phi nodes, so this is how a load is
// traced to the store that it reads.
#pragma once

#include <span>

#include "ir/walker.hpp"

namespace wgslc {

class LocalWrites {
 public:
  // A store to the variable or to a part of it, or a call that is given its address.
  struct Write {
    InstId variable{};
    InstId place{};
    InstId block_end{};  // Of the innermost block around it. It has run whenever a place from there to here runs.
  };

  explicit LocalWrites(const Program& program) : program_(program) {}

  void begin_function(const Function& function) {
    unscanned_ = function.code;
    writes_.clear();
  }

  // Whether a pointer is such a variable, and not a part of one.
  [[nodiscard]] bool is_tracked(Value pointer) const;

  // Those between two places, in order.
  std::span<const Write> between(InstId variable, InstId after, InstId before);

  // What a write leaves in the whole variable, or else absent.
  [[nodiscard]] Value stored_value(const Write& write) const;

 private:
  void scan();

  const Program& program_;
  Range unscanned_;           // Many functions are never asked about.
  Vector<Write, 32> writes_;  // By variable, and then by place.
};

}  // namespace wgslc
