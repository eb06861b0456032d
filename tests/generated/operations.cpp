// WGSL's component-wise operations, with a model of each that is written from the specification.
#include "generated/operations.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace wgslc::test {
namespace {

bool bad_unsigned_division(Operands x) { return x.u[1] == 0; }
bool bad_signed_division(Operands x) { return x.u[1] == 0 || (x.i(0) == INT32_MIN && x.i(1) == -1); }
bool bad_shift(Operands x) { return x.u[1] >= 32; }
bool bad_unsigned_left_shift(Operands x) { return bad_shift(x) || x.u[0] << x.u[1] >> x.u[1] != x.u[0]; }
bool bad_signed_left_shift(Operands x) { return bad_shift(x) || x.i(0) << x.u[1] >> x.u[1] != x.i(0); }
bool bad_extraction(Operands x) { return uint64_t{x.u[1]} + x.u[2] > 32; }
bool bad_insertion(Operands x) { return uint64_t{x.u[2]} + x.u[3] > 32; }

uint32_t field_mask(uint32_t offset, uint32_t count) {
  return static_cast<uint32_t>(((uint64_t{1} << std::min(count, 32U)) - 1) << std::min(offset, 32U));
}

uint32_t extract_bits(Operands x, bool is_signed) {
  const uint32_t mask = field_mask(x.u[1], x.u[2]);
  if (mask == 0) return 0;
  const int spare = 32 - std::popcount(mask);
  const uint32_t on_top = (x.u[0] & mask) << std::countl_zero(mask);
  return is_signed ? static_cast<uint32_t>(static_cast<int32_t>(on_top) >> spare) : on_top >> spare;
}

uint32_t insert_bits(Operands x) {
  const uint32_t mask = field_mask(x.u[2], x.u[3]);
  return (x.u[0] & ~mask) | (x.u[1] << (x.u[2] % 32) & mask);
}

uint32_t reverse_bits(uint32_t bits) {
  uint32_t reversed = 0;
  for (uint32_t i = 0; i < 32; ++i) reversed |= (bits >> i & 1U) << (31 - i);
  return reversed;
}

double sign(double value) { return value == 0 ? 0 : std::copysign(1, value); }

double widen(auto value) { return static_cast<double>(value); }

#define GIVES(expression) [](Operands x) { return widen(expression); }
#define UNLESS(condition) [](Operands x) { return condition; }
// For an operation that does the same to the bits of either integer type.
#define INTEGERS(pattern, unsigned_operands, signed_operands, ...) \
  {pattern, 'u', unsigned_operands, __VA_ARGS__}, { pattern, 'i', signed_operands, __VA_ARGS__ }
#define COMPARISON(op)                                                                                                \
  {"($0 " #op " $1)", 'b', "uu", GIVES(x.u[0] op x.u[1])}, {"($0 " #op " $1)", 'b', "ii", GIVES(x.i(0) op x.i(1))}, { \
    "($0 " #op " $1)", 'b', "ff", GIVES(x.f(0) op x.f(1))                                                             \
  }

const std::vector<Operation>& all_operations() {
  static const std::vector<Operation> kOperations{
      INTEGERS("($0 + $1)", "uu", "ii", GIVES(x.u[0] + x.u[1])),
      INTEGERS("($0 + $1)", "uU", "iI", GIVES(x.u[0] + x.u[1])),
      INTEGERS("($0 - $1)", "uu", "ii", GIVES(x.u[0] - x.u[1])),
      INTEGERS("($0 * $1)", "uu", "ii", GIVES(x.u[0] * x.u[1])),
      INTEGERS("($0 & $1)", "uu", "ii", GIVES(x.u[0] & x.u[1])),
      INTEGERS("($0 | $1)", "uu", "ii", GIVES(x.u[0] | x.u[1])),
      INTEGERS("($0 ^ $1)", "uu", "ii", GIVES(x.u[0] ^ x.u[1])),
      INTEGERS("(~$0)", "u", "i", GIVES(~x.u[0])),
      INTEGERS("select($0, $1, $2)", "uub", "iiB", GIVES(x.u.at(x.u[2]))),
      INTEGERS("countOneBits($0)", "u", "i", GIVES(std::popcount(x.u[0]))),
      INTEGERS("countLeadingZeros($0)", "u", "i", GIVES(std::countl_zero(x.u[0]))),
      INTEGERS("countTrailingZeros($0)", "u", "i", GIVES(std::countr_zero(x.u[0]))),
      INTEGERS("firstTrailingBit($0)", "u", "i", GIVES(x.u[0] == 0 ? -1 : std::countr_zero(x.u[0]))),
      INTEGERS("reverseBits($0)", "u", "i", GIVES(reverse_bits(x.u[0]))),
      INTEGERS("insertBits($0, $1, $2, $3)", "uuUU", "iiUU", GIVES(insert_bits(x)), bad_insertion),
      INTEGERS("bitcast<$T>($0)", "i", "u", GIVES(x.u[0])),
      INTEGERS("$T($0)", "i", "u", GIVES(x.u[0])),
      INTEGERS("$T($0)", "b", "b", GIVES(x.u[0])),

      {"($0 / $1)", 'u', "uu", GIVES(bad_unsigned_division(x) ? x.u[0] : x.u[0] / x.u[1]), bad_unsigned_division},
      {"($0 % $1)", 'u', "uU", GIVES(x.u[0] % std::max(x.u[1], 1U)), bad_unsigned_division},
      {"($0 << $1)", 'u', "uu", GIVES(x.u[0] << x.u[1] % 32), bad_unsigned_left_shift},
      {"($0 >> $1)", 'u', "uu", GIVES(x.u[0] >> x.u[1] % 32), bad_shift},
      {"min($0, $1)", 'u', "uu", GIVES(std::min(x.u[0], x.u[1]))},
      {"max($0, $1)", 'u', "uu", GIVES(std::max(x.u[0], x.u[1]))},
      {"clamp($0, $1, $2)", 'u', "uuu", GIVES(std::min(std::max(x.u[0], x.u[1]), x.u[2])), UNLESS(x.u[1] > x.u[2])},
      {"firstLeadingBit($0)", 'u', "u", GIVES(31 - std::countl_zero(x.u[0]))},
      {"extractBits($0, $1, $2)", 'u', "uUU", GIVES(extract_bits(x, false)), bad_extraction},
      {"$T($0)", 'u', "f", GIVES(std::trunc(std::max(x.f(0), 0.0)))},

      {"($0 / $1)", 'i', "iI", GIVES(bad_signed_division(x) ? x.i(0) : x.i(0) / x.i(1)), bad_signed_division},
      {"($0 % $1)", 'i', "ii", GIVES(bad_signed_division(x) ? 0 : x.i(0) % x.i(1)), bad_signed_division},
      {"($0 << $1)", 'i', "iu", GIVES(x.u[0] << x.u[1] % 32), bad_signed_left_shift},
      {"($0 >> $1)", 'i', "iu", GIVES(x.i(0) >> x.u[1] % 32), bad_shift},
      {"(-$0)", 'i', "i", GIVES(0 - x.u[0])},
      {"abs($0)", 'i', "i", GIVES(std::abs(int64_t{x.i(0)}))},
      {"sign($0)", 'i', "i", GIVES(sign(x.i(0)))},
      {"min($0, $1)", 'i', "ii", GIVES(std::min(x.i(0), x.i(1)))},
      {"max($0, $1)", 'i', "ii", GIVES(std::max(x.i(0), x.i(1)))},
      {"clamp($0, $1, $2)", 'i', "iii", GIVES(std::min(std::max(x.i(0), x.i(1)), x.i(2))), UNLESS(x.i(1) > x.i(2))},
      {"firstLeadingBit($0)", 'i', "i", GIVES(31 - std::countl_zero(x.i(0) < 0 ? ~x.u[0] : x.u[0]))},
      {"extractBits($0, $1, $2)", 'i', "iUU", GIVES(extract_bits(x, true)), bad_extraction},
      {"$T($0)", 'i', "f", GIVES(std::trunc(x.f(0)))},

      {"($0 + $1)", 'f', "ff", GIVES(x.f(0) + x.f(1))},
      {"($0 - $1)", 'f', "Ff", GIVES(x.f(0) - x.f(1))},
      {"($0 * $1)", 'f', "ff", GIVES(x.f(0) * x.f(1))},
      {"($0 * $1)", 'f', "fF", GIVES(x.f(0) * x.f(1))},
      {"(-$0)", 'f', "f", GIVES(-x.f(0))},
      {"abs($0)", 'f', "f", GIVES(std::abs(x.f(0)))},
      {"sign($0)", 'f', "f", GIVES(sign(x.f(0)))},
      {"floor($0)", 'f', "f", GIVES(std::floor(x.f(0)))},
      {"ceil($0)", 'f', "f", GIVES(std::ceil(x.f(0)))},
      {"trunc($0)", 'f', "f", GIVES(std::trunc(x.f(0)))},
      {"round($0)", 'f', "f", GIVES(std::nearbyint(x.f(0)))},
      {"fract($0)", 'f', "f", GIVES(x.f(0) - std::floor(x.f(0)))},
      {"saturate($0)", 'f', "f", GIVES(std::clamp(x.f(0), 0.0, 1.0))},
      {"step($0, $1)", 'f', "ff", GIVES(x.f(0) <= x.f(1))},
      {"min($0, $1)", 'f', "ff", GIVES(std::min(x.f(0), x.f(1)))},
      {"max($0, $1)", 'f', "ff", GIVES(std::max(x.f(0), x.f(1)))},
      {"clamp($0, $1, $2)", 'f', "fff", GIVES(std::min(std::max(x.f(0), x.f(1)), x.f(2))), UNLESS(x.f(1) > x.f(2))},
      {"fma($0, $1, $2)", 'f', "fff", GIVES(std::fma(x.f(0), x.f(1), x.f(2)))},
      {"select($0, $1, $2)", 'f', "ffb", GIVES(x.f(x.u[2]))},
      {"$T($0)", 'f', "u", GIVES(x.u[0])},
      {"$T($0)", 'f', "i", GIVES(x.i(0))},
      {"$T($0)", 'f', "b", GIVES(x.u[0])},

      COMPARISON(<),
      COMPARISON(<=),
      COMPARISON(>),
      COMPARISON(>=),
      COMPARISON(==),
      COMPARISON(!=),
      {"(!$0)", 'b', "b", GIVES(x.u[0] == 0)},
      {"($0 & $1)", 'b', "bb", GIVES(x.u[0] & x.u[1])},
      {"($0 | $1)", 'b', "bb", GIVES(x.u[0] | x.u[1])},
      {"($0 != $1)", 'b', "bb", GIVES(x.u[0] != x.u[1])},
      {"$T($0 && $1)", 'b', "BB", GIVES(x.u[0] & x.u[1])},
      {"$T($0 || $1)", 'b', "BB", GIVES(x.u[0] | x.u[1])},
      {"$T($0)", 'b', "i", GIVES(x.u[0] != 0)},
      {"$T($0)", 'b', "f", GIVES(x.f(0) != 0)},
  };
  return kOperations;
}

}  // namespace

std::string type_name(char type, uint32_t width) {
  const std::string scalar = type == 'b' ? "bool" : type + std::string("32");
  return width == 1 ? scalar : "vec" + std::to_string(width) + "<" + scalar + ">";
}

uint32_t Operation::bits_of(const Operands& values) const {
  const double value = compute(values);
  if (result == 'f') return std::bit_cast<uint32_t>(static_cast<float>(value));
  return static_cast<uint32_t>(static_cast<int64_t>(value));
}

std::string Operation::spell(const std::vector<std::string>& texts, uint32_t width) const {
  std::string text;
  for (size_t i = 0; i < pattern.size(); ++i) {
    if (pattern[i] != '$') {
      text += pattern[i];
    } else {
      ++i;
      text += pattern[i] == 'T' ? type_name(result, width) : texts.at(static_cast<size_t>(pattern[i] - '0'));
    }
  }
  return text;
}

std::vector<Operation> operations_giving(char type) {
  std::vector<Operation> matching;
  std::ranges::copy_if(all_operations(), std::back_inserter(matching),
                       [type](const Operation& operation) { return operation.result == type; });
  return matching;
}

}  // namespace wgslc::test
