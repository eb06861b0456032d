// What a pipeline's entry points really do with their resources, counting only the code that can run.
#pragma once

#include "pipeline/live_code.hpp"

namespace wgslc {

class Usage {
 public:
  explicit Usage(const Pipeline& pipeline);

  // Of a storage buffer or storage texture. One that is never written can be read through any cache. An atomic counts
  // as written when it is read, since it may be waiting for another dispatch.
  [[nodiscard]] bool is_written(GlobalId resource) const { return !resources_.empty() && resources_[resource].written; }

  // Whether a barrier can order one invocation's write before another's access, where either is not atomic. Only
  // then must its accesses be `Coherent`, or non-private under the Vulkan memory model.
  [[nodiscard]] bool is_shared(GlobalId resource) const { return !resources_.empty() && resources_[resource].shared; }

  // Of a storage buffer: by name outside the entry points, or through an argument.
  [[nodiscard]] bool is_used_by_callee(GlobalId buffer) const {
    return !resources_.empty() && resources_[buffer].used_by_callee;
  }

  // Itself or in its callees.
  [[nodiscard]] bool discards(const Function& entry_point) const {
    return !effects_.empty() && effects_[program_.entry_points[entry_point.entry_point].function].discards;
  }

 private:
  struct Resource {
    bool written = false;
    bool has_plain_access = false;
    bool used_by_callee = false;
    bool shared = false;
  };

  struct Effects {
    bool is_called = false;
    bool discards = false;
    bool has_storage_barrier = false;
    bool has_texture_barrier = false;
  };

  struct CallEdge {
    FunctionId caller{};
    FunctionId callee{};
  };

  static bool needs_scan(const Pipeline& pipeline, const Pipeline::Entry& entry);
  void scan(FunctionId function, const Inst& inst);
  void scan_call(const inst::Call& call);
  void scan_builtin(const inst::CallBuiltin& call, Effects& effects);
  void record(Value pointer, bool writes, bool is_plain);

  const Program& program_;
  bool in_callee_ = false;  // While scanning.
  // Both stay empty if every answer is sure to be no.
  Vector<Resource, 32, GlobalId> resources_;
  Vector<Effects, 32, FunctionId> effects_;
  Vector<CallEdge, 16> calls_;
};

}  // namespace wgslc
