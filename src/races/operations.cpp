// Indices and guards are nearly all made of operators, so those run on whole rows, by WGSL's rules for run time: where
// a const-expression would be an error, they have a result. All else goes to the constant evaluator, for one invocation
// at a time, and is unknown if that finds a fault.
#include "races/operations.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "eval/evaluator.hpp"

namespace wgslc::races {
namespace {

// Makes a function of numbers into one of their bits.
template <class Number, class Function>
struct OnBits {
  uint32_t operator()(uint32_t a, uint32_t b) const {
    const auto result = Function{}(std::bit_cast<Number>(a), std::bit_cast<Number>(b));
    if constexpr (std::is_same_v<decltype(result), const bool>) {
      return result ? 1 : 0;
    } else {
      return std::bit_cast<uint32_t>(result);
    }
  }
};

// Then `a / b` is `a`, and `a % b` is zero (§8.7).
template <class Integer>
bool has_no_quotient(Integer a, Integer b) {
  return b == 0 || (std::is_signed_v<Integer> && a == std::numeric_limits<Integer>::min() && b + Integer{1} == 0);
}

bool is_ordering(Builtin builtin) {
  using enum Builtin;
  return builtin == less || builtin == less_equal || builtin == greater || builtin == greater_equal;
}

}  // namespace

// `global_id < count` holds for all invocations of some workgroup. Whether `local_id < count` does is up to the host.
Mask Operations::as_guard(Mask result, bool is_ordering) {
  const bool is_bounds_test = is_ordering && result.from(kGroup);
  return result.from(kParameter) && result.from(kInvocation) && !is_bounds_test ? result.with(kLimit) : result;
}

Word Operations::convert(Word word, Scalar from, Scalar to) {
  if (is_wide(from) || is_wide(to)) return kUnknownWord;  // A word has 32 bits.
  if (!word.is_known() || (!is_float(from) && is_integer(to))) return word;
  Fault fault = Fault::silent();
  const auto bits_of = [&](uint32_t lane) {
    effort_.spend(Effort::kInstruction);
    return convert_lane(lane_from_word(words_.at(word, lane), from, fault), from, to, fault).word(to);
  };
  const Word result = word.varies ? words_.build(word.origins, bits_of) : Word{bits_of(0)}.with(word.origins);
  if (fault) return kUnknownWord;
  return to == Scalar::boolean ? as_guard(result, false) : result;
}

Leaf Operations::call(Builtin builtin, TypeId type, std::span<const Operand> operands) {
  if (is_wide(scalar_of(operands[0].type))) return kUnknownLeaf;
  Leaf result;
  for (uint32_t place = 0; place < rows_of(type); ++place) {
    const std::optional<Word> word = component(builtin, operands, place);
    if (!word) {
      result = evaluate(builtin, type, operands);
      break;
    }
    result[place] = *word;
  }
  if (scalar_of(type) == Scalar::boolean && scalar_of(operands[0].type) != Scalar::boolean) {
    for (Word& word : result) word = as_guard(word, is_ordering(builtin));
  }
  return result;
}

std::optional<Word> Operations::component(Builtin builtin, std::span<const Operand> operands, uint32_t place) {
  const Scalar from = scalar_of(operands[0].type);
  const Word a = operands[0][place];
  const Word b = operands.size() > 1 ? operands[1][place] : Word{};
  if (builtin == Builtin::select) return words_.select(a, b, operands[2][place]);
  if (from == Scalar::f16) return std::nullopt;
  if (from == Scalar::f32) return on_numbers<float>(builtin, a, b);
  return from == Scalar::i32 ? on_integers<int32_t>(builtin, a, b) : on_integers<uint32_t>(builtin, a, b);
}

template <class Number>
std::optional<Word> Operations::on_numbers(Builtin builtin, Word a, Word b) {
  using Wrapping = std::conditional_t<std::is_integral_v<Number>, uint32_t, Number>;
  const auto apply = [&]<class Function>(Function) { return words_.apply(OnBits<Number, Function>(), a, b); };
  switch (builtin) {
    case Builtin::add: return apply(std::plus<Wrapping>());
    case Builtin::subtract: return apply(std::minus<Wrapping>());
    case Builtin::multiply: return apply(std::multiplies<Wrapping>());
    case Builtin::min: return apply([](Number x, Number y) { return std::min(x, y); });
    case Builtin::max: return apply([](Number x, Number y) { return std::max(x, y); });
    case Builtin::equal: return apply(std::equal_to());
    case Builtin::not_equal: return apply(std::not_equal_to());
    case Builtin::less: return apply(std::less());
    case Builtin::less_equal: return apply(std::less_equal());
    case Builtin::greater: return apply(std::greater());
    case Builtin::greater_equal: return apply(std::greater_equal());
    default: return std::nullopt;
  }
}

template <class Integer>
std::optional<Word> Operations::on_integers(Builtin builtin, Word a, Word b) {
  const auto apply = [&]<class Function>(Function) { return words_.apply(OnBits<Integer, Function>(), a, b); };
  switch (builtin) {
    case Builtin::divide: return apply([](Integer x, Integer y) { return has_no_quotient(x, y) ? x : x / y; });
    case Builtin::remainder: return apply([](Integer x, Integer y) { return has_no_quotient(x, y) ? 0 : x % y; });
    case Builtin::shift_left: return apply([](Integer x, Integer y) { return x << (y & 31); });
    case Builtin::shift_right: return apply([](Integer x, Integer y) { return x >> (y & 31); });
    case Builtin::logical_and:
    case Builtin::bit_and: return words_.both(a, b);
    case Builtin::logical_or:
    case Builtin::bit_or: return words_.either(a, b);
    case Builtin::bit_xor: return apply(std::bit_xor());
    case Builtin::logical_not: return words_.except(kEverybody, a);
    default: return on_numbers<Integer>(builtin, a, b);
  }
}

Leaf Operations::evaluate(Builtin builtin, TypeId type, std::span<const Operand> operands) {
  Origins origins = 0;
  bool varies = false;
  for (const Operand& operand : operands) {
    for (uint32_t place = 0; place < rows_of(operand.type); ++place) {
      origins |= operand[place].origins;
      varies = varies || operand[place].varies;
    }
  }
  if ((origins & kUnknown) != 0) return kUnknownLeaf;

  std::vector<std::array<uint32_t, 4>> results(varies ? words_.invocations() : 1);
  for (uint32_t lane = 0; lane < results.size(); ++lane) {
    effort_.spend(Effort::kEvaluation);
    Constants constants;
    Evaluator evaluator(program_, constants);
    evaluator.fault = Fault::silent();
    Vector<ConstantId, 4> arguments;
    for (const Operand& operand : operands) {
      std::array<Lane, 4> components{};
      for (uint32_t place = 0; place < rows_of(operand.type); ++place) {
        components[place] = lane_from_word(words_.at(operand[place], lane), scalar_of(operand.type), evaluator.fault);
      }
      arguments.add(constants.add_numeric(operand.type, components.data()));
    }
    const std::span<const Lane> value = constants.lanes(evaluator.call(type, builtin, arguments));
    if (evaluator.fault) return kUnknownLeaf;
    for (size_t place = 0; place < value.size(); ++place) results[lane][place] = value[place].word(scalar_of(type));
  }

  Leaf leaf;
  for (uint32_t place = 0; place < rows_of(type); ++place) {
    leaf[place] = varies ? words_.build(origins, [&](uint32_t lane) { return results[lane][place]; })
                         : Word{results[0][place], false, origins};
  }
  return leaf;
}

}  // namespace wgslc::races
