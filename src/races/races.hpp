// The race checker: finds data races, and indices out of range, in workgroup memory. It runs one workgroup on a few
// sets of made-up inputs, so each warning has a witness. It is a finder, and its silence is no proof.
//
//   slice        chooses the instructions that matter,
//   interpreter  runs them for each of the `trials`, on `words`,
//   access_log   finds the conflicts in a trial,
//   verdict      leaves out those that are the inputs' fault,
//   remedy       finds the place for a barrier, and
//   messages     tells the user.
#pragma once

#include <vector>

#include "pipeline/pipeline.hpp"
#include "wgslc/reflection.hpp"

namespace wgslc {

// Says of each compute entry point how far it got.
std::vector<RaceCheck> check_races(const Pipeline& pipeline, Diagnostics& diagnostics);

}  // namespace wgslc
