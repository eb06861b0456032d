#include "races/races.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/limits.hpp"
#include "races/messages.hpp"
#include "races/remedy.hpp"
#include "races/verdict.hpp"

namespace wgslc {
namespace races {
namespace {

// None if an override leaves it open, or if it is too large to run.
std::optional<Workgroup> workgroup_of(const Pipeline& pipeline, const EntryPoint& point) {
  const auto number = [&](Value value, uint32_t if_absent) {
    return value ? pipeline.integer(pipeline.defaults(), value).value_or(0) : if_absent;
  };
  Workgroup workgroup{.subgroup_size = number(point.subgroup_size, kUsualSubgroupSize)};
  uint64_t invocations = 1;
  for (size_t axis = 0; axis < workgroup.size.size(); ++axis) {
    workgroup.size[axis] = number(point.workgroup_size[axis], 1);
    invocations *= workgroup.size[axis];
    if (invocations == 0 || invocations > limits::kRaceInvocations) return std::nullopt;
  }
  return workgroup.subgroup_size == 0 ? std::nullopt : std::optional(workgroup);
}

// Whether the interpreter can hold every value that it needs, and shadow every workgroup variable.
bool fits(const Subject& subject) {
  const Program& program = subject.pipeline.program;
  const auto is_small = [&](Value value) {
    return subject.shapes.leaves(program.type_of(value)) <= limits::kRaceLeaves;
  };
  for (uint32_t id = 0; id < program.globals.size(); ++id) {
    const AddressSpace space = program.globals[GlobalId{id}].space;
    const bool is_held = space == AddressSpace::workgroup ||
                         (space == AddressSpace::private_ && subject.slice.needs_value(GlobalId{id}));
    if (is_held && !is_small(GlobalId{id})) return false;
  }
  for (uint32_t id = 0; id < program.code.size(); ++id) {
    if (subject.slice.needs_value(InstId{id}) && !is_small(InstId{id})) return false;
  }
  return true;
}

std::vector<Outcome> run_trials(Interpreter& interpreter, const Effort& effort) {
  std::vector<Trial> trials(std::begin(kTrials), std::end(kTrials));
  std::vector<Outcome> outcomes;
  for (size_t next = 0; next < trials.size(); ++next) {
    // A quarter of the effort is kept for remedies, and no trial gets more than half of the rest.
    outcomes.push_back(interpreter.run(trials[next], {}, (effort.left() - limits::kRaceEffort / 4) / 2));
    if (!outcomes.back().reads_inputs) break;
    for (const uint32_t hint : outcomes.back().hints) add_trials_for(hint, trials);
  }
  return outcomes;
}

class Checker {
 public:
  Checker(const Pipeline& pipeline, Diagnostics& diagnostics) : subject_{pipeline}, diagnostics_(diagnostics) {}

  // Returns whether it followed every access.
  bool check(const Pipeline::Entry& entry) {
    const std::optional<Workgroup> workgroup = workgroup_of(subject_.pipeline, *entry.point);
    if (!workgroup || !fits_ || pipeline_effort_.is_spent()) return false;
    Effort effort(limits::kRaceEffort);
    Interpreter interpreter(subject_, entry, *workgroup, effort);

    const std::vector<Outcome> outcomes = run_trials(interpreter, effort);
    Remedies remedies(program_, interpreter, effort);
    report_mistakes(entry, convict(outcomes), remedies);

    const bool is_followed = are_all_followed(interpreter.accesses(), outcomes);
    pipeline_effort_.spend(limits::kRaceEffort - effort.left());
    return is_followed;
  }

 private:
  // One mistake gives one warning. A missing barrier ends all the races that it caused. Of the findings that no barrier
  // ends, the first on each variable stands for the rest.
  void report_mistakes(const Pipeline::Entry& entry, std::span<const Conviction> convictions, Remedies& remedies) {
    HashMap<bool> unremedied;
    for (const auto [finding, trial] : convictions) {
      const uint64_t subject = pair_key(finding->problem, finding->variable);
      if (severity_of(program_, *finding) == FilterSeverity::off || unremedied.find(subject)) continue;
      if (finding->is_race() && !remedies.remains(*finding, *trial)) continue;
      const std::optional<Place> remedy = finding->is_race() ? remedies.find(*finding, *trial) : std::nullopt;
      if (!remedy) unremedied[subject] = true;
      // Entry points may share the function that has the mistake.
      if (std::exchange(reported_[finding->sites()], true)) continue;
      report(subject_, entry, *finding, remedy, diagnostics_);
    }
  }

  Subject subject_;
  const Program& program_ = subject_.pipeline.program;
  Diagnostics& diagnostics_;
  bool fits_ = fits(subject_);
  Effort pipeline_effort_{limits::kRacePipelineEffort};
  HashMap<bool> reported_;
};

}  // namespace
}  // namespace races

std::vector<RaceCheck> check_races(const Pipeline& pipeline, Diagnostics& diagnostics) {
  std::vector<RaceCheck> checks;
  std::optional<races::Checker> checker;  // A shader with no workgroup memory pays for none of it.
  for (const Pipeline::Entry& entry : pipeline.entries()) {
    if (entry.point->stage != Stage::compute) continue;
    const bool has_memory = std::ranges::any_of(pipeline.globals(entry), [&](GlobalId id) {
      return pipeline.program.globals[id].space == AddressSpace::workgroup;
    });
    if (has_memory && !checker) checker.emplace(pipeline, diagnostics);
    checks.push_back({std::string(pipeline.name(entry)), !has_memory || checker->check(entry)});
  }
  return checks;
}

}  // namespace wgslc
