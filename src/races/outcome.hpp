// What one trial found, and what it says about the findings of the others.
#pragma once

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "races/slice.hpp"
#include "races/trials.hpp"
#include "races/words.hpp"

namespace wgslc::races {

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

}  // namespace wgslc::races
