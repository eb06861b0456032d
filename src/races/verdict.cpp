// Every finding happened, but on made-up inputs that a host may never give. If the code alone fixes where both accesses
// go and who makes them, that does not matter. If an input has a say, then any trial can acquit: one in which the two
// accesses meet between the same barriers, and keep apart, shows that there are inputs for which the kernel is right.
#include "races/verdict.hpp"

#include <algorithm>

namespace wgslc::races {
namespace {

// Whether two accesses ran in one interval, and not by one invocation alone.
bool have_met(const SiteHistory& first, const SiteHistory& second) {
  return std::ranges::any_of(first.visits, [&](const Visit& visit) {
    const auto other = std::ranges::lower_bound(second.visits, visit.interval, {}, &Visit::interval);
    return other != second.visits.end() && other->interval == visit.interval &&
           (visit.invocation == Visit::kSeveral || visit.invocation != other->invocation);
  });
}

bool keeps_apart(const Outcome& outcome, const Finding& race) {
  const auto first = outcome.sites.find(race.earlier.site);
  const auto second = outcome.sites.find(race.party.site);
  return first != outcome.sites.end() && second != outcome.sites.end() &&
         !(first->second.has_collided && second->second.has_collided) && have_met(first->second, second->second);
}

bool is_guilty(const Finding& finding, const Outcome& witness, std::span<const Outcome> outcomes) {
  if ((finding.origins & kInputs) == 0) return true;
  if (witness.inputs_overrun) return false;
  // As in `if other > best { tile[i] = other; }`. That some data does not take the branch is no defence.
  if (finding.has_fixed_indices && (finding.origins & kData) != 0) return true;
  if (std::ranges::any_of(outcomes, [&](const Outcome& other) { return keeps_apart(other, finding); })) return false;
  // An index that comes from an input may collide by chance, so that takes a second trial.
  const auto agrees = [&](const Outcome& other) { return !other.inputs_overrun && other.shows(finding); };
  return finding.has_fixed_indices || std::ranges::count_if(outcomes, agrees) > 1;
}

}  // namespace

std::vector<Conviction> convict(std::span<const Outcome> outcomes) {
  std::vector<Conviction> convictions;
  std::vector<Conviction> on_atomics;
  HashMap<bool> convicted;
  for (const Outcome& outcome : outcomes) {
    for (const Finding& finding : outcome.findings) {
      if (convicted.find(finding.sites())) continue;
      if (!is_guilty(finding, outcome, outcomes)) continue;
      convicted[finding.sites()] = true;
      (is_atomic(finding.party.kind) ? on_atomics : convictions).push_back({&finding, &outcome.trial});
    }
  }
  convictions.insert(convictions.end(), on_atomics.begin(), on_atomics.end());
  return convictions;
}

bool are_all_followed(std::span<const InstId> accesses, std::span<const Outcome> outcomes) {
  const auto is_whole = [](const Outcome& outcome) { return !outcome.lost_accesses && !outcome.ran_out; };
  if (std::ranges::none_of(outcomes, is_whole)) return false;
  return std::ranges::all_of(accesses, [&](InstId access) {
    // With no inputs, an access that is not reached is dead.
    bool is_reached = !outcomes.front().reads_inputs;
    for (const Outcome& outcome : outcomes) {
      const auto history = outcome.sites.find(access);
      if (history == outcome.sites.end()) continue;
      if (history->second.depends_on_inputs) return false;
      is_reached = true;
    }
    return is_reached;
  });
}

}  // namespace wgslc::races
