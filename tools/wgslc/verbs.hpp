// The things that the command does.
#pragma once

#include "arguments.hpp"
#include "failure.hpp"

namespace wgslc::command {

Exit compile(const Arguments& arguments);
Exit dump_ir(const Arguments& arguments);
Exit reflect(const Arguments& arguments);
Exit link(const Arguments& arguments);
Exit check(const Arguments& arguments);

}  // namespace wgslc::command
