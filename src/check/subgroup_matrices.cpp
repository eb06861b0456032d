// The types and functions of `chromium_experimental_subgroup_matrix`. Their template arguments and sizes are beyond the
// notation of lang/builtins.def.
#include <array>

#include "base/limits.hpp"
#include "check/native_checker.hpp"

namespace wgslc {

// As in `subgroup_matrix_left<f16, columns, rows>`.
TypeId SubgroupMatrixChecker::type(ExprId id, MatrixUse use) {
  type_checker_.count_template_arguments(id, 3, 3, "<f16, 8, 8>");
  const ExprId first = ast_[id].left;
  const ExprId second = ast_[first].next;
  SubgroupMatrix matrix{.use = use};
  component(first, matrix);
  matrix.columns = extent(second);
  matrix.rows = extent(ast_[second].next);
  return types_.subgroup_matrix(matrix);
}

void SubgroupMatrixChecker::component(ExprId id, SubgroupMatrix& matrix) {
  const Predeclared predeclared = find_predeclared(ast_[id]);
  matrix.of_bytes = predeclared.meaning == Meaning::byte_component;
  if (matrix.of_bytes) type_checker_.count_template_arguments(id, 0, 0, "");
  const TypeId type = matrix.of_bytes ? TypeId{predeclared.index} : type_checker_.type(id);
  if (!is_scalar(type) || type == kBool || is_wide(scalar_of(type))) {
    fail(Problem::invalid_type, id, "a subgroup matrix must be of 'f32', 'f16', 'i32', 'u32', 'i8' or 'u8', not '{}'",
         type);
  }
  matrix.scalar = scalar_of(type);
}

uint32_t SubgroupMatrixChecker::extent(ExprId id) {
  const int64_t count = expressions_.integer_of(
      expressions_.even_if_skipped([&] { return expressions_.integer(id, Phase::constant, "a matrix's size"); }));
  if (count < 1 || count > limits::kMatrixExtent) {
    fail(Problem::invalid_size, id, "a subgroup matrix must have 1 to {} columns and rows, not {}",
         limits::kMatrixExtent, count);
  }
  return static_cast<uint32_t>(count);
}

Majorness SubgroupMatrixChecker::majorness(ExprId id) {
  return Majorness{type_checker_.enumerant(id, Meaning::majorness, Wanted::majorness)};
}

Majorness SubgroupMatrixChecker::majorness(const Operand& is_column_major) {
  constexpr std::string_view kWhat = "the argument for 'col_major'";
  const Operand flag = expressions_.convert(is_column_major, kBool, kWhat);
  if (!flag.is_constant()) expressions_.too_late(flag, Phase::constant, kWhat);
  return expressions_.integer_of(flag) != 0 ? Majorness::col_major : Majorness::row_major;
}

SubgroupMatrix SubgroupMatrixChecker::matrix_of(TypeId type, ExprId place) {
  if (types_[type].kind != TypeKind::subgroup_matrix) {
    fail(Problem::type_mismatch, place, "expected a subgroup matrix, not '{}'", type);
  }
  return types_.matrix_of(type);
}

SubgroupMatrix SubgroupMatrixChecker::matrix_of(const Operand& operand, MatrixUse use) {
  const SubgroupMatrix matrix = matrix_of(operand.type, operand.source);
  if (matrix.use != use) {
    fail(Problem::type_mismatch, operand.source, "this argument must be a '{}', but is '{}'",
         kMatrixUseNames[index_of(use)], operand.type);
  }
  return matrix;
}

void SubgroupMatrixChecker::count_arguments(ExprId id, size_t given, size_t wanted) {
  if (given == wanted) return;
  fail(Problem::invalid_call, id, "'{}' takes {}, not {}", ast_[id].left, counted(wanted, "argument"), given);
}

Operand SubgroupMatrixChecker::finish(Builtin builtin, TypeId result, ExprId id, std::span<const Operand> arguments) {
  return expressions_.runtime_builtin({builtin}, result, arguments, id, ast_[ast_[id].left].token);
}

Operand SubgroupMatrixChecker::fill(ExprId id, TypeId type, std::span<const Operand> arguments) {
  const TypeId scalar = numeric_type(types_.matrix_of(type).scalar);
  if (arguments.size() > 1) {
    fail(Problem::invalid_constructor, id, "'{}' takes 1 argument or none, not {}", type, arguments.size());
  }
  const std::array value{expressions_.convert(arguments[0], scalar, "the value to fill it with")};
  return finish(Builtin::subgroup_matrix_fill, type, id, value);
}

// The caller pops the arguments. It is out of line, since calls nest and its frame is large.
[[gnu::noinline]] Operand SubgroupMatrixChecker::call(Builtin builtin, ExprId id) {
  // A template argument's expressions may push arguments of their own, which would move these.
  Vector<Operand, 5> arguments;
  arguments.append(expressions_.push_arguments(ast_[id].right));
  if (builtin == Builtin::subgroupMatrixLoad) return load(id, arguments);
  if (builtin == Builtin::subgroupMatrixStore) return store(id, arguments);
  const bool multiplies =
      builtin == Builtin::subgroupMatrixMultiply || builtin == Builtin::subgroupMatrixMultiplyAccumulate;
  return multiplies ? multiply(builtin, id, arguments) : with_scalar_value(builtin, id, arguments);
}

// `<T, Majorness>(p, offset, stride)`, or the older `<T>(p, offset, col_major, stride)`.
Operand SubgroupMatrixChecker::load(ExprId id, std::span<const Operand> arguments) {
  const ExprId callee = ast_[id].left;
  type_checker_.count_template_arguments(callee, 1, 2, "<subgroup_matrix_left<f16, 8, 8>, row_major>(...)");
  const ExprId first = ast_[callee].left;
  const TypeId matrix = type_checker_.type(first);
  matrix_of(matrix, first);
  const bool is_older_form = ast_[first].next == ExprId::none;
  count_arguments(id, arguments.size(), is_older_form ? 4 : 3);
  return transfer(Builtin::subgroupMatrixLoad, id,
                  {.matrix = matrix,
                   .array = arguments[0],
                   .offset = arguments[1],
                   .stride = arguments.back(),
                   .majorness = is_older_form ? majorness(arguments[2]) : majorness(ast_[first].next),
                   .is_older_form = is_older_form});
}

// `<Majorness>(p, offset, value, stride)`, or the older `(p, offset, value, col_major, stride)`.
Operand SubgroupMatrixChecker::store(ExprId id, std::span<const Operand> arguments) {
  const ExprId callee = ast_[id].left;
  type_checker_.count_template_arguments(callee, 0, 1, "<row_major>(...)");
  const bool is_older_form = ast_[callee].left == ExprId::none;
  count_arguments(id, arguments.size(), is_older_form ? 5 : 4);
  matrix_of(arguments[2].type, arguments[2].source);
  return transfer(Builtin::subgroupMatrixStore, id,
                  {.matrix = arguments[2].type,
                   .array = arguments[0],
                   .offset = arguments[1],
                   .stride = arguments.back(),
                   .value = arguments[2],
                   .majorness = is_older_form ? majorness(arguments[3]) : majorness(ast_[callee].left),
                   .is_older_form = is_older_form});
}

void SubgroupMatrixChecker::check_array(Builtin builtin, const Transfer& given) {
  const ExprId place = given.array.source;
  const Type& pointer = types_[given.array.type];
  const bool is_shared = pointer.space == AddressSpace::storage || pointer.space == AddressSpace::workgroup;
  if (pointer.kind != TypeKind::pointer || !is_shared || types_[pointer.element].kind != TypeKind::array) {
    fail(Problem::type_mismatch, place, "expected a pointer to an array in 'storage' or 'workgroup', not '{}'",
         given.array.type);
  }
  if (builtin == Builtin::subgroupMatrixStore && pointer.access == Access::read) {
    fail(Problem::invalid_assignment, place, "this array is read-only; declare it as 'var<storage, read_write>'");
  }

  const SubgroupMatrix matrix = types_.matrix_of(given.matrix);
  const TypeId element = types_[pointer.element].element;
  if (given.is_older_form && element != numeric_type(matrix.scalar)) {
    fail(Problem::type_mismatch, place, "for '{}' the array's elements must be '{}', not '{}'", given.matrix,
         numeric_type(matrix.scalar), element);
  }
  const bool is_dense = (is_scalar(element) || is_vector(element)) && rows_of(element) != 3;
  if (!is_dense || scalar_of(element) == Scalar::boolean || types_[element].size < matrix.component_bytes()) {
    fail(Problem::type_mismatch, place,
         "the array's elements must be numbers, or vectors of 2 or 4, at least as large as '{}', not '{}'",
         matrix.component_name(), element);
  }
}

Operand SubgroupMatrixChecker::transfer(Builtin builtin, ExprId id, const Transfer& given) {
  check_array(builtin, given);
  const SubgroupMatrix matrix = types_.matrix_of(given.matrix);
  const Type array = types_[types_[given.array.type].element];
  const uint32_t element_bytes = types_[array.element].size;
  const auto number = [&](uint32_t value) { return expressions_.constant(kU32, value, id); };
  const auto in_elements = [&](const Operand& operand, std::string_view what) {
    // Chrome takes an i32 too.
    const Operand count = operand.type == kI32
                              ? expressions_.apply(inst::Convert{operand.value}, kU32, operand.phase, operand.source)
                              : expressions_.convert(operand, kU32, what);
    if (!given.is_older_form || !matrix.of_bytes) return count;
    std::array quotient{count, number(element_bytes)};  // That form counts components, of which four share an element.
    return expressions_.builtin_call(Builtin::divide, quotient, operand.source, ast_[id].token);
  };

  const bool by_rows = given.majorness == Majorness::row_major;
  const uint32_t line_bytes = (by_rows ? matrix.columns : matrix.rows) * matrix.component_bytes();
  const Operand open_count{kU32, array.open_count, id, Form::value, Phase::override_};
  const std::array arguments{given.array,
                             in_elements(given.offset, "the offset"),
                             in_elements(given.stride, "the stride"),
                             number(index_of(given.majorness)),
                             number(by_rows ? matrix.rows : matrix.columns),
                             number((line_bytes + element_bytes - 1) / element_bytes),
                             array.open_count ? open_count : number(array.count),
                             given.value};
  if (builtin == Builtin::subgroupMatrixStore) return finish(builtin, TypeId::none, id, arguments);
  return finish(builtin, given.matrix, id, std::span(arguments).first(index_of(MatrixArgument::value)));
}

// The template argument is the result's type or, as Chrome has it, that of its components.
Operand SubgroupMatrixChecker::multiply(Builtin builtin, ExprId id, std::span<const Operand> arguments) {
  const bool accumulates = builtin == Builtin::subgroupMatrixMultiplyAccumulate;
  type_checker_.count_template_arguments(ast_[id].left, accumulates ? 0 : 1, 1, "<f32>(...)");
  count_arguments(id, arguments.size(), accumulates ? 3 : 2);
  const SubgroupMatrix left = matrix_of(arguments[0], MatrixUse::left);
  const SubgroupMatrix right = matrix_of(arguments[1], MatrixUse::right);
  if (left.columns != right.rows || left.component_name() != right.component_name()) {
    fail(Problem::type_mismatch, id,
         "'{}' cannot multiply '{}': they need one component type, and a column on the left for each row on the right",
         arguments[0].type, arguments[1].type);
  }

  SubgroupMatrix product = accumulates ? matrix_of(arguments[2], MatrixUse::result) : SubgroupMatrix{};
  TypeId named{};
  if (const ExprId given = ast_[ast_[id].left].left; given != ExprId::none) {
    if (find_predeclared(ast_[given]).meaning != Meaning::byte_component) named = type_checker_.type(given);
    if (types_[named].kind == TypeKind::subgroup_matrix) {
      product = types_.matrix_of(named);
    } else {
      named = TypeId::none;
      component(given, product);
    }
  }
  product.use = MatrixUse::result;
  product.columns = right.columns;
  product.rows = left.rows;
  const TypeId result = types_.subgroup_matrix(product);
  if (named != TypeId::none && named != result) {
    fail(Problem::type_mismatch, id, "the product is '{}', not '{}'", result, named);
  }
  if (accumulates && arguments[2].type != result) wrong_type(arguments[2], result, "the matrix to add");
  if (is_float(left.scalar) != is_float(product.scalar)) {
    fail(Problem::type_mismatch, id, "a product of '{}' cannot be of '{}'", left.component_name(),
         product.component_name());
  }
  return finish(builtin, result, id, arguments);
}

Operand SubgroupMatrixChecker::with_scalar_value(Builtin builtin, ExprId id, std::span<const Operand> arguments) {
  type_checker_.count_template_arguments(ast_[id].left, 0, 0, "");
  count_arguments(id, arguments.size(), 2);
  const TypeId scalar = numeric_type(matrix_of(arguments[0].type, arguments[0].source).scalar);
  const std::array converted{arguments[0], expressions_.convert(arguments[1], scalar, "the second argument")};
  return finish(builtin, arguments[0].type, id, converted);
}

}  // namespace wgslc
