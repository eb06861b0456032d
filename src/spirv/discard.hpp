// `discard` makes an invocation a helper: it writes nothing more, but goes on so that derivatives still work.
// Vulkan 1.3 has an instruction for that. Before it, a private flag guards every later write, and the invocation is
// killed as its entry point returns.
#pragma once

#include "pipeline/usage.hpp"
#include "spirv/body.hpp"

namespace wgslc {

class Discards {
 public:
  Discards(const Pipeline& pipeline, const Usage& usage, SpirvModule& module, Body& body);

  // Whether the entry point's writes, and those of its callees, must test the flag.
  [[nodiscard]] bool must_guard(const Pipeline::Entry& entry) const;

  void discard();
  void kill_if_discarded(const Function& entry_point);

 private:
  friend class WriteGuard;

  Id skipped_atomic_result(TypeId type);

  const Pipeline& pipeline_;
  const Usage& usage_;
  SpirvModule& module_;
  Body& body_;
  Id flag_{};
  Id skipped_atomics_{};  // A private count.
};

// Goes around one function's writes to buffers and textures. It adds nothing unless it is active.
class WriteGuard {
 public:
  WriteGuard() = default;
  explicit WriteGuard(Discards& discards) : discards_(&discards) {}

  [[nodiscard]] bool is_active() const { return discards_ != nullptr; }

  template <class Write>
  void write(Write write) const {
    if (!is_active()) return write();
    Body& body = discards_->body_;
    body.if_then(body.op(Op::OpLoad, kBool, discards_->flag_), write, false);
  }

  // For an atomic operation with a result. A discarded invocation gets `otherwise`, or if that is none, a value that
  // differs from one time to the next.
  template <class Update>
  Id update(TypeId type, Id otherwise, Update update) const {
    if (!is_active()) return update();
    Body& body = discards_->body_;
    if (otherwise == Id::none) otherwise = discards_->skipped_atomic_result(type);
    const Id before = body.block();
    Id result{};
    Id after{};
    write([&] {
      result = update();
      after = body.block();
    });
    return body.op(Op::OpPhi, type, result, after, otherwise, before);
  }

 private:
  Discards* discards_ = nullptr;
};

}  // namespace wgslc
