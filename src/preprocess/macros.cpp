// Expansion follows C. The tokens to read are a stack. A macro's name is replaced there by its body, in which each
// argument stands already expanded, and that is read again with whatever follows it. The macro is active until its last
// token has been dealt with, and is not expanded meanwhile, so expansion always ends. It can still double at each
// level, so every token that is stored or moved counts towards a limit.
#include "preprocess/macros.hpp"

#include <ranges>

#include "base/encoding.hpp"

namespace wgslc::preprocess {
namespace {

// The indices of the commas between a call's arguments. A type cannot be put in parentheses, so with `templates`, those
// in what looks like a template list are left out.
std::vector<size_t> find_commas(std::span<const Token> tokens, bool templates) {
  std::vector<size_t> commas;
  std::vector<size_t> open_lists;  // For each, how many commas came before it.
  uint32_t depth = 0;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view text = tokens[i].text;
    if (text == "(") ++depth;
    if (text == ")") --depth;
    if (depth > 0) continue;
    if (text == ",") commas.push_back(i);
    if (templates && text == "<" && i > 0 && tokens[i - 1].is_word()) open_lists.push_back(commas.size());
    if (text == "&&" || text == "||") open_lists.clear();
    for (const char sign : text) {
      if (sign != '>' || open_lists.empty()) break;
      commas.resize(open_lists.back());
      open_lists.pop_back();
    }
  }
  return commas;
}

}  // namespace

Macros::Macro* Macros::find(std::string_view name) const {
  if (!filter_.may_have(name)) return nullptr;
  const auto found = names_.find(name);
  return found == names_.end() ? nullptr : found->second.macro;
}

void Macros::set(std::string_view name, Macro& macro) {
  filter_.add(name);
  Name& entry = names_[name];
  entry.macro = entry.from_option != nullptr ? entry.from_option : &macro;
}

void Macros::undefine(std::string_view name) {
  const auto found = names_.find(name);
  if (found != names_.end()) found->second.macro = nullptr;
}

void Macros::define(const Define& option) {
  const PlacedFile source = errors_.sources.add_option(option.name + "=" + option.value.value_or("1"));
  check_encoding(source.file->text(), source.start, errors_.diagnostics);
  Scanner scanner(source, errors_.diagnostics);
  const Token name = scanner.next();
  if (!name.is_word()) errors_.expected("a macro's name", name);
  std::optional<std::vector<std::string_view>> parameters;
  if (Scanner(scanner).next().text == "(") parameters = read_parameters(scanner);
  if (const Token sign = scanner.next(); sign.text != "=") errors_.expected("'='", sign);
  Tokens body;
  for (Token token; !(token = scanner.next()).is_end(); spend(token)) body.push_back(token);
  Macro& macro = add_macro(parameters, body);
  names_[name.text].from_option = &macro;
  set(name.text, macro);
}

void Macros::define(const Token& name, Scanner& line) {
  std::optional<std::vector<std::string_view>> parameters;
  if (const Token next = Scanner(line).next_in_line(); next.text == "(" && !next.spaced) {
    parameters = read_parameters(line);
  }
  set(name.text, add_macro(parameters, read_line(line)));
}

Tokens Macros::read_line(Scanner& line) {
  Tokens tokens;
  for (Token token; !(token = line.next_in_line()).is_end(); spend(token)) tokens.push_back(token);
  return tokens;
}

std::vector<std::string_view> Macros::read_parameters(Scanner& line) {
  std::vector<std::string_view> parameters;
  line.next_in_line();  // The parenthesis.
  Token token = line.next_in_line();
  while (token.text != ")") {
    if (!token.is_word()) errors_.expected("a parameter's name", token);
    if (std::ranges::find(parameters, token.text) != parameters.end()) {
      errors_.stop(Problem::invalid_macro, token, format("the macro has two parameters named '{}'", token.text));
    }
    if (parameters.size() == limits::kMacroParameters) {
      errors_.stop(Problem::limit, token,
                   format("the macro has more than the limit of {} parameters", limits::kMacroParameters));
    }
    parameters.push_back(token.text);
    token = line.next_in_line();
    if (token.text == ",") {
      token = line.next_in_line();
    } else if (token.text != ")") {
      errors_.expected("',' or ')'", token);
    }
  }
  return parameters;
}

Macros::Macro& Macros::add_macro(const std::optional<std::vector<std::string_view>>& parameters,
                                 std::span<const Token> body) {
  Macro& macro = macros_.emplace_back();
  if (parameters) macro.parameter_count = static_cast<uint32_t>(parameters->size());
  macro.body.reserve(body.size());
  for (const Token& token : body) {
    if (token.text == "#") errors_.stop(Problem::invalid_macro, token, "'#' and '##' are not supported in a macro");
    Macro::Part& part = macro.body.emplace_back(Macro::Part{token});
    if (!parameters) continue;
    const auto found = std::ranges::find(*parameters, token.text);
    if (found != parameters->end()) part.parameter = static_cast<uint32_t>(found - parameters->begin());
  }
  return macro;
}

void Macros::expand(const Token& word, Scanner& file, Output& output) {
  file_input_.file = &file;
  file_input_.pending.push_back(word);
  file_result_.clear();
  expand(file_input_, file_result_);
  for (const Token& token : file_result_) output.append(token);
}

Tokens Macros::expand(std::span<const Token> tokens) {
  Input input{.pending = {tokens.rbegin(), tokens.rend()}};
  Tokens result;
  expand(input, result);
  return result;
}

void Macros::expand(Input& input, Tokens& result) {
  while (!input.pending.empty()) {
    const Token token = take(input);
    Macro* macro = token.is_word() && !token.inert ? find(token.text) : nullptr;
    if (macro != nullptr && !macro->parameter_count) {
      substitute(*macro, token, {.span = token.span()}, input);
    } else if (macro != nullptr && opens_call(input)) {
      substitute(*macro, token, read_call(token, *macro->parameter_count, input), input);
    } else {
      result.push_back(token);
    }
  }
  for (const Input::Active& active : input.active) active.macro->active = false;
  input.active.clear();
}

Token Macros::take(Input& input) {
  while (!input.active.empty() && input.active.back().below >= input.pending.size()) {
    input.active.back().macro->active = false;
    input.active.pop_back();
  }
  if (input.pending.empty()) return input.file != nullptr ? input.file->next() : Token{};
  Token token = input.pending.back();
  input.pending.pop_back();
  const Macro* macro = token.is_word() ? find(token.text) : nullptr;
  if (macro != nullptr && macro->active) token.inert = true;
  return token;
}

bool Macros::opens_call(const Input& input) {
  if (!input.pending.empty()) return input.pending.back().text == "(";
  return input.file != nullptr && Scanner(*input.file).next().text == "(";
}

Macros::Call Macros::read_call(const Token& name, uint32_t parameter_count, Input& input) {
  take(input);  // The parenthesis.
  Tokens tokens;
  Token token = take(input);
  for (uint32_t depth = 0; depth > 0 || token.text != ")"; token = take(input)) {
    if (token.is_end() || token.text == "#") {
      errors_.stop(Problem::invalid_macro, name,
                   format("this call of the macro '{}' has no closing ')'{}", name.text,
                          token.is_end() ? "" : " before the next directive"));
    }
    if (token.text == "(") ++depth;
    if (token.text == ")") --depth;
    spend(token);
    tokens.push_back(token);
  }

  std::vector<size_t> ends = find_commas(tokens, false);
  if (ends.size() >= parameter_count) ends = find_commas(tokens, true);
  if (parameter_count > 0 || !tokens.empty()) ends.push_back(tokens.size());
  if (ends.size() != parameter_count) {
    errors_.stop(
        Problem::invalid_macro, name,
        format("the macro '{}' takes {}, not {}", name.text, counted(parameter_count, "argument"), ends.size()));
  }

  if (++depth_ > limits::kMacroDepth) {
    errors_.stop(Problem::limit, name, format("calls of macros nest deeper than the limit of {}", limits::kMacroDepth));
  }
  Call call{.span = name.span()};
  if (token.expansion == name.expansion && token.offset > name.offset)
    call.span.length = token.offset + 1 - name.offset;
  size_t start = 0;
  for (const size_t end : ends) {
    call.arguments.push_back(expand(std::span(tokens).subspan(start, end - start)));
    start = end + 1;
  }
  --depth_;
  return call;
}

void Macros::substitute(Macro& macro, const Token& name, const Call& call, Input& input) {
  spend(name);
  const ExpansionId expansion = errors_.sources.add_expansion(name.span(), call.span, name.expansion);
  Tokens& pending = input.pending;
  const size_t below = pending.size();
  for (const Macro::Part& part : std::views::reverse(macro.body)) {
    Token token = part.token;
    token.expansion = expansion;
    spend(token);
    if (!part.parameter) {
      pending.push_back(token);
      continue;
    }
    const Tokens& argument = call.arguments[*part.parameter];
    for (const Token& given : argument) spend(given);
    pending.insert(pending.end(), argument.rbegin(), argument.rend());
    if (!argument.empty()) pending.back().spaced = token.spaced;
  }
  if (pending.size() > below) pending.back().spaced = name.spaced;
  macro.active = true;
  input.active.push_back({&macro, below});
}

void Macros::spend(const Token& token) {
  spent_ += 1 + token.text.size() / limits::kMacroTokenBytes;
  if (spent_ > limits::kMacroTokens) {
    errors_.stop(Problem::limit, token,
                 format("macros take and give more than the limit of {} tokens", limits::kMacroTokens));
  }
}

}  // namespace wgslc::preprocess
