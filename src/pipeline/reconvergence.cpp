// In WGSL, control flow that is uniform at a call is uniform after it. SPIR-V promises that only if the invocations
// leave each construct through its merge block (its §2.2.5), which a nested return does not.
//
// One pass, callees first, finds each function's last collective operation. A second, callers first, marks each call
// that comes before that operation, or shares a loop with it, or is in a function that is itself marked.
#include "pipeline/reconvergence.hpp"

namespace wgslc {

Reconvergence::Reconvergence(const Pipeline& pipeline) : program_(pipeline.program) {
  for (const Function& function : program_.functions) facts_.add({last_collective(function)});
  for (const Pipeline::Entry& entry : pipeline.entries()) facts_[entry.point->function].reached = true;
  for (uint32_t index = facts_.size(); index-- > 0;) {
    const Facts caller = facts_[FunctionId{index}];
    if (!caller.reached) continue;
    const Function& function = program_.functions[FunctionId{index}];
    InstId horizon{};  // Found on first need, since it takes a scan.
    for (const InstId site : program_.calls.slice(function.calls)) {
      const auto* call = program_.code[site].if_is<inst::Call>();
      if (call == nullptr) continue;
      Facts& callee = facts_[call->callee];
      callee.reached = true;
      if (caller.followed || site < caller.last_collective) {
        callee.followed = true;
      } else if (caller.last_collective != InstId::none) {
        if (horizon == InstId::none) horizon = end_of_loops_around(function, caller.last_collective);
        if (site < horizon) callee.followed = true;
      }
    }
  }
}

InstId Reconvergence::last_collective(const Function& function) const {
  InstId last{};
  for (const InstId site : program_.calls.slice(function.calls)) {
    const auto* call = program_.code[site].if_is<inst::Call>();
    if (call == nullptr || facts_[call->callee].last_collective != InstId::none) last = site;
  }
  return last;
}

// The place itself, if it is in no loop.
InstId Reconvergence::end_of_loops_around(const Function& function, InstId place) const {
  for (uint32_t at = function.code.begin; at < index_of(place); ++at) {
    const auto* loop = program_.code[InstId{at}].if_is<inst::Loop>();
    if (loop != nullptr && loop->end > place) return loop->end;
  }
  return place;
}

bool Reconvergence::needs_single_exit(FunctionId id) const {
  if (!facts_[id].followed) return false;
  // No code follows a return in its block, so any but the last instruction is nested.
  const Range code = program_.functions[id].code;
  for (uint32_t at = code.begin; at + 1 < code.end; ++at) {
    if (program_.code[InstId{at}].is<inst::Return>()) return true;
  }
  return false;
}

}  // namespace wgslc
