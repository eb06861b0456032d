// Takes a trial's accesses and barriers, and finds the races and bad indices among them.
#pragma once

#include <unordered_map>
#include <vector>

#include "races/memory.hpp"
#include "races/outcome.hpp"

namespace wgslc::races {

// One instruction's access, by all the invocations that run it.
struct Access {
  InstId site{};
  AccessKind kind{};
  Pointer pointer;
  Mask invocations;  // Its origins are those of all the branches around the access.
};

class AccessLog {
 public:
  AccessLog(const Shapes& shapes, Words& words, Effort& effort) : shapes_(shapes), words_(words), effort_(effort) {}

  void record(const Access& access);

  // Of an access that has an `Overrun`.
  void record_overrun(const Access& access);

  // Ends the interval.
  void barrier();
  [[nodiscard]] uint32_t interval() const { return interval_; }

  // One that does not order workgroup memory.
  void wrong_barrier(InstId id) { wrong_barriers_.push_back({id, static_cast<uint32_t>(entries_.size())}); }

  void enter_call(InstId id);
  void leave_call() { frame_ = frames_[frame_].caller; }

  // Ends the trial, and begins the next.
  Outcome finish();

  Outcome outcome;

 private:
  struct Entry {
    InstId site{};
    AccessKind kind{};
    GlobalId variable{};
    Word leaf;
    uint32_t leaves = 0;
    Mask invocations;
    uint32_t frame = 0;
    bool is_component = false;

    // Those of its origins that put a conflict in doubt. A branch that all take together does not, nor a bounds test.
    [[nodiscard]] Origins doubts() const {
      return leaf.origins | (invocations.origins & (kLimit | kData | kSubgroups));
    }
    [[nodiscard]] bool overwrites() const { return kind == AccessKind::write || kind == AccessKind::atomic_store; }
  };

  struct Touch {
    uint32_t serial = 0;  // Of the entry, among all that were ever logged.
    uint32_t invocation = 0;
  };

  // The latest touch of a leaf, and the latest by another invocation than that one's.
  struct Touches {
    Touch latest;
    Touch other;
  };

  struct Shadow {
    Touches overwritten;
    Touches used;  // Read, or updated atomically.
  };

  struct ShadowedVariable {
    std::vector<Shadow> leaves;
    uint32_t overwritten_in = 0;  // The latest such interval.
  };

  struct Frame {
    InstId call{};
    uint32_t caller = 0;
  };

  struct WrongBarrier {
    InstId id{};
    uint32_t next_entry = 0;
  };

  void replay(uint32_t place, std::vector<Shadow>& shadows);
  void conflict(Touch earlier, Touch later, uint32_t leaf);
  bool is_new(InstId earlier, InstId later);

  const Shapes& shapes_;
  Words& words_;
  Effort& effort_;
  uint32_t interval_ = 1;
  uint32_t first_serial_ = 1;  // That of the interval's first entry. Touches from before it are stale.
  std::vector<Entry> entries_;
  std::vector<WrongBarrier> wrong_barriers_;
  std::unordered_map<GlobalId, ShadowedVariable> variables_;
  std::vector<Frame> frames_{Frame{}};
  uint32_t frame_ = 0;
  HashMap<uint32_t> reported_in_;  // For a pair of sites, the latest trial that had a finding on them.
  uint32_t trial_ = 1;
};

}  // namespace wgslc::races
