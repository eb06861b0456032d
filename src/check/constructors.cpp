// Value constructors (§17.1).
#include <algorithm>

#include "base/limits.hpp"
#include "check/expression_checker.hpp"
#include "check/native_checker.hpp"

namespace wgslc {

[[gnu::noinline]] Operand ExpressionChecker::construct(ExprId id, Constructor constructor,
                                                       std::span<Operand> arguments) {
  if (arguments.size() > limits::kConstructorArguments) {
    fail(Problem::limit, id, "this constructor has more arguments than the limit of {}", limits::kConstructorArguments);
  }
  TypeId type = constructor.type;
  if (type == TypeId::none) {
    const bool array = constructor.generator.meaning == Meaning::array;
    type = array ? infer_array(id, arguments) : infer_numeric(id, TypeId{constructor.generator.index}, arguments);
    if (!std::ranges::all_of(arguments, &Operand::is_constant)) type = types_.concretize(type);
  }
  if (!types_[type].is_constructible()) fail(Problem::invalid_constructor, id, "'{}' has no constructor", type);
  if (types_[type].has(kHasSubgroupMatrix)) {
    if (function_ == nullptr) fail(Problem::invalid_constructor, id, "'{}' can be made only inside a function", type);
    last_of_phase_[index_of(Phase::runtime)] = id;
    if (arguments.empty()) return {type, constants_.zero(type), id, Form::value, Phase::runtime};
    if (types_[type].kind == TypeKind::subgroup_matrix) return SubgroupMatrixChecker(*this).fill(id, type, arguments);
  }
  if (arguments.empty()) return constant(constants_.zero(type), id);
  if (is_numeric(type)) return construct_numeric(id, type, arguments);

  if (arguments.size() != types_[type].count) {
    fail(Problem::invalid_constructor, id, "'{}' takes {} or none, not {}", type,
         counted(types_[type].count, "argument"), arguments.size());
  }
  for (uint32_t i = 0; i < arguments.size(); ++i) {
    const TypeId wanted = types_.part(type, i);
    if (types_[type].kind == TypeKind::structure && !types_.converts(arguments[i].type, wanted)) {
      wrong_type(arguments[i], wanted, format("the member '{}'", types_.members(type)[i].name));
    }
    arguments[i] = convert(arguments[i], wanted, "an element");
  }
  return construct_from(id, type, arguments);
}

Operand ExpressionChecker::construct_from(ExprId id, TypeId type, std::span<const Operand> parts) {
  return apply(inst::Construct{add_list(parts)}, type, latest_phase(parts), id, offset(ast_[id].token));
}

TypeId ExpressionChecker::infer_numeric(ExprId id, TypeId shape, std::span<const Operand> arguments) {
  if (arguments.empty()) {
    if (is_matrix(shape)) {
      fail(Problem::invalid_constructor, id, "a zero matrix needs its component type, as in '{}f()'",
           ast_[ast_[id].left].token);
    }
    return with_scalar(shape, Scalar::abstract_int);
  }
  Scalar scalar = is_matrix(shape) ? Scalar::abstract_float : scalar_of(arguments[0].type);
  for (const Operand& argument : arguments) {
    if (!is_numeric(argument.type)) {
      fail(Problem::invalid_constructor, argument.source, "'{}' cannot be made from '{}'", ast_[ast_[id].left].token,
           argument.type);
    }
    const Scalar common = common_scalar(scalar, scalar_of(argument.type));
    if (common == Scalar::none) {
      wrong_type(argument, with_scalar(argument.type, wgslc::concretize(scalar)), "this argument");
    }
    scalar = common;
  }
  return with_scalar(shape, scalar);
}

TypeId ExpressionChecker::infer_array(ExprId id, std::span<const Operand> arguments) {
  if (arguments.empty()) fail(Problem::invalid_constructor, id, "a zero array needs its type, as in 'array<f32, 4>()'");
  TypeId element = arguments[0].type;
  for (const Operand& argument : arguments) {
    if (types_.converts(element, argument.type)) element = argument.type;
    if (!types_.converts(argument.type, element)) wrong_type(argument, types_.concretize(element), "an element");
  }
  return type_checker_.array_type(id, element, {static_cast<uint32_t>(arguments.size())});
}

Operand ExpressionChecker::construct_numeric(ExprId id, TypeId type, std::span<Operand> arguments) {
  const Scalar scalar = scalar_of(type);
  const TypeId first = arguments[0].type;
  if (arguments.size() == 1 && is_numeric(first) && with_scalar(first, scalar) == type) {
    arguments[0].source = id;
    return first == type
               ? arguments[0]
               : apply(inst::Convert{arguments[0].value}, type, arguments[0].phase, id, offset(ast_[id].token));
  }
  if (is_scalar(type)) {
    if (arguments.size() > 1) {
      fail(Problem::invalid_constructor, id, "'{}' takes 1 argument or none, not {}", type, arguments.size());
    }
    fail(Problem::invalid_constructor, arguments[0].source, "'{}' cannot be made from '{}'", type, first);
  }

  uint32_t lanes = 0;
  for (Operand& argument : arguments) {
    bool fits = is_scalar(argument.type) || is_vector(argument.type);
    // A matrix is made from scalars alone, or from columns alone.
    if (fits && is_matrix(type)) fits = rows_of(argument.type) == (is_scalar(first) ? 1 : rows_of(type));
    if (!fits && is_matrix(type)) {
      fail(Problem::invalid_constructor, argument.source,
           "'{}' is made from {} scalars or {} columns of '{}', not from '{}'", type, lanes_of(type), columns_of(type),
           types_[type].element, argument.type);
    }
    if (!fits) {
      fail(Problem::invalid_constructor, argument.source, "'{}' cannot be made from '{}'", type, argument.type);
    }
    argument = convert(argument, with_scalar(argument.type, scalar), "this argument");
    lanes += rows_of(argument.type);
  }
  const bool is_splat = lanes == 1 && is_vector(type);
  if (lanes != lanes_of(type) && !is_splat) {
    fail(Problem::invalid_constructor, id, "'{}' needs {} components, but is given {}", type, lanes_of(type), lanes);
  }
  return construct_from(id, type, arguments);
}

}  // namespace wgslc
