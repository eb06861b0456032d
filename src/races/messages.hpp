// The words of the race checker's warnings.
#pragma once

#include "races/interpreter.hpp"

namespace wgslc::races {

// As the diagnostic filters around its places set it.
FilterSeverity severity_of(const Program& program, const Finding& finding);

// `remedy` is the statement that needs a barrier before it, if there is one.
void report(const Subject& subject, const Pipeline::Entry& entry, const Finding& finding, const Statement* remedy,
            Diagnostics& diagnostics);

}  // namespace wgslc::races
