// Operators, conversions and builtins on the scalars and vectors of a whole workgroup.
#pragma once

#include <optional>
#include <span>

#include "ir/program.hpp"
#include "races/words.hpp"

namespace wgslc::races {

struct Operand {
  Leaf leaf;
  TypeId type{};

  // A scalar stands for each component.
  [[nodiscard]] Word operator[](uint32_t component) const { return leaf[is_scalar(type) ? 0 : component]; }
};

class Operations {
 public:
  Operations(const Program& program, Words& words, Effort& effort)
      : program_(program), words_(words), effort_(effort) {}

  // An operator, or a builtin that is `@const`.
  Leaf call(Builtin builtin, TypeId type, std::span<const Operand> operands);

  Word convert(Word word, Scalar from, Scalar to);

  // The result of a comparison, with `kLimit` if it is one.
  static Mask as_guard(Mask result, bool is_ordering);

 private:
  template <class Number>
  std::optional<Word> on_numbers(Builtin builtin, Word a, Word b);
  template <class Integer>
  std::optional<Word> on_integers(Builtin builtin, Word a, Word b);
  std::optional<Word> component(Builtin builtin, std::span<const Operand> operands, uint32_t place);
  Leaf evaluate(Builtin builtin, TypeId type, std::span<const Operand> operands);

  const Program& program_;
  Words& words_;
  Effort& effort_;
};

}  // namespace wgslc::races
