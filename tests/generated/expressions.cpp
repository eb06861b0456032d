// Generates a shader that evaluates the same expressions from constants, from overrides, at run time, and from a mix.
#include "generated/expressions.hpp"

#include <cctype>
#include <cmath>
#include <optional>
#include <string_view>
#include <utility>

#include "generated/operations.hpp"
#include "generated/random.hpp"

namespace wgslc::test {
namespace {

constexpr std::string_view kTypes = "uifb";
constexpr uint32_t kInputsPerType = 6;
constexpr int kExpressions = 8;
constexpr int kDepth = 4;

/// Each input is declared once with each of these prefixes.
constexpr std::array<const char*, 3> kStages{"const_", "override_", "run_"};

/// In its text, `@` stands for an input's prefix.
struct Expression {
  std::string text;
  Words components;
};

/// With so few bits, no rounding, fusing or reordering by a driver can change a result.
bool stays_exact(double value) { return std::abs(value) <= 1024 && std::floor(value * 16) == value * 16; }

class Generator {
 public:
  explicit Generator(uint32_t seed) : random_(seed) {}

  ExpressionShader generate() {
    for (const char type : kTypes) {
      for (uint32_t i = 0; i < kInputsPerType; ++i) add_input(type);
    }
    for (int i = 0; i < kExpressions; ++i) add_expression();
    shader_.source = declarations_ +
                     "@group(0) @binding(0) var<storage> input: array<u32>;\n"
                     "@group(0) @binding(1) var<storage, read_write> output: array<u32>;\n"
                     "@compute @workgroup_size(1) fn main() {\n" +
                     body_ + "}\n";
    return std::move(shader_);
  }

 private:
  void add_input(char type) {
    double value = random_.word();
    if (type == 'i') value = static_cast<int32_t>(random_.word());
    if (type == 'f') value = (random_.below(81) - 40.0) / 4;
    if (type == 'b') value = random_.below(2);
    const Word word = type == 'f' ? Word(value) : Word(static_cast<uint32_t>(static_cast<int64_t>(value)));

    const std::string index = std::to_string(shader_.input.size());
    const std::string name = type + index;
    const std::string spelled = type_name(type);
    const std::string load = (type == 'b' ? "bool" : "bitcast<" + spelled + ">") + "(input[" + index + "])";
    const std::string literal = type == 'f' ? std::to_string(value) : std::to_string(static_cast<int64_t>(value));
    declarations_ += "const const_" + name + " = " + spelled + "(" + literal + "); ";
    declarations_ += "override override_" + name + ": " + spelled + ";\n";
    body_ += "  let run_" + name + " = " + load + "; _ = override_" + name + ";\n";
    shader_.input.push_back(word.bits);
    shader_.overrides.push_back({.name = "override_" + name, .value = value});
    shader_.specialization.emplace("override_" + name, word);
    inputs_[type].push_back({.text = "@" + name, .components = {word.bits}});
  }

  void add_expression() {
    const char type = random_.pick(kTypes);
    const uint32_t width = 1 + random_.below(4);
    const Expression made = expression(type, width, kDepth);
    for (size_t stage = 0; stage <= kStages.size(); ++stage) {
      std::string text;
      for (const char c : made.text) {
        if (c != '@') {
          text += c;
        } else {
          text += stage < kStages.size() ? kStages.at(stage) : random_.pick(kStages);
        }
      }
      body_ += "  {\n    " + std::string(stage == 0 ? "const" : "let") + " value = " + text + ";\n";
      for (uint32_t i = 0; i < width; ++i) {
        body_ += "    output[" + std::to_string(shader_.results.size()) + "] = ";
        body_ += type == 'f' ? "bitcast<u32>(value" : "u32(value";
        body_ += width == 1 ? ");\n" : "[" + std::to_string(i) + "]);\n";
        const uint32_t bits = made.components[i];
        shader_.results.push_back({text, type == 'f' ? Word(std::bit_cast<float>(bits)) : Word(bits)});
      }
      body_ += "  }\n";
    }
  }

  Expression expression(char type, uint32_t width, int depth) {
    if (depth > 0 && random_.one_in(8)) return swizzle(type, width, depth - 1);
    for (int attempt = 0; depth > 0 && attempt < 4; ++attempt) {
      if (auto made = apply(random_.pick(operations_giving(type)), width, depth - 1)) return *made;
    }
    return width == 1 ? random_.pick(inputs_.at(type)) : construct(type, width, depth);
  }

  Expression construct(char type, uint32_t width, int depth) {
    Expression made{.text = type_name(type, width) + "("};
    for (uint32_t i = 0; i < width; ++i) {
      const Expression component = expression(type, 1, depth);
      made.text += component.text + (i + 1 < width ? ", " : ")");
      made.components.push_back(component.components[0]);
    }
    return made;
  }

  Expression swizzle(char type, uint32_t width, int depth) {
    const Expression whole = expression(type, 2 + random_.below(3), depth);
    Expression made{.text = whole.text + "."};
    for (uint32_t i = 0; i < width; ++i) {
      const uint32_t component = random_.below(whole.components.size());
      made.text += std::string_view("xyzw").at(component);
      made.components.push_back(whole.components[component]);
    }
    return made;
  }

  /// Fails if some stage would refuse the operands that it drew, or if the result is not exact.
  std::optional<Expression> apply(const Operation& operation, uint32_t width, int depth) {
    std::vector<std::string> texts;
    std::vector<Operands> values(width);
    for (const char type : operation.operands) {
      const auto lower = static_cast<char>(std::tolower(type));
      const Expression operand =
          expression(lower, type == lower ? width : 1, depth - static_cast<int>(random_.below(2)));
      for (uint32_t i = 0; i < width; ++i) values[i].u.at(texts.size()) = operand.components[type == lower ? i : 0];
      texts.push_back(operand.text);
    }
    Expression made{.text = operation.spell(texts, width)};
    for (const Operands& component : values) {
      if (operation.is_early_error != nullptr && operation.is_early_error(component)) return std::nullopt;
      if (operation.result == 'f' && !stays_exact(operation.compute(component))) return std::nullopt;
      made.components.push_back(operation.bits_of(component));
    }
    return made;
  }

  Random random_;
  std::map<char, std::vector<Expression>> inputs_;
  std::string declarations_;
  std::string body_;
  ExpressionShader shader_;
};

}  // namespace

ExpressionShader generate_expressions(uint32_t seed) { return Generator(seed).generate(); }

}  // namespace wgslc::test
