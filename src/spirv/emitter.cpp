// Functions, calls, and the instructions on memory.
#include "spirv/emitter.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "spirv/emit.hpp"

namespace wgslc {
namespace {

bool is_specialized_on(const Type& parameter) { return parameter.kind == TypeKind::pointer || parameter.is_handle(); }

// In the steps of a `Budget`. Code that emits nothing still takes time in each copy of its function.
constexpr uint64_t kInstructionSteps = 2;
constexpr uint64_t kProofSteps = 16;

}  // namespace

Emitter::Emitter(const Pipeline& pipeline, Diagnostics& diagnostics)
    : pipeline(pipeline), module(pipeline, diagnostics), entries_(pipeline.entries()), diagnostics_(diagnostics) {
  results_.extend(code_.size());
}

void Emitter::run() {
  if (pipeline.options.spec_constants) specialize_overrides();
  const auto discards = [&](const Pipeline::Entry& entry) { return program.functions[entry.point->function].discards; };
  if (pipeline.options.target < TargetEnv::vulkan1_3 && std::ranges::any_of(entries_, discards)) {
    const Id type = module.type(kBool);
    memory.own_privates.add(discarded_ = module.variable(StorageClass::Private, type, module.zero(kBool)));
  }
  for (const Pipeline::Entry& entry : entries_) entry_point(entry);
  // NOLINTNEXTLINE(modernize-loop-convert): each may add more.
  for (uint32_t i = 0; i < instances_.size(); ++i) function(Instance(instances_[i]));
  if (set_up_function_ != Id::none) set_up_open_values();
  declare_entry_points();
}

Id Emitter::early_value(Value value) {
  const ConstantId constant = known(value);
  return constant != ConstantId::none ? module.constant(constant) : open_value(value.override_expression());
}

void Emitter::declare_global(GlobalId id) {
  const Global& global = program.globals[id];
  const Type& type = types_[global.type];
  const Size count =
      type.open_count ? size(type.open_count, "the size of a workgroup variable", global.span) : Size{type.count};
  Id initializer{};
  if (global.space == AddressSpace::private_) {
    // An initializer that is left open is stored by `set_up_open_values`.
    const ConstantId constant = known(global.initializer);
    initializer = constant != ConstantId::none ? module.constant(constant) : module.zero(global.type);
  }
  memory.declare_global(id, count, initializer);
}

void Emitter::function(const Instance& instance) {
  const Function& function = program.functions[instance.function];
  const std::span<const Parameter> parameters = program.parameters_of(function);
  guards_writes_ = instance.guards_writes;
  std::span<const ShapeId> shapes = shapes_.slice(instance.shapes);
  Ids types;
  for (const Parameter& parameter : parameters) {
    if (is_specialized_on(types_[parameter.type])) {
      memory.add_parameter_types(take_first(shapes), types);
    } else if (is_passed_in_memory(parameter.type)) {
      types.add(module.pointer_type(StorageClass::Function, module.type(parameter.type)));
    } else {
      types.add(module.type(parameter.type));
    }
  }
  memory.begin_function();
  const Ids ids = body.begin_function(instance.id, function.result, types);
  std::span<const Id> rest = ids;
  shapes = shapes_.slice(instance.shapes);
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    uint32_t& result = results_[InstId{function.code.begin + i}];
    if (is_specialized_on(types_[parameters[i].type])) {
      result = index_of(memory.join_pointer(take_first(shapes), rest));
    } else if (is_passed_in_memory(parameters[i].type)) {
      result = index_of(body.op(Op::OpLoad, parameters[i].type, take_first(rest)));
    } else {
      result = index_of(take_first(rest));
    }
  }
  budget_.spend(kInstructionSteps * memory.pointer_count());
  module.name(instance.id, function.name);
  function_code(function, reconvergence_.needs_single_exit(instance.function));
}

uint32_t Emitter::most(Value value) {
  if (value.is_instruction()) budget_.spend(kProofSteps);
  return proofs.most(value);
}

Id Emitter::skipped_atomic_result(TypeId type) {
  if (!guards_writes_) return Id::none;
  if (skipped_atomics_ == Id::none) {
    const Id zero = module.u32(0);
    skipped_atomics_ = module.variable(StorageClass::Private, module.type(kU32), zero);
    memory.own_privates.add(skipped_atomics_);
  }
  const Id before = body.op(Op::OpLoad, kU32, skipped_atomics_);
  const Id count = body.op(Op::OpIAdd, kU32, before, module.u32(1));
  body.code.op(Op::OpStore, skipped_atomics_, count);
  const Id choices = body.construct(kVec3u, std::array{count, module.u32(0), module.u32(1)});
  const Id ones = body.op(Op::OpBitCount, kU32, count);
  const Id choice = body.op(Op::OpUMod, kU32, ones, module.u32(3));
  const Id result = body.op(Op::OpVectorExtractDynamic, kU32, choices, choice);
  return convert(result, kU32, type);
}

// The parameters already have their results.
void Emitter::function_code(const Function& function, bool single_exit) {
  budget_.spend(kInstructionSteps * function.code.size());
  function_ = &function;
  if (single_exit) begin_single_exit();
  proofs.begin_function(function);
  walker_.walk(function.code, [&]<class Fields>(InstId id, const Inst& inst, const Fields& fields) {
    if (index_of(id) % 64 == 0) module.check_size(body.code.size());
    if (!source_files_.empty()) mark_line(id);
    if constexpr (HasRole<Fields, Role::operation>) {
      results_[id] = index_of(operation(inst.type, fields));
    } else if constexpr (is_control_flow(kOpcode<Fields>)) {
      control_flow(id, fields);
    } else if constexpr (std::is_same_v<Fields, inst::Store> || std::is_same_v<Fields, inst::StoreSwizzle>) {
      emit(inst, fields);
    } else if constexpr (!std::is_same_v<Fields, inst::Parameter>) {
      results_[id] = index_of(emit(inst, fields));
    }
    // The copy is made once, where it dominates every use.
    if (inst.has_temporary) temporaries_[index_of(id)] = memory.temporary(Id{results_[id]}, inst.type);
  });
  if (single_exit) end_single_exit();
  if (!source_files_.empty()) name_locals(function);
  body.end_function();
}

// An OpVariable's own initializer would not run again in a loop.
PointerId Emitter::emit(const Inst& inst, const inst::Variable& variable) {
  return memory.temporary(variable.initializer ? value(variable.initializer) : module.zero(inst.type), inst.type);
}

PointerId Emitter::emit(const Inst& /*inst*/, const inst::Temporary& temporary) {
  return this->temporary(temporary.value);
}

PointerId Emitter::emit(const Inst& /*inst*/, const inst::Member& member) {
  return memory.part(pointer(member.base), member.part);
}

PointerId Emitter::emit(const Inst& /*inst*/, const inst::Element& element) {
  return this->element(pointer(element.base), element.index);
}

Id Emitter::emit(const Inst& /*inst*/, const inst::Load& load) { return memory.load(pointer(load.pointer)); }

Id Emitter::emit(const Inst& inst, const inst::Call& call) {
  const FunctionId callee = call.callee;
  const std::span<const Value> given = program.list(call.arguments);
  const std::span<const Parameter> parameters = program.parameters_of(program.functions[callee]);
  budget_.spend(kInstructionSteps * parameters.size());
  Vector<ShapeId, 8> shapes;
  Ids arguments;
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    if (is_specialized_on(types_[parameters[i].type])) {
      shapes.add(memory.split_pointer(pointer(given[i]), arguments));
    } else if (is_passed_in_memory(parameters[i].type)) {
      arguments.add(memory.address(memory.temporary(value(given[i]), parameters[i].type)));
    } else {
      arguments.add(value(given[i]));
    }
  }
  module.check_limit(arguments.size(), limits::kParameters,
                     "parameters in one function, counting the indices of pointers,", {inst.offset});
  const Id instance = instance_of(callee, shapes, inst);
  return body.op_with_list(Op::OpFunctionCall, module.type(inst.type), arguments, instance);
}

Id Emitter::instance_of(FunctionId function, std::span<const ShapeId> shapes, const Inst& call) {
  uint64_t hash = mix_hash(0, index_of(function));
  for (const ShapeId shape : shapes) hash = mix_hash(hash, index_of(shape));
  uint32_t& place = instance_places_.find_or_add(hash, [&](uint32_t found) {
    const Instance& other = instances_[found - 1];
    return other.function == function && other.guards_writes == guards_writes_ &&
           std::ranges::equal(shapes_.slice(other.shapes), shapes);
  });
  if (place == 0) {
    const Function& callee = program.functions[function];
    if (!shapes.empty() && ++copies_[index_of(function)] > limits::kFunctionCopies) {
      diagnostics_.stop(Problem::limit, {call.offset},
                        format("'{}' is called with more kinds of pointer than the limit of {} copies of a function",
                               callee.name, limits::kFunctionCopies));
    }
    const uint32_t begin = shapes_.size();
    shapes_.append(shapes);
    instances_.add({function, module.new_id(), {begin, shapes_.size()}, guards_writes_});
    place = instances_.size();
  }
  return instances_[place - 1].id;
}

PointerId Emitter::temporary(Value composite) {
  if (composite.is_instruction()) return temporaries_.find(index_of(composite.instruction()));
  const TypeId type = program.type_of(composite);
  return known(composite) != ConstantId::none ? memory.constant_table(value(composite), type)
                                              : memory.temporary(value(composite), type);
}

PointerId Emitter::element(PointerId base, Value index) {
  return memory.clamped_element(base, value(index), program.type_of(index) == kI32, most(index));
}

PointerId Emitter::emit(const Inst& inst, const inst::Shrink& shrink) {
  return memory.shrink_buffer(pointer(shrink.buffer), inst.type);
}

PointerId Emitter::emit(const Inst& inst, const inst::View& view) {
  const PointerId buffer = pointer(view.buffer);
  const uint32_t aligned = ~(view.alignment - 1);
  const std::optional<uint32_t> constant = pipeline.integer(pipeline.fixed(), view.offset);
  Offset offset{constant.value_or(0) & aligned};
  if (!constant) {
    const Id given = value(view.offset);
    offset.variable = body.op(Op::OpBitwiseAnd, kU32, given, module.u32(aligned));
  }
  return memory.view(buffer, inst.type, offset, view.size ? unsigned_value(view.size) : Id::none);
}

template <class Write>
void Emitter::write_to(PointerId target, Write write) {
  if (memory.root(target).storage != StorageClass::StorageBuffer) return write();
  unless_discarded([&] {
    write();
    return Id::none;
  });
}

void Emitter::emit(const Inst& /*inst*/, const inst::Store& store) {
  const PointerId target = pointer(store.pointer);
  const Id stored = value(store.value);
  write_to(target, [&] { memory.store(target, stored); });
}

void Emitter::emit(const Inst& inst, const inst::StoreSwizzle& store) {
  const PointerId target = pointer(store.pointer);
  const Id stored = value(store.value);
  write_to(target, [&] {
    for (uint32_t i = 0; i < rows_of(program.type_of(store.value)); ++i) {
      const PointerId component = memory.part(target, store.letters[i]);
      memory.store(component, body.extract(types_[inst.type].element, stored, i));
    }
  });
}

void Emitter::barrier(spv::MemorySemanticsMask memory) {
  const Id workgroup = module.u32(index_of(spv::Scope::Workgroup));
  body.code.op(Op::OpControlBarrier, workgroup, workgroup,
               module.u32(index_of(memory | spv::MemorySemanticsMask::AcquireRelease)));
}

std::vector<uint32_t> emit_spirv(const Pipeline& pipeline, Diagnostics& diagnostics) {
  const auto emitter = std::make_unique<Emitter>(pipeline, diagnostics);
  if (pipeline.options.debug_info == DebugInfo::full) emitter->embed_source();
  emitter->run();
  return emitter->module.finish();
}

std::vector<std::string> vulkan_features(const Pipeline& pipeline, Diagnostics& diagnostics) {
  const auto emitter = std::make_unique<Emitter>(pipeline, diagnostics);
  emitter->run();
  return emitter->module.needs.vulkan_features();
}

}  // namespace wgslc
