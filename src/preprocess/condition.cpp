// `defined` is settled first, then macros are expanded, and the result is evaluated as it is parsed, by precedence
// climbing. The operators are C's, on signed 64-bit integers that wrap. An operand that `&&`, `||` or `?:` passes over
// is parsed but not *live*, so it may divide by zero.
#include "preprocess/condition.hpp"

#include <charconv>

namespace wgslc::preprocess {
namespace {

using Number = int64_t;
using Bits = uint64_t;

constexpr Number wrap(Bits bits) { return static_cast<Number>(bits); }
constexpr Bits bits(Number number) { return static_cast<Bits>(number); }
constexpr Number truth(bool value) { return value ? 1 : 0; }

struct Operator {
  std::string_view sign;
  int precedence;
  Number (*apply)(Number, Number);
};

constexpr Operator kOperators[] = {
    {"||", 1, [](Number a, Number b) { return truth(a != 0 || b != 0); }},
    {"&&", 2, [](Number a, Number b) { return truth(a != 0 && b != 0); }},
    {"|", 3, [](Number a, Number b) { return a | b; }},
    {"^", 4, [](Number a, Number b) { return a ^ b; }},
    {"&", 5, [](Number a, Number b) { return a & b; }},
    {"==", 6, [](Number a, Number b) { return truth(a == b); }},
    {"!=", 6, [](Number a, Number b) { return truth(a != b); }},
    {"<", 7, [](Number a, Number b) { return truth(a < b); }},
    {">", 7, [](Number a, Number b) { return truth(a > b); }},
    {"<=", 7, [](Number a, Number b) { return truth(a <= b); }},
    {">=", 7, [](Number a, Number b) { return truth(a >= b); }},
    {"<<", 8, [](Number a, Number b) { return wrap(bits(a) << b); }},
    {">>", 8, [](Number a, Number b) { return a >> b; }},
    {"+", 9, [](Number a, Number b) { return wrap(bits(a) + bits(b)); }},
    {"-", 9, [](Number a, Number b) { return wrap(bits(a) - bits(b)); }},
    {"*", 10, [](Number a, Number b) { return wrap(bits(a) * bits(b)); }},
    // The least number divided by -1 would trap.
    {"/", 10, [](Number a, Number b) { return b == -1 ? wrap(0 - bits(a)) : a / b; }},
    {"%", 10, [](Number a, Number b) { return b == -1 ? 0 : a % b; }},
};

class Condition {
 public:
  Condition(const Tokens& tokens, const Errors& errors) : next_(tokens.data()), errors_(errors) {}

  Number whole() {
    const Number value = conditional(true);
    if (!next_->is_end()) errors_.expected("an operator", *next_);
    return value;
  }

 private:
  bool accept(std::string_view sign) {
    if (next_->text != sign) return false;
    ++next_;
    return true;
  }

  void expect(std::string_view sign) {
    if (!accept(sign)) errors_.expected(format("'{}'", sign), *next_);
  }

  Number nested(Number (Condition::*rule)(bool), bool live) {
    if (++depth_ > limits::kConditionDepth) {
      errors_.stop(Problem::limit, *next_,
                   format("the condition nests deeper than the limit of {}", limits::kConditionDepth));
    }
    const Number value = (this->*rule)(live);
    --depth_;
    return value;
  }

  Number conditional(bool live) {
    const Number test = binary(0, live);
    if (!accept("?")) return test;
    const Number if_true = nested(&Condition::conditional, live && test != 0);
    expect(":");
    const Number if_false = nested(&Condition::conditional, live && test == 0);
    return test != 0 ? if_true : if_false;
  }

  // Takes the operators that bind more tightly than `precedence`.
  Number binary(int precedence, bool live) {
    Number left = unary(live);
    for (;;) {
      const Token& token = *next_;
      const Operator* found = std::ranges::find(kOperators, token.text, &Operator::sign);
      if (found == std::end(kOperators) || found->precedence <= precedence) return left;
      ++next_;
      const bool decided = (token.text == "&&" && left == 0) || (token.text == "||" && left != 0);
      const Number right = binary(found->precedence, live && !decided);
      if (!live) continue;
      check_right_operand(token, right);
      left = found->apply(left, right);
    }
  }

  void check_right_operand(const Token& sign, Number right) const {
    if ((sign.text == "/" || sign.text == "%") && right == 0) {
      errors_.stop(Problem::invalid_directive, sign, "the condition divides by zero");
    }
    if ((sign.text == "<<" || sign.text == ">>") && (right < 0 || right > 63)) {
      errors_.stop(Problem::invalid_directive, sign, format("the condition shifts by {}, outside 0 to 63", right));
    }
  }

  Number unary(bool live) {
    if (accept("!")) return truth(nested(&Condition::unary, live) == 0);
    if (accept("~")) return ~nested(&Condition::unary, live);
    if (accept("-")) return wrap(0 - bits(nested(&Condition::unary, live)));
    if (accept("+")) return nested(&Condition::unary, live);
    if (accept("(")) {
      const Number value = nested(&Condition::conditional, live);
      expect(")");
      return value;
    }
    const Token& token = *next_++;
    return token.is_word() ? truth(token.text == "true") : integer(token);
  }

  // With WGSL's suffixes or C's. A leading zero is an error as in WGSL, since C would read it as octal.
  [[nodiscard]] Number integer(const Token& token) const {
    std::string_view digits = token.text.substr(0, token.text.find_last_not_of("iuUlL") + 1);
    const bool hexadecimal = digits.starts_with("0x") || digits.starts_with("0X");
    const bool octal = !hexadecimal && digits.size() > 1 && digits.starts_with('0');
    if (hexadecimal) digits.remove_prefix(2);
    Number value = 0;
    const char* end = digits.data() + digits.size();
    const auto result = std::from_chars(digits.data(), end, value, hexadecimal ? 16 : 10);
    if (result.ec == std::errc::result_out_of_range) errors_.expected("an integer of at most 63 bits", token);
    if (result.ec != std::errc{} || result.ptr != end) errors_.expected("an integer", token);
    if (octal) errors_.expected("an integer with no leading zero", token);
    return value;
  }

  const Token* next_;
  const Errors& errors_;
  uint32_t depth_ = 0;
};

// Replaces `defined NAME` and `defined(NAME)` with a truth value. `tokens` ends with an end, which the result lacks.
Tokens settle_defined(const Tokens& tokens, const Macros& macros, const Errors& errors) {
  Tokens settled;
  for (const Token* token = tokens.data(); !token->is_end(); ++token) {
    settled.push_back(*token);
    if (token->text != "defined") continue;
    const bool parenthesized = token[1].text == "(";
    token += parenthesized ? 2 : 1;
    if (!token->is_word()) errors.expected("a macro's name", *token);
    settled.back().kind = Token::Kind::number;
    settled.back().text = macros.is_defined(token->text) ? "1" : "0";
    if (!parenthesized) continue;
    ++token;
    if (token->text != ")") errors.expected("')'", *token);
  }
  return settled;
}

}  // namespace

bool evaluate_condition(Scanner& line, Macros& macros, const Errors& errors) {
  Tokens tokens = macros.read_line(line);
  const Token end = line.next_in_line();
  tokens.push_back(end);
  tokens = macros.expand(settle_defined(tokens, macros, errors));
  tokens.push_back(end);
  return Condition(tokens, errors).whole() != 0;
}

}  // namespace wgslc::preprocess
