// The things that the command does.
#pragma once

#include "arguments.hpp"
#include "failure.hpp"

namespace wgslc::command {

/// Compiles, reflects or links.
Exit build(const Arguments& arguments);

Exit check(const Arguments& arguments);

}  // namespace wgslc::command
