// The command's use of CLI11: the kinds of option, and the places where its own reading of words would surprise.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wgslc::command {

/// A name without a dash is positional, and required. An option with a value takes one each time that it is given.
class OptionParser {
 public:
  /// `words` are those after the verb.
  OptionParser(std::span<const char* const> words, const char* name, const char* description);

  /// `take` throws a Failure for a bad value.
  void add_value(const char* name, const char* form, const char* help, std::function<void(const std::string&)> take);
  void add_text(const char* name, const char* form, const char* help, std::string& field);
  void add_list(const char* name, const char* form, const char* help, std::vector<std::string>& list);

  template <typename Enum>
  void add_choice(const char* name, const char* help, Enum& field, const std::map<std::string, Enum>& choices) {
    if (!may_be_given(name)) return;
    add_value(name, "NAME", help, [&field, choices](const std::string& word) { field = choices.at(word); });
    app_.get_option(name)->check(CLI::IsMember(choices).description(""));
  }

  /// Adds a flag that stores `value` in `field`.
  template <typename T>
  void add_switch(const char* name, const char* help, T& field, T value) {
    if (may_be_given(name)) app_.add_flag_callback(name, [&field, value] { field = value; }, help);
  }

  /// One or more positional words.
  void add_paths(const char* name, const char* help, std::vector<std::string>& paths);

  void allow_only_one_of(std::initializer_list<const char*> names);

  /// Returns false once it has answered `--help` or `--version`. Throws a Failure on bad usage.
  bool parse(const std::function<bool(std::string_view)>& is_in_short_help);

 private:
  [[nodiscard]] bool may_be_given(std::string_view name) const;
  [[nodiscard]] bool is_option(const std::string& word) const;
  void take_further_paths();
  [[nodiscard]] std::string help(const std::function<bool(std::string_view)>& is_shown) const;

  std::span<const char* const> words_;
  std::vector<std::string_view> dashed_words_;
  bool may_want_help_ = false;
  std::vector<std::string>* paths_ = nullptr;
  CLI::App app_;
};

/// Reads a decimal number, or throws a Failure.
uint32_t whole_number(std::string_view digits);

}  // namespace wgslc::command
