// What must hold of an operation's operands as soon as they are known, even if the others are not: the `rule` column
// of the builtin table, and the `Check` instructions.
#include <bit>

#include "eval/evaluator.hpp"

namespace wgslc {
namespace {

// Of the IEEE-754 format that a float has.
int64_t exponent_bias(Scalar scalar) {
  if (scalar == Scalar::f16) return 15;
  return scalar == Scalar::f32 ? 127 : 1023;
}

class Rules {
 public:
  Rules(const Constants& constants, Fault& fault, TypeId result, const inst::CheckCall& call, KnownValues operands)
      : constants_(constants), fault_(fault), result_(result), call_(call), operands_(operands) {}

  void builtin() {
    switch (call_.builtin) {
#define BUILTIN(id, name, signatures, traits, fold, rule, spirv) \
  case Builtin::id: return rule;
#include "lang/builtins.def"
    }
  }

 private:
  [[nodiscard]] bool known(size_t operand) const {
    return operand < operands_.size() && operands_[operand] != ConstantId::none;
  }
  [[nodiscard]] int64_t integer(size_t operand) const { return constants_.scalar(operands_[operand]).integer(); }
  [[nodiscard]] std::string_view name() const { return row_of(call_.builtin).name; }

  [[nodiscard]] std::span<const Lane> lanes(size_t operand) const {
    return known(operand) ? constants_.lanes(operands_[operand]) : std::span<const Lane>();
  }

  [[nodiscard]] Number number(size_t operand, size_t lane) const {
    return {lanes(operand)[lane], scalar_of(result_), fault_};
  }

  static void none() {}

  void nonzero_divisor() {
    if (is_float(scalar_of(result_))) return;
    for (const Lane lane : lanes(1)) {
      if (lane.integer() == 0) fault_.raise(Problem::division_by_zero, "an integer is divided by zero");
    }
  }

  void shift_count() {
    if (is_abstract(scalar_of(result_))) return;
    const uint32_t bits = bits_of(scalar_of(result_));
    for (const Lane lane : lanes(1)) {
      if (lane.integer() >= bits)
        fault_.raise(Problem::invalid_argument, "a shift count must be less than {}, but is {}", bits, lane.integer());
    }
  }

  void ordered_bounds() {
    for (size_t i = 0; known(2) && i < lanes(1).size(); ++i) {
      if (number(1, i) > number(2, i)) {
        fault_.raise(Problem::invalid_argument, "the low bound of 'clamp', {}, is above its high bound, {}",
                     number(1, i).text(), number(2, i).text());
      }
    }
  }

  void distinct_edges() {
    for (size_t i = 0; known(1) && i < lanes(0).size(); ++i) {
      if (std::is_eq(number(0, i) <=> number(1, i))) {
        fault_.raise(Problem::invalid_argument, "the edges of 'smoothstep' must differ, but both are {}",
                     number(0, i).text());
      }
    }
  }

  void exponent_in_range() {
    const Scalar scalar = scalar_of(result_);
    const int64_t most = exponent_bias(scalar) + 1;
    for (const Lane lane : lanes(1)) {
      if (lane.integer() > most) {
        fault_.raise(Problem::invalid_argument, "the exponent of 'ldexp' must be at most {} for '{}', but is {}", most,
                     name_of(scalar), lane.integer());
      }
    }
  }

  void bit_range(size_t offset) {
    if (known(offset) && known(offset + 1) && integer(offset) + integer(offset + 1) > 32) {
      fault_.raise(Problem::invalid_argument, "{} bits from bit {} do not fit in 32 bits", integer(offset + 1),
                   integer(offset));
    }
  }

  void within(size_t operand, std::string_view what, int64_t low, int64_t high) {
    for (const Lane lane : lanes(operand)) {
      if (lane.integer() < low || lane.integer() > high) {
        fault_.raise(Problem::invalid_argument, "the {} of '{}' must be from {} to {}, but is {}", what, name(), low,
                     high, lane.integer());
      }
    }
  }

  void constant_within(size_t operand, std::string_view what, int64_t low, int64_t high) {
    if (!known(operand))
      fault_.raise(Problem::invalid_argument, "the {} of '{}' must be a const-expression", what, name());
    within(operand, what, low, high);
  }

  // Of an argument that picks one of `count` invocations in a subgroup or quad.
  void invocation(int64_t count) { within(1, "second argument", 0, count - 1); }
  void constant_invocation(int64_t count) { constant_within(1, "id", 0, count - 1); }

  [[nodiscard]] Pattern::Role role(size_t operand) const {
    return overloads_of(call_.builtin)[call_.overload].parameters[operand].role;
  }

  void texel_offset() {
    if (role(operands_.size() - 1) == Pattern::Role::offset) constant_within(operands_.size() - 1, "offset", -8, 7);
  }

  void gather() {
    if (role(0) == Pattern::Role::component) constant_within(0, "component", 0, 3);
    texel_offset();
  }

  // An offset or a stride that is not known counts as the least that it may be.
  void matrix_fits() {
    const auto given = [&](MatrixArgument argument, int64_t otherwise) {
      return known(index_of(argument)) ? integer(index_of(argument)) : otherwise;
    };
    const int64_t length = given(MatrixArgument::length, 0);
    const int64_t stride = given(MatrixArgument::stride, length);
    if (stride < length) {
      fault_.raise(Problem::invalid_argument, "the stride of '{}' must be at least {}, but is {}", name(), length,
                   stride);
    }
    const int64_t end = given(MatrixArgument::offset, 0) + stride * (given(MatrixArgument::lines, 1) - 1) + length;
    if (const int64_t capacity = given(MatrixArgument::capacity, 0); capacity > 0 && end > capacity) {
      fault_.raise(Problem::index_out_of_range, "'{}' reaches element {} of an array of {}", name(), end - 1, capacity);
    }
  }

  const Constants& constants_;
  Fault& fault_;
  TypeId result_;
  const inst::CheckCall& call_;
  KnownValues operands_;
};

}  // namespace

void Evaluator::check(TypeId type, const inst::CheckCall& call) {
  Rules(constants_, fault, type, call, known(call.arguments)).builtin();
}

ConstantId Evaluator::call(TypeId type, Builtin builtin, KnownValues arguments) {
  Rules(constants_, fault, type, {builtin}, arguments).builtin();
  return fault ? constants_.zero(type) : fold(type, builtin, arguments);
}

void Evaluator::check(TypeId /*type*/, const inst::CheckIndex& check) {
  const int64_t index = integer(check.index).value_or(0);
  const int64_t count = integer(check.count).value_or(0);
  if (count > 0 && (index < 0 || index >= count)) {
    fault.raise(Problem::index_out_of_range, "the index {} is outside the range 0 to {}", index, count - 1);
  } else if (index < 0) {
    fault.raise(Problem::index_out_of_range, "the index {} is negative", index);
  }
}

void Evaluator::check(TypeId /*type*/, const inst::CheckSize& check) {
  const std::optional<int64_t> size = integer(check.size);
  if (!size) return;
  const auto require = [&](bool holds, std::string_view rule) {
    if (!holds) fault.raise(Problem::invalid_size, "{} must be {}, but is {}", subject_of(check.rule), rule, *size);
  };
  require(*size > 0, "greater than 0");
  if (check.rule == SizeRule::buffer_of_words) require(*size % 4 == 0, "a multiple of 4");
  if (check.rule == SizeRule::buffer_of_halves) require(*size % 2 == 0, "a multiple of 2");
  if (check.rule == SizeRule::subgroup_size)
    require(std::has_single_bit(static_cast<uint64_t>(*size)), "a power of two");
}

// §17.14
void Evaluator::check(TypeId type, const inst::CheckView& view) {
  constexpr Problem kProblem = Problem::invalid_argument;
  const int64_t least = types_.min_size(type);
  const int64_t offset = integer(view.offset).value_or(0);
  const int64_t size = integer(view.size).value_or(least);
  if (offset < 0) fault.raise(kProblem, "the offset {} is negative", offset);
  if (offset % view.alignment != 0) {
    fault.raise(kProblem, "the offset {} is not a multiple of {}, the alignment of '{}'", offset, view.alignment,
                types_.spell(type));
  }
  if (size < least) {
    fault.raise(kProblem, "the size {} is less than the {} bytes that '{}' needs", size, least, types_.spell(type));
  }
  if (integer(view.size)) {
    const Types::Tail tail = types_.runtime_tail(type);
    if ((size - tail.offset) % tail.stride != 0) {
      fault.raise(kProblem,
                  "the size {} does not hold a whole number of elements, which are {} bytes apart from byte {}", size,
                  tail.stride, tail.offset);
    }
  }
  if (const std::optional<int64_t> capacity = integer(view.capacity); capacity && offset + size > *capacity) {
    fault.raise(kProblem, "a view of {} bytes at offset {} does not fit in a buffer of {} bytes", size, offset,
                *capacity);
  }
}

}  // namespace wgslc
