// Drives the steps from files to a checked program: sources, each file's syntax, resolved names, the `Program`.
#pragma once

#include <string>

#include "base/diagnostics.hpp"
#include "front/file_cache.hpp"
#include "ir/program.hpp"
#include "resolve/resolution.hpp"
#include "wgslc/options.hpp"

namespace wgslc {

struct FrontInput {
  SharedFile root;
  const ModuleOptions& options;
  FileCache* files = nullptr;  // Where other files come from. With none, there are no others.
};

// The steps up to resolved names. `program` gets only what those point into: the sources, and the names that are made.
void resolve_module(const FrontInput& input, Program& program, Resolution& resolution, Diagnostics& diagnostics);

// Reports every shader-creation error. `program` is whole only if there are none, but its sources are always the files
// that were read. If there are none and `linked` is given, that gets the shader as one file of plain WGSL.
void check_module(const FrontInput& input, Program& program, Diagnostics& diagnostics, std::string* linked = nullptr);

}  // namespace wgslc
