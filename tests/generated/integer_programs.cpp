#include "generated/integer_programs.hpp"

#include <array>
#include <utility>

#include "generated/random.hpp"

namespace wgslc::test {
namespace {

using Text = std::string;

constexpr const char* kHeader = R"(
@group(0) @binding(0) var<storage> input: array<u32>;
override on: bool;
override off: bool;
override mode: u32;
var<private> fuel = 200;
fn spent() -> bool { fuel--; return fuel < 0; }
fn bump_u(p: ptr<function, u32>) -> bool { *p += 9; return true; }
fn bump_i(p: ptr<function, i32>) -> bool { *p -= 9; return true; }
struct Ids { @builtin(local_invocation_id) id: vec3u }
@compute @workgroup_size(8, 3, 2) fn main(ids: Ids, @builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
)";
constexpr uint32_t kInputsForEach = 4;

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  IntegerProgram run() {
    text_ = kHeader;
    for (const bool is_signed : {false, true, false, true}) declare(is_signed, leaf(is_signed));
    for (uint32_t i = 0; i < 8; ++i) statement(0);
    site();
    program_.text_after = text_ + "finish(group.x);\n}\n";
    for (uint32_t i = 0; i < IntegerProgram::kInvocations * kInputsForEach; ++i)
      program_.input.push_back(random_.word());
    program_.overrides = {{"on", 1}, {"off", 0}, {"mode", static_cast<double>(random_.below(4))}};
    program_.source =
        program_.with([](const Site&, size_t index) { return "/* site " + std::to_string(index) + " */"; });
    return std::move(program_);
  }

 private:
  struct Term {
    Text text;
    bool is_signed = false;
  };

  Text pick(std::initializer_list<const char*> choices) { return choices.begin()[random_.below(choices.size())]; }
  static Text type(bool is_signed) { return is_signed ? "i32" : "u32"; }

  static Text as(bool is_signed, const Term& term) {
    return term.is_signed == is_signed ? term.text : type(is_signed) + "(" + term.text + ")";
  }

  Text constant(bool is_signed) {
    return integer_literal(random_.one_in(5) ? random_.word() : random_.below(20), is_signed);
  }

  /// One of the latest, which are the likeliest to have a comparison or a loop that speaks of them.
  Term recent(const std::vector<Term>& terms) {
    return terms[terms.size() - 1 - random_.below(std::min<size_t>(terms.size(), 4))];
  }

  Text leaf(bool is_signed) {
    if (!variables_.empty() && !random_.one_in(3)) {
      return as(is_signed, recent(compared_.empty() || random_.one_in(2) ? variables_ : compared_));
    }
    const Text loaded = "input[lane * 4 + " + std::to_string(random_.below(kInputsForEach)) + "]";
    const Text own = pick({"lane", "ids.id.x", "ids.id.y", "ids.id.z", "(ids.id.zx * 3).y", "vec3(ids.id.yx, 70).y"});
    return type(is_signed) + "(" + (random_.one_in(3) ? loaded : own) + ")";
  }

  Text operand(bool is_signed, uint32_t depth) {
    return random_.one_in(2) ? constant(is_signed) : expression(is_signed, depth);
  }

  /// Never a const-expression, so no value is an error.
  Text expression(bool is_signed, uint32_t depth) {
    if (depth == 0 || random_.one_in(4)) return leaf(is_signed);
    const Text a = expression(is_signed, depth - 1);
    const Text b = operand(is_signed, depth - 1);
    const Text positive = std::to_string(1 + random_.below(31));
    switch (random_.below(10)) {
      case 0: return "(" + a + pick({" / ", " % "}) + (random_.one_in(2) ? positive : leaf(is_signed)) + ")";
      case 1: return "(" + a + pick({" << ", " >> "}) + (random_.one_in(2) ? positive : leaf(false)) + ")";
      case 2: return pick({"min(", "max("}) + a + ", " + b + ")";
      case 3: return "clamp(" + a + ", " + b + ", " + leaf(is_signed) + ")";
      case 4: return "select(" + a + ", " + b + ", lane % 3 == 0)";
      case 5: return pick({"abs(", "countOneBits(", "countLeadingZeros(", is_signed ? "(-" : "(~"}) + "(" + a + "))";
      case 6: return "bitcast<" + type(is_signed) + ">(" + expression(!is_signed, depth - 1) + ")";
      case 7: return "(" + b + pick({" - ", " & ", " * "}) + a + ")";
      default: return "(" + a + pick({" + ", " + ", " - ", " * ", " & ", " | ", " ^ "}) + b + ")";
    }
  }

  Text relation() { return pick({" < ", " < ", " <= ", " > ", " >= ", " == ", " != "}); }

  Text condition(uint32_t depth = 2) {
    const uint32_t kind = depth == 0 ? 0 : random_.below(12);
    if (kind >= 10) {
      const Text left = condition(depth - 1);
      const Text sign = pick({" && ", " || ", " & ", " | "});
      return "(" + left + sign + condition(depth - 1) + ")";
    }
    if (kind == 9) return "!" + condition(depth - 1);
    if (kind >= 7) return pick({"on", "off", "(mode == 1)"});
    if (kind == 6 && random_.one_in(2)) return bump();
    const bool is_signed = random_.one_in(2);
    const Text left = random_.one_in(2) ? as(is_signed, recent(variables_)) : expression(is_signed, 1);
    const Text right = random_.one_in(4) ? leaf(is_signed) : constant(is_signed);
    compared_.push_back({left, is_signed});
    if (random_.one_in(4)) compared_.push_back({"(" + left + " - " + right + ")", is_signed});
    return "((" + left + ")" + relation() + "(" + right + "))";
  }

  Text bump() {
    const Term variable = recent(variables_);
    return (variable.is_signed ? "bump_i(&" : "bump_u(&") + variable.text + ")";
  }

  Term declare(bool is_signed, const Text& initializer) {
    const Term variable{"x" + std::to_string(names_++), is_signed};
    text_ += "var " + variable.text + ": " + type(is_signed) + (initializer.empty() ? "" : " = ") + initializer + ";\n";
    variables_.push_back(variable);
    return variable;
  }

  void site_of(const Term& term) {
    text_ += "{ let v = " + term.text + "; ";
    program_.sites.push_back({term.is_signed, std::exchange(text_, " }\n")});
  }

  void site() {
    const bool is_signed = random_.one_in(2);
    site_of({expression(is_signed, 1 + random_.below(2)), is_signed});
    site_of(recent(variables_));
    if (!compared_.empty()) site_of(compared_.back());
  }

  /// Leaves the closing brace to the caller.
  void open_block(uint32_t depth, bool may_jump) {
    const size_t variables = variables_.size();
    const std::vector<Term> compared = compared_;
    text_ += "{\n";
    for (uint32_t count = random_.below(4); count > 0; --count) statement(depth + 1);
    site();
    if (may_jump && loops_ > 0 && random_.one_in(3)) {
      text_ += pick({"break;\n", "continue;\n"});
    } else if (may_jump && random_.one_in(depth == 0 ? 12 : 6)) {
      text_ += "finish(group.x); return;\n";
    }
    variables_.resize(variables);
    compared_ = compared;
  }

  void block(uint32_t depth) {
    open_block(depth, true);
    text_ += "}\n";
  }

  void if_statement(uint32_t depth) {
    do {
      text_ += "if " + condition() + " ";
      block(depth);
      if (random_.one_in(2)) return;
      text_ += "else ";
    } while (random_.one_in(2));
    block(depth);
  }

  void switch_statement(uint32_t depth) {
    text_ += "switch " + (random_.one_in(2) ? "mode" : "(" + leaf(false) + " & 3)") + " {\n";
    for (const char* selectors : {"case 0 ", "case 3, default ", "case 1 "}) {
      text_ += selectors;
      block(depth);
    }
    text_ += "}\n";
  }

  void loop(uint32_t depth) {
    const bool is_signed = random_.one_in(2);
    const Text counter = random_.one_in(4) ? recent(variables_).text : declare(is_signed, operand(is_signed, 1)).text;
    const Text test =
        "(" + counter + relation() +
        (random_.one_in(2) ? std::to_string(random_.below(40)) : "(" + counter + " ^ " + counter + ") + 17") + ")";
    const Text step =
        counter + pick({"++", "++", "--", " += 3", " -= 2", " *= 2", " /= 2", " >>= 1", " <<= 1", " += 1 << 30"});
    ++loops_;
    if (random_.one_in(3)) {
      text_ += "loop { if spent() { break; } ";
      open_block(depth, false);
      text_ += "} continuing {\n";
      site();
      text_ += step + ";\n";
      site();
      text_ += "break if !" + test + "; } }\n";
    } else {
      text_ += "for (; " + (random_.one_in(4) ? condition() + " && " : "") + test + "; " + step +
               ") { if spent() { break; } ";
      block(depth);
      text_ += "}\n";
    }
    --loops_;
  }

  void statement(uint32_t depth) {
    const bool is_signed = random_.one_in(2);
    const Term variable = recent(variables_);
    switch (random_.below(depth < 3 ? 12 : 6)) {
      case 0: declare(is_signed, random_.one_in(6) ? "" : operand(is_signed, 2)); break;
      case 1:
      case 3: text_ += variable.text + pick({" = ", " += "}) + operand(variable.is_signed, 1) + ";\n"; break;
      case 2: text_ += "_ = " + bump() + ";\n"; break;
      case 6: switch_statement(depth); break;
      case 7:
      case 8: loop(depth); break;
      case 9:
      case 10:
      case 11: if_statement(depth); break;
      default: site();
    }
  }

  Random random_;
  IntegerProgram program_;
  Text text_;  // Since the latest site.
  std::vector<Term> variables_;
  std::vector<Term> compared_;
  uint32_t names_ = 0;
  uint32_t loops_ = 0;
};

}  // namespace

std::string integer_literal(uint32_t bits, bool is_signed) {
  return is_signed ? "i32(" + std::to_string(static_cast<int32_t>(bits)) + ")" : std::to_string(bits) + "u";
}

std::string IntegerProgram::with(const std::function<std::string(const Site&, size_t)>& statement) const {
  std::string text;
  for (size_t i = 0; i < sites.size(); ++i) text += sites[i].text_before + statement(sites[i], i);
  return text + text_after;
}

IntegerProgram generate_integer_program(uint32_t seed) { return Generator(seed).run(); }

}  // namespace wgslc::test
