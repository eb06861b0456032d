// The candidates lie around the race's second access, and around the calls that led to it: the end of each loop's body,
// and the start of each statement or, where that is not uniform, of the nearest one before it. The one that leaves the
// fewest findings wins. In a tie the outer one does, since a barrier there runs less often.
#include "races/remedy.hpp"

#include <ranges>

#include "uniformity/uniformity.hpp"

namespace wgslc::races {
namespace {

// None unless the statement is a loop.
std::optional<Place> end_of_body(const Program& program, const Statement& statement) {
  for (uint32_t at = statement.code.begin; at < statement.code.end; ++at) {
    const auto* loop = program.code[InstId{at}].if_is<inst::Loop>();
    if (loop != nullptr && index_of(loop->end) + 1 == statement.code.end) {
      return Place{loop->continuing, program.code[loop->continuing].offset};
    }
  }
  return std::nullopt;
}

}  // namespace

Outcome Remedies::run(const Trial& trial) { return interpreter_.run(trial, barriers_, effort_.left() / 2); }

bool Remedies::remains(const Finding& race, const Trial& trial) {
  if (barriers_.empty()) return true;
  if (latest_trial_ != &trial) latest_ = run(trial);
  latest_trial_ = &trial;
  return latest_.shows(race);
}

std::optional<Place> Remedies::find(const Finding& race, const Trial& trial) {
  std::optional<Place> best;
  for (const Place place : candidates(race)) {
    barriers_.push_back(place.before);
    Outcome outcome = run(trial);
    barriers_.pop_back();
    if (outcome.ran_out || outcome.shows(race)) continue;
    if (best && outcome.findings.size() >= latest_.findings.size()) continue;
    best = place;
    latest_ = std::move(outcome);
    latest_trial_ = &trial;
    if (latest_.findings.empty()) break;
  }
  if (best) barriers_.push_back(best->before);
  return best;
}

std::vector<Place> Remedies::candidates(const Finding& race) {
  std::vector<InstId> path = race.calls;
  path.push_back(race.party.site);
  std::vector<Place> places;
  for (const InstId step : path) {
    effort_.spend(int64_t{program_.statements.size()} * Effort::kLane);
    if (effort_.is_spent()) break;
    // Backwards, a statement comes before those inside it, and then the one before it in the source.
    uint32_t unplaced = 0;  // Where a statement begins that is not uniform.
    for (const Statement& statement : std::views::reverse(program_.statements)) {
      const bool encloses = statement.code.contains(index_of(step));
      if (!encloses && statement.code.end != unplaced) continue;
      const Place start{InstId{statement.code.begin}, statement.offset};
      if (!is_uniform(start)) {
        unplaced = statement.code.begin;
        continue;
      }
      unplaced = 0;
      places.push_back(start);
      if (const std::optional<Place> end = end_of_body(program_, statement); encloses && end && is_uniform(*end)) {
        places.push_back(*end);
      }
    }
  }
  return places;
}

bool Remedies::is_uniform(Place place) {
  effort_.spend(int64_t{program_.code.size()} * Effort::kInstruction);
  return !effort_.is_spent() && allows_barrier_before(program_, place.before);
}

}  // namespace wgslc::races
