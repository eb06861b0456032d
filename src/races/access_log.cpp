// Accesses are only listed until the next barrier. Then those to variables that were written are replayed, one
// invocation at a time, over a shadow of each leaf that holds who touched it last. A conflict is its own witness.
//
// An `atomicStore` conflicts with a read-modify-write, but with no other store. Loads of atomics conflict with nothing.
#include "races/access_log.hpp"

#include <algorithm>
#include <utility>

namespace wgslc::races {

// In a trial. It bounds the work of judging them.
constexpr size_t kMostFindings = 256;

void AccessLog::record(const Access& access) {
  const Pointer& pointer = access.pointer;
  if (!pointer.leaf.is_known()) {
    outcome.lost_accesses = true;
    return;
  }
  const Mask outside = pointer.overrun.invocations.with_only(0);
  const Entry entry{.site = access.site,
                    .kind = access.kind,
                    .variable = pointer.variable->global,
                    .leaf = pointer.leaf,
                    .leaves = shapes_.leaves(pointer.type),
                    .invocations = outside.is_zero() ? access.invocations : words_.except(access.invocations, outside),
                    .frame = frame_,
                    .is_component = pointer.is_component};
  effort_.spend(Effort::kInstruction);
  outcome.sites[access.site].depends_on_inputs |= entry.leaf.from(kInputs) || entry.invocations.from(kData);

  if (entry.kind == AccessKind::atomic_load || entry.invocations.is_zero()) return;
  entries_.push_back(entry);
  if (!entry.overwrites()) return;
  ShadowedVariable& variable = variables_[entry.variable];
  variable.leaves.resize(pointer.variable->size);
  variable.overwritten_in = interval_;
}

void AccessLog::record_overrun(const Access& access) {
  const Overrun& overrun = access.pointer.overrun;
  const Mask outside = words_.both(access.invocations, overrun.invocations);
  if (outside.is_zero() || !outside.is_known() || !overrun.leaf.is_known()) return;

  // Indexed by the global id, the array may be meant for as many invocations as the bounds test lets through.
  const bool is_bounded_by_input = overrun.index.from(kGroup) && outside.from(kParameter);
  if (overrun.index.from(kInputs) || outside.from(kLimit | kData) || is_bounded_by_input) {
    // Made-up data overruns in nearly every trial, so only parameters discredit one.
    if (!outside.from(kData)) outcome.inputs_overrun = true;
    return;
  }
  if (!is_new(InstId::none, access.site) || outcome.findings.size() == kMostFindings) return;
  const uint32_t lane = words_.first(outside);
  const uint32_t bits = words_.at(overrun.index, lane);
  outcome.findings.push_back({.problem = Problem::workgroup_index,
                              .variable = access.pointer.variable->global,
                              .leaf = words_.at(overrun.leaf, lane),
                              .party = {access.site, access.kind, lane},
                              .origins = static_cast<Origins>(outside.origins & kSubgroups),
                              .indexed = overrun.type,
                              .index = overrun.is_signed ? int64_t{static_cast<int32_t>(bits)} : int64_t{bits}});
}

void AccessLog::barrier() {
  for (uint32_t place = 0; place < entries_.size() && !effort_.is_spent(); ++place) {
    ShadowedVariable& variable = variables_[entries_[place].variable];
    if (variable.overwritten_in == interval_) replay(place, variable.leaves);
  }
  first_serial_ += static_cast<uint32_t>(entries_.size());
  entries_.clear();
  wrong_barriers_.clear();
  ++interval_;
}

void AccessLog::replay(uint32_t place, std::vector<Shadow>& shadows) {
  const Entry entry = entries_[place];
  effort_.spend(int64_t{entry.leaves} * words_.invocations() * Effort::kLane);
  if (effort_.is_spent()) return;

  uint32_t count = 0;
  words_.for_each(entry.invocations, [&](uint32_t lane) {
    ++count;
    const Touch touch{first_serial_ + place, lane};
    const uint32_t begin = words_.at(entry.leaf, lane);
    for (uint32_t leaf = begin; leaf < begin + entry.leaves; ++leaf) {
      const auto test = [&](const Touches& touches) {
        const Touch rival = touches.latest.invocation != lane ? touches.latest : touches.other;
        if (rival.serial >= first_serial_) conflict(rival, touch, leaf);
      };
      Shadow& shadow = shadows[leaf];
      if (entry.kind != AccessKind::atomic_store) test(shadow.overwritten);
      if (entry.overwrites()) test(shadow.used);
      Touches& own = entry.overwrites() ? shadow.overwritten : shadow.used;
      if (own.latest.invocation != lane) own.other = own.latest;
      own.latest = touch;
    }
  });
  const uint32_t invocation = count == 1 ? words_.first(entry.invocations) : Visit::kSeveral;
  // A count of one, in a loop that one invocation runs, keeps any two accesses apart and shows nothing.
  if (count == 1 && words_.at(entry.leaf, invocation) == 0) return;
  std::vector<Visit>& visits = outcome.sites[entry.site].visits;
  if (visits.empty() || visits.back().interval != interval_) visits.push_back({interval_, invocation});
  if (visits.back().invocation != invocation) visits.back().invocation = Visit::kSeveral;
}

void AccessLog::conflict(Touch earlier, Touch later, uint32_t leaf) {
  const uint32_t first_place = earlier.serial - first_serial_;
  const uint32_t second_place = later.serial - first_serial_;
  const Entry& first = entries_[first_place];
  const Entry& second = entries_[second_place];
  effort_.spend(Effort::kLane);
  // Real data may keep two such accesses apart: only one invocation finds the key, say.
  if ((first.doubts() & second.doubts() & kData) != 0) return;
  // On atomics that the inputs choose, the order may be meant to be open.
  if (is_atomic(second.kind) && first.leaf.from(kInputs) && second.leaf.from(kInputs)) return;
  if (!is_new(first.site, second.site)) return;

  outcome.sites[first.site].has_collided = true;
  outcome.sites[second.site].has_collided = true;
  if (outcome.findings.size() == kMostFindings) return;

  Finding finding{.problem = Problem::workgroup_race,
                  .variable = second.variable,
                  .leaf = leaf,
                  .party = {second.site, second.kind, later.invocation},
                  .origins = static_cast<Origins>(first.doubts() | second.doubts()),
                  .has_fixed_indices = !first.leaf.from(kInputs) && !second.leaf.from(kInputs),
                  .earlier = {first.site, first.kind, earlier.invocation},
                  .is_of_components = first.is_component && second.is_component};
  for (uint32_t frame = second.frame; frame != 0; frame = frames_[frame].caller) {
    finding.calls.insert(finding.calls.begin(), frames_[frame].call);
  }
  for (const WrongBarrier& barrier : wrong_barriers_) {
    if (first_place < barrier.next_entry && barrier.next_entry <= second_place) finding.wrong_barrier = barrier.id;
  }
  effort_.spend(Effort::kEvaluation + std::ssize(wrong_barriers_));
  outcome.findings.push_back(std::move(finding));
}

bool AccessLog::is_new(InstId earlier, InstId later) {
  return std::exchange(reported_in_[pair_key(earlier, later)], trial_) != trial_;
}

void AccessLog::enter_call(InstId id) {
  frames_.push_back({id, frame_});
  frame_ = static_cast<uint32_t>(frames_.size() - 1);
}

Outcome AccessLog::finish() {
  barrier();
  frames_.resize(1);
  ++trial_;
  outcome.ran_out = outcome.ran_out || effort_.is_spent();
  return std::exchange(outcome, {});
}

}  // namespace wgslc::races
