// What only some shader stages may do: collective builtins, `discard`, workgroup memory and writable resources. Such a
// use limits its function, and so every caller.
#pragma once

#include "base/diagnostics.hpp"
#include "ir/program.hpp"

namespace wgslc {

class StageLimits {
 public:
  enum class Kind : uint8_t { operation, workgroup_variable, writable_resource, call };

  StageLimits(const Program& program, Diagnostics& diagnostics) : program_(program), diagnostics_(diagnostics) {}

  // These record the current function's uses and calls.
  void use(Kind kind, Stages allowed, Span place, FunctionId callee = {}) {
    if (allowed == kAllStages) return;
    current_.allowed &= allowed;
    uses_.emplace(kind, allowed, place, callee);
  }
  void call(FunctionId callee, Span place) { use(Kind::call, functions_[callee].allowed, place, callee); }
  void end_function();

  // Reports each use that the entry point reaches and its stage forbids, once for all entry points of the stage.
  void check(FunctionId entry, Stage stage);

 private:
  struct Use {
    Kind kind;
    Stages allowed;
    Span place;
    FunctionId callee;
  };

  struct OfFunction {
    Stages allowed = kAllStages;
    Stages reported = 0;
    Range uses;
  };

  // A function on the way from the entry point.
  struct Visit {
    FunctionId function;
    Span call;
    uint32_t caller;  // Its Visit.
  };

  void report(const Use& use, Stage stage, std::span<const Visit> visits, uint32_t visit);

  const Program& program_;
  Diagnostics& diagnostics_;
  Vector<OfFunction, 16, FunctionId> functions_;
  Vector<Use, 32> uses_;
  OfFunction current_;
};

}  // namespace wgslc
