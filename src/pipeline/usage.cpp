// Callees come before their callers. So one sweep down the functions finds and scans those that are called, and one
// sweep back up its calls gives each function the effects of its callees.
#include "pipeline/usage.hpp"

#include <algorithm>

#include "ir/walker.hpp"

namespace wgslc {

bool Usage::needs_scan(const Pipeline& pipeline, const Pipeline::Entry& entry) {
  const auto is_storage = [&](GlobalId id) { return pipeline.program.globals[id].space == AddressSpace::storage; };
  const Function& function = pipeline.function(entry);
  return function.discards || pipeline.uses_writable_resource(entry) ||
         (!function.calls.empty() && std::ranges::any_of(pipeline.globals(entry), is_storage));
}

Usage::Usage(const Pipeline& pipeline) : program_(pipeline.program) {
  const std::span<const Pipeline::Entry> entries = pipeline.entries();
  if (std::ranges::none_of(entries, [&](const Pipeline::Entry& entry) { return needs_scan(pipeline, entry); })) return;
  resources_.resize(program_.globals.size());
  effects_.resize(program_.functions.size());
  for (const Pipeline::Entry& entry : entries) effects_[entry.point->function].is_called = true;

  LiveCode live(pipeline);
  for (uint32_t index = effects_.size(); index-- > 0;) {
    const FunctionId function{index};
    if (!effects_[function].is_called) continue;
    in_callee_ = !program_.functions[function].is_entry_point();
    live.find(program_.functions[function]);
    for (const InstId id : program_.effects.slice(program_.functions[function].effects)) {
      if (live.contains(id)) scan(function, program_.code[id]);
    }
  }
  while (!calls_.empty()) {
    const CallEdge call = calls_.pop();
    Effects& caller = effects_[call.caller];
    caller.discards |= effects_[call.callee].discards;
    caller.has_storage_barrier |= effects_[call.callee].has_storage_barrier;
    caller.has_texture_barrier |= effects_[call.callee].has_texture_barrier;
  }

  for (const Pipeline::Entry& entry : entries) {
    const Effects& effects = effects_[entry.point->function];
    for (const GlobalId id : pipeline.globals(entry)) {
      const AddressSpace space = program_.globals[id].space;
      const bool is_ordered = (space == AddressSpace::storage && effects.has_storage_barrier) ||
                              (space == AddressSpace::handle && effects.has_texture_barrier);
      Resource& resource = resources_[id];
      resource.shared |= is_ordered && resource.written && resource.has_plain_access;
    }
  }
}

void Usage::scan(FunctionId function, const Inst& inst) {
  switch (inst.opcode()) {
    case Opcode::Load: record(inst.as<inst::Load>().pointer, false, true); break;
    case Opcode::Store: record(inst.as<inst::Store>().pointer, true, true); break;
    case Opcode::StoreSwizzle: record(inst.as<inst::StoreSwizzle>().pointer, true, true); break;
    case Opcode::CallBuiltin: scan_builtin(inst.as<inst::CallBuiltin>(), effects_[function]); break;
    case Opcode::Discard: effects_[function].discards = true; break;
    case Opcode::Call:
      calls_.add({function, inst.as<inst::Call>().callee});
      scan_call(inst.as<inst::Call>());
      break;
    default: break;  // Nothing else touches memory.
  }
}

// The checker knows what becomes of a pointer argument. A texture argument is taken to be written.
void Usage::scan_call(const inst::Call& call) {
  effects_[call.callee].is_called = true;
  const std::span<const Parameter> parameters = program_.parameters_of(program_.functions[call.callee]);
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    const Value argument = program_.list(call.arguments)[i];
    const TypeKind kind = program_.types[parameters[i].type].kind;
    if (kind == TypeKind::texture) record(argument, true, true);
    if (kind != TypeKind::pointer) continue;
    record(argument, (parameters[i].uses & kWrites) != 0, parameters[i].uses != 0);
    if (const Value root = root_of(program_, argument); root.is_global())
      resources_[root.global()].used_by_callee = true;
  }
}

// A builtin is taken to write its first argument's resource, unless it is known not to.
void Usage::scan_builtin(const inst::CallBuiltin& call, Effects& effects) {
  effects.has_storage_barrier |= call.builtin == Builtin::storageBarrier;
  effects.has_texture_barrier |= call.builtin == Builtin::textureBarrier;
  const bool only_measures = call.builtin == Builtin::arrayLength || call.builtin == Builtin::bufferLength ||
                             call.builtin == Builtin::textureDimensions || call.builtin == Builtin::textureNumLayers;
  if (call.arguments.empty() || only_measures) return;
  const Value subject = program_.list(call.arguments)[0];
  record(subject, call.builtin != Builtin::textureLoad && call.builtin != Builtin::subgroupMatrixLoad,
         program_.types[program_.type_of(subject)].kind != TypeKind::atomic);
}

void Usage::record(Value pointer, bool writes, bool is_plain) {
  const Value root = root_of(program_, pointer);
  if (!root.is_global()) return;
  Resource& resource = resources_[root.global()];
  const bool has_atomic = program_.types[program_.globals[root.global()].type].has(kHasAtomic);
  resource.written |= (writes || has_atomic) && program_.is_writable_resource(root.global());
  resource.used_by_callee |= in_callee_;
  resource.has_plain_access |= is_plain;
}

}  // namespace wgslc
