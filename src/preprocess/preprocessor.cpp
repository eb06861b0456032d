// A file is read once, from one directive or macro to the next, and the text between those is copied whole or dropped.
// Each directive leaves its line break behind, which ends any line comment at the end of a file that it includes.
#include "preprocess/preprocessor.hpp"

#include <charconv>
#include <utility>

#include "base/scanning.hpp"
#include "preprocess/condition.hpp"

namespace wgslc {
namespace {

using preprocess::Includes;
using preprocess::NameFilter;
using preprocess::Output;
using preprocess::Scanner;

constexpr NameFilter kNoNames;

// Of a name between quotes in `#line`, where cpp doubles each backslash.
std::string unescape(std::string_view quoted) {
  std::string name;
  for (size_t i = 1; i + 1 < quoted.size(); ++i) {
    if (quoted[i] == '\\' && quoted[i + 1] == '\\') ++i;
    name += quoted[i];
  }
  return name;
}

bool is_enclosed(std::string_view text, char opening, char closing) {
  return text.size() >= 2 && text.front() == opening && text.back() == closing;
}

}  // namespace

// Reads one opening of one file.
class Preprocessor::Reader {
 public:
  Reader(Preprocessor& owner, Output& output, const PlacedFile& source)
      : owner_(owner), errors_(owner.errors_), output_(output), scanner_(source, errors_.diagnostics) {}

  void read() {
    for (uint32_t done = scanner_.offset();;) {
      const Token token = scanner_.next_notable(is_kept() ? owner_.macros_.names() : kNoNames);
      if (token.is_word() && !owner_.macros_.is_defined(token.text)) continue;
      if (is_kept()) output_.append(scanner_.text(done, token.offset), done);
      if (token.is_word()) owner_.macros_.expand(token, scanner_, output_);
      if (owner_.generated_ + output_.size() > limits::kSourceBytes) {
        errors_.stop(Problem::limit, token,
                     format("the preprocessed text is longer than the limit of {} bytes", limits::kSourceBytes));
      }
      if (token.is_end()) break;
      if (!token.is_word()) directive(token);
      done = scanner_.offset();
    }
    if (!conditionals_.empty()) {
      const Token& opening = conditionals_.back().opening;
      fail(opening, format("this '#{}' has no '#endif' in its file", opening.text));
    }
  }

 private:
  using Token = preprocess::Token;

  // From an `#if` to its `#endif`.
  struct Conditional {
    Token opening;
    bool kept = false;     // The text of its present branch.
    bool decided = false;  // No later branch can be kept.
    bool has_else = false;
  };

  struct Directive {
    std::string_view name;
    void (Reader::*read)(const Token& name);
    bool conditional = false;  // It counts in dropped text too.
  };

  [[nodiscard]] bool is_kept() const { return conditionals_.empty() || conditionals_.back().kept; }

  [[noreturn]] void fail(const Token& token, std::string message) const {
    errors_.stop(Problem::invalid_directive, token, std::move(message));
  }

  [[noreturn]] void fail_as_naga_oil(const Token& token, std::string_view form) const {
    fail(token, format("'{}' {}", form, kIsNagaOil));
  }

  void directive(const Token& hash) {
    static constexpr Directive kDirectives[] = {
        {"if", &Reader::open_conditional, true},
        {"ifdef", &Reader::open_conditional, true},
        {"ifndef", &Reader::open_conditional, true},
        {"elif", &Reader::next_branch, true},
        {"elifdef", &Reader::next_branch, true},
        {"elifndef", &Reader::next_branch, true},
        {"else", &Reader::next_branch, true},
        {"endif", &Reader::close_conditional, true},
        {"define", &Reader::define},
        {"undef", &Reader::undefine},
        {"include", &Reader::include},
        {"import", &Reader::include},
        {"pragma", &Reader::pragma},
        {"error", &Reader::error},
        {"line", &Reader::line},
    };
    const Token name = scanner_.next_in_line();
    if (is_kept() && name.text == "{") fail_as_naga_oil(hash, "#{NAME}");
    if (!scanner_.begins_line(hash)) {
      if (is_kept()) fail(hash, "a directive must begin its line");
      return;
    }
    const Directive* found = std::ranges::find(kDirectives, name.text, &Directive::name);
    if (found != std::end(kDirectives) && (found->conditional || is_kept())) {
      (this->*found->read)(name);
    } else if (!is_kept() || name.is_end()) {
      skip_line();
    } else if (name.kind == Token::Kind::number) {
      renumber_lines(name);
    } else if (name.text == "define_import_path") {
      fail_as_naga_oil(name, "#define_import_path");
    } else {
      Suggestion suggestion(name.text);
      for (const Directive& known : kDirectives) suggestion.consider(known.name);
      fail(name, printable(format("unknown directive '#{}'{}", name.text, suggestion.text())));
    }
  }

  void skip_line() {
    while (!scanner_.next_in_line().is_end()) {
    }
  }

  void end_line() {
    const Token token = scanner_.next_in_line();
    if (!token.is_end()) errors_.expected("the end of the line", token);
  }

  Token macro_name() {
    const Token name = scanner_.next_in_line();
    if (!name.is_word() || name.text == "defined") errors_.expected("a macro's name", name);
    return name;
  }

  void open_conditional(const Token& name) {
    if (conditionals_.size() == limits::kConditionDepth) {
      errors_.stop(Problem::limit, name, format("'#if' nests deeper than the limit of {}", limits::kConditionDepth));
    }
    conditionals_.push_back({.opening = name, .decided = !is_kept()});
    next_branch(name);
  }

  Conditional& innermost(const Token& name) {
    if (conditionals_.empty()) fail(name, format("this '#{}' has no '#if' in its file", name.text));
    return conditionals_.back();
  }

  void next_branch(const Token& name) {
    Conditional& conditional = innermost(name);
    if (conditional.has_else) fail(name, format("'#{}' cannot follow '#else'", name.text));
    conditional.has_else = name.text == "else";
    // An `#else if` is an error whichever branch is kept, so that no variant takes it for a bare `#else`.
    if (conditional.has_else) end_line();
    conditional.kept = !conditional.decided && (conditional.has_else || test(name));
    conditional.decided = conditional.decided || conditional.kept;
    skip_line();
  }

  bool test(const Token& name) {
    if (!name.text.ends_with("def")) return evaluate_condition(scanner_, owner_.macros_, errors_);
    const bool defined = owner_.macros_.is_defined(macro_name().text);
    end_line();
    return name.text.ends_with("ndef") ? !defined : defined;
  }

  void close_conditional(const Token& name) {
    innermost(name);
    conditionals_.pop_back();
    if (is_kept()) end_line();
  }

  void define(const Token& /*name*/) { owner_.macros_.define(macro_name(), scanner_); }

  void undefine(const Token& /*name*/) {
    owner_.macros_.undefine(macro_name().text);
    end_line();
  }

  void include(const Token& directive) {
    const Token token = scanner_.next_file_name();
    std::string_view name = token.text;
    const bool imports = directive.text == "import";
    const bool enclosed = is_enclosed(name, '"', '"') || is_enclosed(name, '<', '>');
    if (enclosed) name = name.substr(1, name.size() - 2);
    const std::string_view next = Scanner(scanner_).next_in_line().text;
    if (imports && ((!enclosed && name.find("::") != std::string_view::npos) || next == ":" || next == "as")) {
      fail_as_naga_oil(token, "#import a::b");
    }
    if (name.empty() || name.starts_with('"') || name.starts_with('<')) {
      errors_.expected("a file's name, as \"name\", <name> or name", token);
    }
    end_line();

    Includes::File& file = owner_.includes_.find(name, token.span());
    file.once = file.once || imports;
    if (file.once && file.opened) return;
    owner_.includes_.open(file, token.span());
    Reader(owner_, output_, file.source).read();
    owner_.includes_.close();
  }

  // As in C, other pragmas are for other tools.
  void pragma(const Token& /*name*/) {
    if (scanner_.next_in_line().text == "once") owner_.includes_.current().once = true;
    skip_line();
  }

  void error(const Token& name) {
    std::string text = "#error";
    for (const Token& token : owner_.macros_.read_line(scanner_)) {
      if (token.spaced) text += ' ';
      text += token.text;
    }
    constexpr size_t kLongestMessage = 1000;
    errors_.stop(Problem::error_directive, name, printable(text.substr(0, kLongestMessage)));
  }

  void line(const Token& /*name*/) { renumber_lines(scanner_.next_in_line()); }

  void renumber_lines(const Token& number) {
    int32_t line = 0;
    const char* end = number.text.data() + number.text.size();
    const auto result = std::from_chars(number.text.data(), end, line);
    if (result.ec != std::errc{} || result.ptr != end) errors_.expected("a line's number", number);
    const Token name = scanner_.next_file_name();
    if (!name.is_end() && !is_enclosed(name.text, '"', '"')) errors_.expected("a file's name in quotes", name);
    if (name.text.size() > limits::kFileNameBytes) errors_.expected("a shorter name", name);
    skip_line();  // cpp's flags.
    // cpp begins with markers for line 0, which in a report would mean no place at all.
    errors_.sources.renumber_lines(scanner_.offset(), static_cast<uint32_t>(std::max(line, 1)), unescape(name.text));
  }

  Preprocessor& owner_;
  const preprocess::Errors& errors_;
  Output& output_;
  Scanner scanner_;
  std::vector<Conditional> conditionals_;
};

Preprocessor::Preprocessor(const ModuleOptions& options, Files* files, Sources& sources, Diagnostics& diagnostics)
    : errors_{sources, diagnostics}, includes_(files, options.include_folders, errors_), macros_(errors_) {
  for (const Define& define : options.defines) macros_.define(define);
}

PlacedFile Preprocessor::run(const SharedFile& file) {
  Includes::File& root = includes_.add(file);
  Output output;
  if (!root.opened) {
    includes_.open(root, kNowhere);
    Reader(*this, output, root.source).read();
    includes_.close();
  }
  root.once = true;
  generated_ += output.size();
  return output.finish(errors_.sources, root.source.start + static_cast<uint32_t>(root.source.file->text().size()));
}

}  // namespace wgslc
