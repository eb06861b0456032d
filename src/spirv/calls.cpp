// A call finds or adds the callee's copy for its pointers' shapes, and uses that copy's id at once. The copies are
// written later, in the order in which they were asked for.
#include "spirv/calls.hpp"

#include <algorithm>

namespace wgslc {
namespace {

enum class Passing : uint8_t {
  by_value,
  by_shape,   // A pointer, texture or sampler: see pointer_arguments.cpp.
  in_memory,  // A value, through a temporary. Qualcomm's drivers mishandle a matrix that is passed by value.
};

Passing passing_of(const EmitContext& context, const Parameter& parameter) {
  const Type& type = context.program.types[parameter.type];
  if (type.kind == TypeKind::pointer || type.is_handle()) return Passing::by_shape;
  return context.pipeline.options.mobile && type.has(kHasMatrix) ? Passing::in_memory : Passing::by_value;
}

Ids parameter_types(const EmitContext& context, std::span<const Parameter> parameters,
                    std::span<const ShapeId> shapes) {
  SpirvModule& module = context.module;
  Ids types;
  for (const Parameter& parameter : parameters) {
    switch (passing_of(context, parameter)) {
      case Passing::by_value: types.add(module.type(parameter.type)); break;
      case Passing::by_shape: context.memory.add_parameter_types(take_first(shapes), types); break;
      case Passing::in_memory:
        types.add(module.pointer_type(StorageClass::Function, module.type(parameter.type)));
        break;
    }
  }
  return types;
}

}  // namespace

Id Calls::emit(const EmitContext& context, const Inst& inst, const inst::Call& call) {
  Memory& memory = context.memory;
  Operands& operands = context.operands;
  std::span<const Value> given = context.program.list(call.arguments);
  budget_.spend(kStepsPerInstruction * given.size());
  Vector<ShapeId, 8> shapes;
  Ids arguments;
  for (const Parameter& parameter : context.program.parameters_of(context.program.functions[call.callee])) {
    const Value argument = take_first(given);
    switch (passing_of(context, parameter)) {
      case Passing::by_value: arguments.add(operands.value(argument)); break;
      case Passing::by_shape: shapes.add(memory.split_pointer(operands.pointer(argument), arguments)); break;
      case Passing::in_memory:
        arguments.add(memory.address(memory.temporary(operands.value(argument), parameter.type)));
        break;
    }
  }
  context.module.check_limit(arguments.size(), limits::kParameters,
                             "parameters in one function, counting the indices of pointers,", {inst.offset});
  const Id callee = copy_for(context, call.callee, shapes, {inst.offset});
  return context.body.op_with_list(Op::OpFunctionCall, context.module.type(inst.type), arguments, callee);
}

Id Calls::copy_for(const EmitContext& context, FunctionId function, std::span<const ShapeId> shapes, Span call) {
  const bool guards_writes = context.guard.is_active();
  uint64_t hash = mix_hash(0, index_of(function));
  for (const ShapeId shape : shapes) hash = mix_hash(hash, index_of(shape));
  uint32_t& place = places_.find_or_add(hash, [&](uint32_t found) {
    const FunctionCopy& other = copies_[found - 1];
    return other.function == function && other.guards_writes == guards_writes &&
           std::ranges::equal(shapes_.slice(other.shapes), shapes);
  });
  if (place == 0) {
    const Function& callee = context.program.functions[function];
    if (!shapes.empty() && ++counts_[index_of(function)] > limits::kFunctionCopies) {
      diagnostics_.stop(Problem::limit, call,
                        format("'{}' is called with more kinds of pointer than the limit of {} copies of a function",
                               callee.name, limits::kFunctionCopies));
    }
    const uint32_t begin = shapes_.size();
    shapes_.append(shapes);
    copies_.add({function, {begin, shapes_.size()}, guards_writes, context.module.new_id()});
    place = copies_.size();
  }
  return copies_[place - 1].id;
}

std::optional<FunctionCopy> Calls::take_next() {
  if (taken_ == copies_.size()) return std::nullopt;
  return copies_[taken_++];
}

void Calls::begin_function(const EmitContext& context, const FunctionCopy& copy) {
  const Function& function = context.program.functions[copy.function];
  const std::span<const Parameter> parameters = context.program.parameters_of(function);
  std::span<const ShapeId> shapes = shapes_.slice(copy.shapes);
  context.memory.begin_function(false);
  const Ids ids = context.body.begin_function(copy.id, function.result, parameter_types(context, parameters, shapes));
  std::span<const Id> rest = ids;
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    const InstId id{function.code.begin + i};
    switch (passing_of(context, parameters[i])) {
      case Passing::by_value: context.operands.set(id, take_first(rest)); break;
      case Passing::by_shape: context.operands.set(id, context.memory.join_pointer(take_first(shapes), rest)); break;
      case Passing::in_memory:
        context.operands.set(id, context.body.op(Op::OpLoad, parameters[i].type, take_first(rest)));
        break;
    }
  }
  budget_.spend(kStepsPerInstruction * context.memory.pointer_count());
  context.module.name(copy.id, function.name);
}

}  // namespace wgslc
