// WGSL's component-wise operations, with a model of each that is written from the specification.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wgslc::test {

/// A type is a letter: `u`, `i`, `f` or `b`.
std::string type_name(char type, uint32_t width = 1);

/// One component of each operand.
struct Operands {
  std::array<uint32_t, 4> u{};

  [[nodiscard]] int32_t i(size_t n) const { return static_cast<int32_t>(u.at(n)); }
  [[nodiscard]] double f(size_t n) const { return std::bit_cast<float>(u.at(n)); }
};

struct Operation {
  /// `$0` to `$3` stand for the operands, and `$T` for the result's type.
  std::string_view pattern;
  char result;
  /// The type of each. A capital marks one that is a scalar even among vectors.
  std::string_view operands;
  /// A result of an integer type is taken modulo 2^32.
  double (*compute)(Operands);
  /// Whether these operands make a const-expression or an override-expression an error.
  bool (*is_early_error)(Operands) = nullptr;

  [[nodiscard]] uint32_t bits_of(const Operands& values) const;
  [[nodiscard]] std::string spell(const std::vector<std::string>& texts, uint32_t width = 1) const;
};

std::vector<Operation> operations_giving(char type);

}  // namespace wgslc::test
