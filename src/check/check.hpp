// The semantic pass. It visits each declaration once, in dependency order, and appends checked code as it goes.
//
// Its state is divided by how long it lives:
//   ModuleState        the whole module: what each declaration turned out to be
//   Context            one declaration: its file, and messages about it. Each checker below is one.
//   ExpressionChecker  one declaration's expressions, with TypeChecker for those that name types
//   DeclarationChecker values, variables and structures
//   FunctionChecker    one function's header, and BodyChecker its statements
//   InterfaceChecker   the rules for entry points and their inputs and outputs
//
// An error throws Abandon, which ends only its own statement or declaration. What that would have declared stays
// poisoned, and a use of it abandons its statement in silence.
//
// Expressions and blocks recurse, and must reach their limits of nesting on a small stack. The functions here that are
// `noinline` have large frames, which would otherwise be part of every level.
#pragma once

#include "base/diagnostics.hpp"
#include "ir/program.hpp"
#include "resolve/resolution.hpp"

namespace wgslc {

struct Allowed {
  Extensions at_first = kLanguageExtensions;  // Before any directive.
  Extensions disabled;
  bool auto_bind = false;  // Resources and vertex inputs may leave out their numbers.
};

void check(const Resolution& resolution, Allowed allowed, Program& program, Diagnostics& diagnostics);

}  // namespace wgslc
