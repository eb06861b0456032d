// The words of the race checker's warnings.
#pragma once

#include "races/remedy.hpp"

namespace wgslc::races {

// As the diagnostic filters around its places set it.
FilterSeverity severity_of(const Program& program, const Finding& finding);

void report(const Subject& subject, const Pipeline::Entry& entry, const Finding& finding, std::optional<Place> remedy,
            Diagnostics& diagnostics);

}  // namespace wgslc::races
