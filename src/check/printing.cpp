// `debugPrintf`, whose format says what types its other arguments have.
#include <algorithm>
#include <bit>

#include "base/limits.hpp"
#include "base/unicode.hpp"
#include "check/native_checker.hpp"

namespace wgslc {
namespace {

struct Conversion {
  std::string_view letters;
  ScalarSet takes;
};
constexpr ScalarSet kPrintedFloats = kFloats & ~kAbstractScalars;
constexpr Conversion kPrintConversions[] = {
    {"d", scalar_bit(Scalar::i32)},  {"i", scalar_bit(Scalar::i32)},  {"o", scalar_bit(Scalar::u32)},
    {"u", scalar_bit(Scalar::u32)},  {"x", scalar_bit(Scalar::u32)},  {"X", scalar_bit(Scalar::u32)},
    {"e", kPrintedFloats},           {"E", kPrintedFloats},           {"f", kPrintedFloats},
    {"F", kPrintedFloats},           {"g", kPrintedFloats},           {"G", kPrintedFloats},
    {"ld", scalar_bit(Scalar::i64)}, {"lu", scalar_bit(Scalar::u64)}, {"lx", scalar_bit(Scalar::u64)},
};

size_t after_digits(std::string_view text, size_t from) {
  return std::min(text.find_first_not_of("0123456789", from), text.size());
}

}  // namespace

// conversion: '%' width? ('.' precision?)? letters. Takes the next one from `rest`, and gives the scalars that it
// prints, or none at the end.
ScalarSet PrintChecker::next_conversion(std::string_view& rest, std::string_view& conversion, ExprId place) {
  for (;;) {
    rest.remove_prefix(std::min(rest.find('%'), rest.size()));
    if (!rest.starts_with("%%")) break;
    rest.remove_prefix(2);
  }
  if (rest.empty()) return 0;

  size_t end = after_digits(rest, 1);
  if (rest.substr(end).starts_with('.')) end = after_digits(rest, end + 1);
  for (const Conversion& row : kPrintConversions) {
    if (!rest.substr(end).starts_with(row.letters)) continue;
    conversion = rest.substr(0, end + row.letters.size());
    rest.remove_prefix(conversion.size());
    return row.takes;
  }
  fail(Problem::invalid_argument, place,
       "'{}' begins no conversion; use '%d', '%u', '%x', '%f', '%ld' or '%lu', or '%%' for the sign itself",
       printable(utf8_prefix(rest, end + 1)));
}

// In checked code, the first argument is the format's index in `Program::strings`.
[[gnu::noinline]] Operand PrintChecker::call(ExprId id) {
  const ExprId first = ast_[id].right;
  if (first == ExprId::none || ast_[first].kind != ExprKind::string) {
    fail(Problem::invalid_call, id, "the first argument of 'debugPrintf' must be a string in double quotes");
  }
  const std::string_view quoted = text(ast_[first].token);
  std::string_view rest = quoted.substr(1, quoted.size() - 2);
  if (rest.size() > limits::kFormatBytes) {
    fail(Problem::limit, first, "this format is longer than the limit of {} bytes", limits::kFormatBytes);
  }

  Vector<Operand, 8> arguments;
  arguments.add(expressions_.constant(kU32, static_cast<int64_t>(program_.strings.add(rest)), first));
  std::string_view conversion;
  for (const ExprId argument : ast_.list(ast_[first].next)) {
    const ScalarSet takes = next_conversion(rest, conversion, first);
    if (takes == 0) fail(Problem::invalid_call, argument, "the format has no conversion left for this argument");
    const Operand given = expressions_.value(argument);
    const TypeId usual = numeric_type(static_cast<Scalar>(std::countr_zero(takes)));
    const bool fits = is_scalar(given.type) && contains(takes, scalar_of(given.type));
    arguments.add(fits ? given : expressions_.convert(given, usual, format("the argument for '{}'", conversion)));
  }
  if (next_conversion(rest, conversion, first) != 0) {
    fail(Problem::invalid_call, id, "the conversion '{}' has no argument", conversion);
  }
  return expressions_.runtime_builtin({Builtin::debugPrintf}, TypeId::none, arguments, id, ast_[ast_[id].left].token);
}

}  // namespace wgslc
