// A barrier as late as possible, right before the race's second access, also ends the most other races. So the
// candidates are the statements around that access and around the calls that led to it. The outermost comes first,
// since a barrier there runs the fewest times.
#include "races/remedy.hpp"

#include <ranges>

#include "uniformity/uniformity.hpp"

namespace wgslc::races {

Outcome Remedies::run(const Trial& trial) { return interpreter_.run(trial, barriers_, effort_.left() / 2); }

bool Remedies::remains(const Finding& race, const Trial& trial) {
  if (barriers_.empty()) return true;
  if (latest_trial_ != &trial) latest_ = run(trial);
  latest_trial_ = &trial;
  return latest_.shows(race);
}

const Statement* Remedies::find(const Finding& race, const Trial& trial) {
  for (const Statement* statement : candidates(race)) {
    if (effort_.is_spent()) break;
    barriers_.push_back(InstId{statement->code.begin});
    Outcome outcome = run(trial);
    if (!outcome.ran_out && !outcome.shows(race)) {
      effort_.spend(int64_t{program_.code.size()} * Effort::kInstruction);
      if (allows_barrier_before(program_, barriers_.back())) {
        latest_ = std::move(outcome);
        latest_trial_ = &trial;
        return statement;
      }
    }
    barriers_.pop_back();
  }
  return nullptr;
}

std::vector<const Statement*> Remedies::candidates(const Finding& race) const {
  std::vector<InstId> places = race.calls;
  places.push_back(race.party.site);
  std::vector<const Statement*> statements;
  for (const InstId place : places) {
    effort_.spend(program_.statements.size());
    if (effort_.is_spent()) break;
    for (const Statement& statement : std::views::reverse(program_.statements)) {
      if (statement.code.contains(index_of(place))) statements.push_back(&statement);
    }
  }
  return statements;
}

}  // namespace wgslc::races
