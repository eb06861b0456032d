// The macros of one module: their definitions, and their expansion.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <unordered_map>

#include "preprocess/output.hpp"
#include "wgslc/options.hpp"

namespace wgslc::preprocess {

class Macros {
 public:
  explicit Macros(Errors errors) : errors_(errors) {}

  void define(const Define& option);
  void define(const Token& name, Scanner& line);
  void undefine(std::string_view name);

  [[nodiscard]] bool is_defined(std::string_view name) const { return find(name) != nullptr; }
  [[nodiscard]] const NameFilter& names() const { return filter_; }

  // The rest of a directive. The token that ends it is left out.
  Tokens read_line(Scanner& line);

  // Expands a word of a file, and reads any arguments from there.
  void expand(const Token& word, Scanner& file, Output& output);

  // Expands a list that nothing follows.
  Tokens expand(std::span<const Token> tokens);

 private:
  struct Macro {
    struct Part {
      Token token;
      std::optional<uint32_t> parameter;
    };

    std::optional<uint32_t> parameter_count;  // None if it has no parentheses.
    std::vector<Part> body;
    bool active = false;  // Its expansion is being read.
  };

  struct Name {
    Macro* macro = nullptr;
    Macro* from_option = nullptr;
  };

  // What is still to be read: `pending` from its back, and then the file, if there is one.
  struct Input {
    struct Active {
      Macro* macro;
      size_t below;  // How many pending tokens are not its own.
    };

    Tokens pending;
    std::vector<Active> active;
    Scanner* file = nullptr;
  };

  struct Call {
    Span span;
    std::vector<Tokens> arguments;  // Expanded.
  };

  [[nodiscard]] Macro* find(std::string_view name) const;
  void set(std::string_view name, Macro& macro);
  std::vector<std::string_view> read_parameters(Scanner& line);
  Macro& add_macro(const std::optional<std::vector<std::string_view>>& parameters, std::span<const Token> body);

  void expand(Input& input, Tokens& result);
  Token take(Input& input);
  static bool opens_call(const Input& input);
  Call read_call(const Token& name, uint32_t parameter_count, Input& input);
  void substitute(Macro& macro, const Token& name, const Call& call, Input& input);
  void spend(const Token& token);

  Errors errors_;
  std::deque<Macro> macros_;
  std::unordered_map<std::string_view, Name> names_;
  NameFilter filter_;
  uint64_t spent_ = 0;
  uint32_t depth_ = 0;

  // Kept between the uses in a file, so that those allocate nothing.
  Input file_input_;
  Tokens file_result_;
};

}  // namespace wgslc::preprocess
