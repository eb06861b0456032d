// What must hold of an operation's operands as soon as they are known, even if the others are not: the `rule` column
// of the builtin table, and the `check_` instructions.
#include <bit>

#include "eval/evaluator.hpp"

namespace wgslc {
namespace {

class Rules {
 public:
  Rules(const Types& types, const Constants& constants, Fault& fault, const Inst& inst, KnownValues operands)
      : types_(types), constants_(constants), fault_(fault), inst_(inst), operands_(operands) {}

  void builtin() {
    switch (inst_.builtin) {
#define BUILTIN(id, name, signatures, traits, fold, rule, spirv) \
  case Builtin::id: return rule;
#include "lang/builtins.def"
    }
  }

  void index() {
    if (!known(0)) return;
    if (known(1) && integer(1) > 0 && (integer(0) < 0 || integer(0) >= integer(1))) {
      fault_.raise("the index {} is outside the range 0 to {}", integer(0), integer(1) - 1);
    } else if (integer(0) < 0) {
      fault_.raise("the index {} is negative", integer(0));
    }
  }

  void size() {
    if (!known(0)) return;
    const int64_t value = integer(0);
    const auto rule = static_cast<SizeRule>(inst_.number);
    constexpr std::string_view kSubjects[] = {"an array's element count", "a buffer's size", "a buffer's size",
                                              "a workgroup size", "a subgroup size"};
    const std::string_view subject = kSubjects[inst_.number];
    const int64_t unit = rule == SizeRule::buffer_of_words ? 4 : 2;
    if (value <= 0) {
      fault_.raise("{} must be greater than 0, but is {}", subject, value);
    } else if ((rule == SizeRule::buffer_of_words || rule == SizeRule::buffer_of_halves) && value % unit != 0) {
      fault_.raise("{} must be a multiple of {}, but is {}", subject, unit, value);
    } else if (rule == SizeRule::subgroup_size && !std::has_single_bit(static_cast<uint64_t>(value))) {
      fault_.raise("{} must be a power of two, but is {}", subject, value);
    }
  }

  // §17.14
  void view() {
    const int64_t least = types_.min_size(inst_.type);
    const int64_t offset = known(0) ? integer(0) : 0;
    const int64_t size = known(1) ? integer(1) : least;
    if (offset < 0) fault_.raise("the offset {} is negative", offset);
    if (offset % inst_.number != 0) {
      fault_.raise("the offset {} is not a multiple of {}, the alignment of '{}'", offset, inst_.number,
                   types_.spell(inst_.type));
    }
    if (size < least) {
      fault_.raise("the size {} is less than the {} bytes that '{}' needs", size, least, types_.spell(inst_.type));
    }
    if (known(1)) {
      const Types::Tail tail = types_.runtime_tail(inst_.type);
      if ((size - tail.offset) % tail.stride != 0) {
        fault_.raise("the size {} does not hold a whole number of elements, which are {} bytes apart from byte {}",
                     size, tail.stride, tail.offset);
      }
    }
    if (known(2) && offset + size > integer(2)) {
      fault_.raise("a view of {} bytes at offset {} does not fit in a buffer of {} bytes", size, offset, integer(2));
    }
  }

 private:
  [[nodiscard]] bool known(size_t operand) const {
    return operand < operands_.size() && operands_[operand] != ConstantId::none;
  }
  [[nodiscard]] int64_t integer(size_t operand) const { return constants_.scalar(operands_[operand]).integer(); }
  [[nodiscard]] std::string_view name() const { return row_of(inst_.builtin).name; }

  [[nodiscard]] std::span<const Lane> lanes(size_t operand) const {
    return known(operand) ? constants_.lanes(operands_[operand]) : std::span<const Lane>();
  }

  [[nodiscard]] Number number(size_t operand, size_t lane) const {
    return {lanes(operand)[lane], scalar_of(inst_.type), fault_};
  }

  static void none() {}

  void nonzero_divisor() {
    if (is_float(scalar_of(inst_.type))) return;
    for (const Lane lane : lanes(1)) {
      if (lane.integer() == 0) fault_.raise("an integer is divided by zero");
    }
  }

  void shift_count() {
    if (is_abstract(scalar_of(inst_.type))) return;
    for (const Lane lane : lanes(1)) {
      if (lane.integer() >= 32) fault_.raise("a shift count must be less than 32, but is {}", lane.integer());
    }
  }

  void ordered_bounds() {
    for (size_t i = 0; known(2) && i < lanes(1).size(); ++i) {
      if (number(1, i) > number(2, i)) {
        fault_.raise("the low bound of 'clamp', {}, is above its high bound, {}", number(1, i).text(),
                     number(2, i).text());
      }
    }
  }

  void distinct_edges() {
    for (size_t i = 0; known(1) && i < lanes(0).size(); ++i) {
      if (std::is_eq(number(0, i) <=> number(1, i))) {
        fault_.raise("the edges of 'smoothstep' must differ, but both are {}", number(0, i).text());
      }
    }
  }

  void exponent_in_range() {
    const Scalar scalar = scalar_of(inst_.type);
    const int64_t most = scalar == Scalar::abstract_float ? 1024 : scalar == Scalar::f32 ? 128 : 16;
    for (const Lane lane : lanes(1)) {
      if (lane.integer() > most) {
        fault_.raise("the exponent of 'ldexp' must be at most {} for '{}', but is {}", most,
                     kScalarNames[index_of(scalar)], lane.integer());
      }
    }
  }

  void bit_range(size_t offset) {
    if (known(offset) && known(offset + 1) && integer(offset) + integer(offset + 1) > 32) {
      fault_.raise("{} bits from bit {} do not fit in 32 bits", integer(offset + 1), integer(offset));
    }
  }

  void within(size_t operand, std::string_view what, int64_t low, int64_t high) {
    for (const Lane lane : lanes(operand)) {
      if (lane.integer() < low || lane.integer() > high) {
        fault_.raise("the {} of '{}' must be from {} to {}, but is {}", what, name(), low, high, lane.integer());
      }
    }
  }

  void constant_within(size_t operand, std::string_view what, int64_t low, int64_t high) {
    if (!known(operand)) fault_.raise("the {} of '{}' must be a const-expression", what, name());
    within(operand, what, low, high);
  }

  void lane(int64_t count) { within(1, "second argument", 0, count - 1); }
  void constant_lane(int64_t count) { constant_within(1, "id", 0, count - 1); }

  [[nodiscard]] Pattern::Role role(size_t operand) const {
    return overloads_of(inst_.builtin)[inst_.number].parameters[operand].role;
  }

  void texel_offset() {
    if (role(operands_.size() - 1) == Pattern::Role::offset) constant_within(operands_.size() - 1, "offset", -8, 7);
  }

  void gather() {
    if (role(0) == Pattern::Role::component) constant_within(0, "component", 0, 3);
    texel_offset();
  }

  const Types& types_;
  const Constants& constants_;
  Fault& fault_;
  const Inst& inst_;
  KnownValues operands_;
};

}  // namespace

void Evaluator::check(const Inst& inst, KnownValues operands) {
  Rules rules(types_, constants_, fault, inst, operands);
  switch (inst.op) {
    case Opcode::check_index: return rules.index();
    case Opcode::check_size: return rules.size();
    case Opcode::check_view: return rules.view();
    default: return rules.builtin();
  }
}

}  // namespace wgslc
