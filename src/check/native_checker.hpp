// The types and calls of the native extensions that the table of builtins cannot describe.
#pragma once

#include <span>

#include "check/expression_checker.hpp"

namespace wgslc {

class SubgroupMatrixChecker : Context {
 public:
  explicit SubgroupMatrixChecker(ExpressionChecker& expressions)
      : Context(expressions.context()), expressions_(expressions) {}

  TypeId type(ExprId id, MatrixUse use);
  Operand fill(ExprId id, TypeId type, std::span<const Operand> arguments);
  Operand call(Builtin builtin, ExprId id);

 private:
  // A load or store, in either of the two ways to write it.
  struct Transfer {
    TypeId matrix{};
    Operand array;
    Operand offset;
    Operand stride;
    Operand value;  // Of a store.
    Majorness majorness{};
    bool is_older_form = false;
  };

  void component(ExprId id, SubgroupMatrix& matrix);
  uint32_t extent(ExprId id);
  Majorness majorness(ExprId id);
  Majorness majorness(const Operand& is_column_major);
  SubgroupMatrix matrix_of(TypeId type, ExprId place);
  SubgroupMatrix matrix_of(const Operand& operand, MatrixUse use);
  void count_arguments(ExprId id, size_t given, size_t wanted);
  Operand load(ExprId id, std::span<const Operand> arguments);
  Operand store(ExprId id, std::span<const Operand> arguments);
  Operand transfer(Builtin builtin, ExprId id, const Transfer& given);
  void check_array(Builtin builtin, const Transfer& given);
  Operand multiply(Builtin builtin, ExprId id, std::span<const Operand> arguments);
  Operand with_scalar_value(Builtin builtin, ExprId id, std::span<const Operand> arguments);
  Operand finish(Builtin builtin, TypeId result, ExprId id, std::span<const Operand> arguments);

  ExpressionChecker& expressions_;
  TypeChecker& type_checker_ = expressions_.type_checker();
};

class PrintChecker : Context {
 public:
  explicit PrintChecker(ExpressionChecker& expressions) : Context(expressions.context()), expressions_(expressions) {}

  Operand call(ExprId id);

 private:
  ScalarSet next_conversion(std::string_view& rest, std::string_view& conversion, ExprId place);

  ExpressionChecker& expressions_;
};

}  // namespace wgslc
