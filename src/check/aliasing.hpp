// The part of alias analysis (§11.4.1) that concerns module-scope variables: a callee must not reach one both through
// a pointer argument and by name, if either way writes it.
#pragma once

#include "base/diagnostics.hpp"
#include "ir/program.hpp"

namespace wgslc {

class GlobalAliasing {
 public:
  // These record the current function's uses and calls, in unreachable code too.
  void use(GlobalId global, Uses uses) { events_.add({index_of(global), uses}); }
  void call(FunctionId callee) { events_.add({index_of(callee), 0}); }
  void end_function() { function_ends_.add(events_.size()); }

  void pass(GlobalId global, Uses uses, FunctionId callee, Span argument) {
    arguments_.add({global, uses, callee, argument});
  }

  void check(const Program& program, Diagnostics& diagnostics) const;

 private:
  struct Event {
    uint32_t subject;  // A global, or with no uses a callee.
    Uses uses;
  };

  struct PointerArgument {
    GlobalId global;
    Uses uses;
    FunctionId callee;
    Span source;
  };

  Vector<Event, 64> events_;
  Vector<uint32_t, 16> function_ends_;
  Vector<PointerArgument, 4> arguments_;
};

}  // namespace wgslc
