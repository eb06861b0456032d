#include "spirv/discard.hpp"

#include <algorithm>

namespace wgslc {

Discards::Discards(const Pipeline& pipeline, const Usage& usage, SpirvModule& module, Body& body)
    : pipeline_(pipeline), usage_(usage), module_(module), body_(body) {
  const auto discards = [&](const Pipeline::Entry& entry) { return usage.discards(pipeline.function(entry)); };
  if (!has_vulkan_1_3(pipeline.options.target) && std::ranges::any_of(pipeline.entries(), discards)) {
    flag_ = module.own_private(kBool, module.zero(kBool));
  }
}

bool Discards::must_guard(const Pipeline::Entry& entry) const {
  return flag_ != Id::none && usage_.discards(pipeline_.function(entry)) && pipeline_.uses_writable_resource(entry);
}

void Discards::discard() {
  if (flag_ != Id::none) {
    body_.code.op(Op::OpStore, flag_, module_.boolean(true));
  } else {
    module_.needs.add(Need::demote);
    body_.code.op(Op::OpDemoteToHelperInvocation);
  }
}

void Discards::kill_if_discarded(const Function& entry_point) {
  if (flag_ == Id::none || !usage_.discards(entry_point)) return;
  body_.if_then(body_.op(Op::OpLoad, kBool, flag_), [&] { body_.terminate(Op::OpKill); });
}

// WGSL allows any value, but under a fixed one some loop never ends: one that waits for a lock to be 0, or to be 1, or
// for a counter to pass a bound. So the results are 0, 1 and a growing count. The count's set bits choose among them,
// since those have no period for a loop to fall into step with.
Id Discards::skipped_atomic_result(TypeId type) {
  if (skipped_atomics_ == Id::none) skipped_atomics_ = module_.own_private(kU32, module_.u32(0));
  const Id before = body_.op(Op::OpLoad, kU32, skipped_atomics_);
  const Id count = body_.op(Op::OpIAdd, kU32, before, module_.u32(1));
  body_.code.op(Op::OpStore, skipped_atomics_, count);
  const Id choices = body_.construct(kVec3u, std::array{count, module_.u32(0), module_.u32(1)});
  const Id ones = body_.op(Op::OpBitCount, kU32, count);
  const Id choice = body_.op(Op::OpUMod, kU32, ones, module_.u32(3));
  const Id result = body_.op(Op::OpVectorExtractDynamic, kU32, choices, choice);
  return body_.convert(result, kU32, type);
}

}  // namespace wgslc
