// One call of a subgroup matrix function.
#pragma once

#include "spirv/context.hpp"

namespace wgslc {

class MatrixCall {
 public:
  MatrixCall(const EmitContext& context, TypeId result, std::span<const Value> arguments)
      : context_(context), result_(result), arguments_(arguments) {}

  Id fill() { return filled_with(arguments_[0]); }
  Id load();
  Id store();
  Id multiply();
  Id with_scalar(Op for_float, Op for_integer);
  Id scale();

 private:
  // Where a matrix lies, in the elements of the array that SPIR-V sees.
  struct Place {
    PointerId array{};
    Id offset{};
    Id stride{};
    Id fits{};  // Whether it is all inside the array. None if that needs no test.
  };

  [[nodiscard]] Value operator[](MatrixArgument which) const { return arguments_[index_of(which)]; }
  [[nodiscard]] uint32_t constant(MatrixArgument which) const;
  [[nodiscard]] SubgroupMatrix matrix(Value value) const { return types_.matrix_of(context_.program.type_of(value)); }
  Id component(Value scalar);
  Id filled_with(Value scalar);
  Place locate();
  Id fits(const Place& place, Id capacity, uint32_t length);
  Ids layout_operands(const Place& place);

  const EmitContext& context_;
  TypeId result_;
  std::span<const Value> arguments_;
  const Types& types_ = context_.program.types;
  SpirvModule& module_ = context_.module;
  Body& body_ = context_.body;
  Memory& memory_ = context_.memory;
  Operands& operands_ = context_.operands;
};

}  // namespace wgslc
