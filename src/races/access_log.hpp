// What one trial did to workgroup memory, and the conflicts in that.
#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "races/memory.hpp"
#include "races/slice.hpp"

namespace wgslc::races {

// One instruction's access, by all the invocations that run it.
struct Access {
  InstId site{};
  AccessKind kind{};
  Pointer pointer;
  Mask invocations;  // Its origins are those of all the branches around the access.
};

// One invocation's part in a finding.
struct Party {
  InstId site{};
  AccessKind kind{};
  uint32_t invocation = 0;
};

// A race, or an index that is out of range.
struct Finding {
  Problem problem{};
  GlobalId variable{};
  uint32_t leaf = 0;
  Party party;  // Of a race, the later one.
  Origins origins = 0;

  // Of a race.
  bool has_fixed_indices = false;  // No input has a say in where the two go, only in whether they run.
  Party earlier;
  std::vector<InstId> calls;      // Those that led to `party`, from the entry point's on.
  InstId wrong_barrier{};         // One between the two, that is not for workgroup memory.
  bool is_of_components = false;  // Both are to single components of a vector.

  // Of an index.
  TypeId indexed{};
  int64_t index = 0;

  [[nodiscard]] uint64_t sites() const { return pair_key(earlier.site, party.site); }
  [[nodiscard]] bool is_race() const { return problem == Problem::workgroup_race; }
};

// A time between two barriers in which an access ran, and its variable was written.
struct Visit {
  static constexpr uint32_t kSeveral = UINT32_MAX;

  uint32_t interval = 0;
  uint32_t invocation = kSeveral;
};

struct SiteHistory {
  std::vector<Visit> visits;
  bool has_collided = false;
  bool depends_on_inputs = false;
};

struct Outcome {
  Trial trial;
  std::vector<Finding> findings;                  // In the order of time.
  std::unordered_map<InstId, SiteHistory> sites;  // Those that it reached.
  std::vector<uint32_t> hints;                    // Constants that it tested a parameter for.
  bool reads_inputs = false;
  bool inputs_overrun = false;  // They put an index out of range, so they are not what the kernel was written for.
  bool ran_out = false;         // Of effort.
  bool lost_accesses = false;   // It skipped some, or did not know where they led.

  [[nodiscard]] bool shows(const Finding& finding) const {
    return std::ranges::find(findings, finding.sites(), &Finding::sites) != findings.end();
  }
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
