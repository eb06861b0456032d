// The mutations. They see a shader as tokens and matching brackets, since it need not parse.
#include "fuzz/mutator.hpp"

#include <algorithm>
#include <cctype>
#include <random>
#include <vector>

#include "fuzz/fragments.hpp"
#include "fuzz/input.hpp"
#include "lang/builtin_values.hpp"
#include "lang/names.hpp"

namespace wgslc::fuzz {
namespace {

using Text = std::string_view;

bool is_word_byte(unsigned char c) { return std::isalnum(c) != 0 || c == '_' || c >= 0x80; }
bool is_number(Text token) { return token[0] >= '0' && token[0] <= '9'; }
bool is_one_of(Text token, Text signs) { return token.size() == 1 && signs.contains(token[0]); }
Meaning meaning_of(Text word) { return find_predeclared(word).meaning; }
Text join(Text first, Text last) { return {first.data(), last.data() + last.size()}; }

std::vector<Text> split(Text list) {
  std::vector<Text> choices;
  for (size_t at = 0; at <= list.size(); at += choices.back().size() + 1) {
    choices.push_back(list.substr(at, list.find('`', at) - at));
  }
  return choices;
}

// The parts of a shader, each a view of its text.
struct Outline {
  explicit Outline(Text shader) : text(shader) {
    tokenize();
    for (size_t i = 0; i < tokens.size(); ++i) find_expression(i);
    find_statements();
  }

  void tokenize() {
    for (size_t at = 0, end = 1; at < text.size(); at = end++) {
      const auto extend = [&](auto belongs) {
        while (end < text.size() && belongs(text[end])) ++end;
      };
      if (text[at] == ' ' || text[at] == '\n') continue;
      if (is_number(text.substr(at))) extend([](char c) { return is_word_byte(c) || c == '.'; });
      if (is_word_byte(text[at])) extend(is_word_byte);
      if (is_one_of(text.substr(at, 1), "+-*/%&|^<>=!")) extend([&](char c) { return c == '=' || c == text[at]; });
      tokens.push_back(text.substr(at, end - at));
    }
  }

  // The token that closes the bracket at `at`.
  [[nodiscard]] size_t closing(size_t at, char close) const {
    const char open = tokens[at][0];
    for (ptrdiff_t depth = 0; at + 1 < tokens.size(); ++at) {
      depth += std::ranges::count(tokens[at], open) - std::ranges::count(tokens[at], close);
      if (depth <= 0) break;
    }
    return at;
  }

  void find_expression(size_t first) {
    const Text token = tokens[first];
    const Text before = first == 0 ? ";" : tokens[first - 1];
    const auto next_is = [&](size_t at, Text sign) { return at + 1 < tokens.size() && tokens[at + 1] == sign; };
    if (!is_word_byte(token[0]) || is_one_of(before, "@.")) return;
    const Meaning meaning = meaning_of(token);
    const bool declared = next_is(first, ":") || before == ">" ||
                          (meaning_of(before) == Meaning::keyword && before != "return" && before != "if");
    if (meaning == Meaning::none && declared && !is_number(token)) return names.push_back(token);
    size_t last = first;
    if (is_type(meaning) && next_is(last, "<")) last = closing(last + 1, '>');
    if (is_type(meaning) || before == ":") types.push_back(join(token, tokens[last]));
    if (before == ":" || (meaning != Meaning::none && !next_is(last, "(")) || meaning == Meaning::keyword) return;
    if (next_is(last, "(")) last = closing(last + 1, ')');
    for (;; last = next_is(last, "[") ? closing(last + 1, ']') : std::min(last + 2, tokens.size() - 1)) {
      expressions.push_back(join(token, tokens[last]));
      if (!next_is(last, "[") && !next_is(last, ".")) break;
    }
  }

  void find_statements() {
    std::vector<size_t> starts{0};  // Of the unfinished statement at each depth.
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i] == "(") i = closing(i, ')');
      if (tokens[i] == "{") {
        starts.push_back(i + 1);
        statements.push_back(tokens[i].substr(1));
      }
      if (tokens[i] == "}" && starts.size() > 1) starts.pop_back();
      if (!is_one_of(tokens[i], ";}") || (i + 1 < tokens.size() && tokens[i + 1] == "else")) continue;
      (starts.size() == 1 ? declarations : statements).push_back(join(tokens[starts.back()], tokens[i]));
      starts.back() = i + 1;
    }
  }

  Text text;
  std::vector<Text> tokens, names, types, expressions, statements, declarations;
};

class Mutator {
 public:
  Mutator(Text shader, uint32_t seed) : shader_(shader), random_(seed) {}

  std::string change_shader(const Outline& donor) {
    const Text end = shader_.text.substr(shader_.text.size());
    switch (below(16)) {
      case 0:
      case 1: return replace(pick(shader_.expressions), pick(donor.expressions));
      case 2:
      case 3: return rewrite(pick(shader_.expressions), kExpressions);
      case 4: return replace(pick(shader_.statements).substr(0, 0), pick(donor.statements));
      case 5:
      case 6: return rewrite(pick(shader_.statements), kStatements);
      case 7: return replace(end, pick(donor.declarations));
      case 8: return use_new_declaration();
      case 9: return replace(pick(below(2) == 0 ? shader_.declarations : shader_.tokens), "");
      case 10: return replace_type(below(2) == 0 ? std::string(pick(donor.types)) : expand(kTypes));
      case 11: return move_expression();
      case 12: return below(8) == 0 ? enable_extension() : replace(pick(shader_.tokens), pick(donor.tokens));
      default: return replace_token();
    }
  }

  std::string change_header(Text header) {
    std::string result(header.empty() ? "//" : header.substr(0, header.size() - 1));
    const size_t letters_end = std::min(result.find(' '), result.size());
    const size_t word = result.find(' ', below(result.size()));
    const size_t word_end = std::min(result.find(' ', word + 1), result.size());
    const size_t choice = below(8);
    if (choice < 3) {
      const char letter = kOptionLetters[below(kOptionLetters.size())];
      const size_t at = result.find(letter);
      at < letters_end ? result.erase(at, 1) : result.insert(letters_end, 1, letter);
    } else if (word != Text::npos && choice < 7) {
      const size_t equals = result.find('=', word);
      const bool keep = equals < word_end && choice != 3;
      const size_t from = keep ? equals + 1 : word;
      result.replace(from, word_end - from, keep ? value() : "");
    } else if (below(8) == 0) {
      result += below(2) == 0 ? expand(" #") : " -" + std::string(kExtensions[below(std::size(kExtensions))].name);
    } else {
      result += expand(" #=") + value();
    }
    return result + "\n";
  }

 private:
  size_t below(size_t count) { return random_() % count; }
  Text pick(const std::vector<Text>& parts) {
    return parts.empty() ? shader_.text.substr(0, 0) : parts[below(parts.size())];
  }
  std::string value() { return expand(below(8) == 0 ? "nan`inf`-inf`65519.9`3.4028235e38`3.4028236e38`5e-324" : "?"); }

  // One of the choices, with its placeholders filled.
  std::string expand(Text choices, Text old = "") {
    std::string result;
    for (const char c : pick(split(choices))) {
      switch (c) {
        case '$': result += old; break;
        case '#': result += pick(shader_.names); break;
        case '?': result += expand(kNumbers); break;
        case '\'': result += below(2) == 0 ? std::string(pick(shader_.types)) : expand(kTypes); break;
        default: result += c;
      }
    }
    return result;
  }

  [[nodiscard]] std::string replace(Text part, Text with) const {
    return std::string(shader_.text).replace(part.data() - shader_.text.data(), part.size(), with);
  }
  std::string rewrite(Text part, Text choices) { return replace(part, expand(choices, part)); }

  // Replacing every use keeps the types in agreement.
  std::string replace_some(Text part, Text with) {
    if (part.empty() || below(2) == 0) return replace(part, with);
    std::string result(shader_.text);
    for (size_t at = 0; (at = result.find(part, at)) != Text::npos; at += with.size()) {
      result.replace(at, part.size(), with);
    }
    return result;
  }
  std::string replace_type(const std::string& with) { return replace_some(pick(shader_.types), with); }

  std::string replace_token() {
    const Text token = pick(shader_.tokens);
    if (token.empty() || is_number(token)) return rewrite(token, kNumbers);
    for (const Text kin : kKin) {
      if (std::ranges::count(split(kin), token) != 0) return replace_some(token, expand(kin));
    }
    const Meaning meaning = meaning_of(token);
    std::vector<Text> alike;
    for (const PredeclaredName& row : predeclared_names()) {
      if (row.meaning.meaning == meaning &&
          (meaning != Meaning::function || below(16) == 0 || row.name[0] == token[0])) {
        alike.push_back(row.name);
      }
    }
    if (find_name<size_t>(kBuiltinValues, token)) {
      for (const auto& row : kBuiltinValues) alike.push_back(row.name);
    }
    return replace(token, pick(alike.empty() ? shader_.names : alike));
  }

  // Makes a constant an override or a run-time value, or the reverse.
  std::string move_expression() {
    const Text part = pick(shader_.expressions);
    const std::string name = "m" + std::to_string(below(100));
    return replace(part, name) + expand("override`override`const`var<private>") + " " + name + " = " +
           std::string(part) + ";";
  }

  std::string use_new_declaration() {
    const std::string declaration = expand(kDeclarations);
    const Outline outline(declaration);
    const std::string name(pick(outline.names));
    if (below(2) == 0) return replace(pick(below(4) == 0 ? shader_.types : shader_.expressions), name) + declaration;
    return rewrite(pick(shader_.statements), "$ _ = " + name + ";`$ " + name + "(&#);`$ " + name + "(#);") +
           declaration;
  }

  std::string enable_extension() {
    return "enable " + std::string(kExtensions[below(std::size(kExtensions))].name) + ";" + std::string(shader_.text);
  }

  Outline shader_;
  std::minstd_rand random_;
};

}  // namespace

std::string mutate_shader(std::string_view shader, std::string_view donor, uint32_t seed) {
  return Mutator(shader, seed).change_shader(Outline(donor.empty() ? shader : donor));
}

std::string mutate_header(std::string_view header, std::string_view shader, uint32_t seed) {
  return Mutator(shader, seed).change_header(header);
}

}  // namespace wgslc::fuzz
