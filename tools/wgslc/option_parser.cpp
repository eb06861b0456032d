#include "option_parser.hpp"

#include <algorithm>

#include "failure.hpp"
#include "files.hpp"
#include "wgslc/wgslc.hpp"

namespace wgslc::command {
namespace {

std::string list_of_codes() {
  std::string text;
  for (size_t index = 0; const CodeInfo* info = code_info(index); ++index) {
    text.append(info->code).append("\n  ").append(info->description).append(". ").append(info->help).append("\n");
  }
  return text;
}

}  // namespace

uint32_t whole_number(std::string_view digits) {
  std::string_view rest = digits;
  while (rest.size() > 1 && rest.front() == '0') rest.remove_prefix(1);  // CLI11 would read it as octal.
  uint32_t value = 0;
  if (CLI::detail::lexical_cast(std::string(rest), value)) return value;
  throw Failure("'" + std::string(digits) + "' is not a whole number from 0 to 4294967295");
}

OptionParser::OptionParser(std::span<const char* const> words, const char* name, const char* description)
    : words_(words), app_(description, name) {
  app_.allow_windows_style_options(false);  // On Windows, CLI11 would take `/a/b.wgsl` for an option.
  for (const std::string_view word : words) {
    if (word == "--") break;
    if (word.starts_with('-')) dashed_words_.push_back(word);
    // CLI11 would give `--exclude=` the next word.
    if (word.starts_with("--") && word.find('=') == word.size() - 1) throw Failure(std::string(word) + " has no value");
  }
  may_want_help_ = may_be_given("--help") || may_be_given("-h");
}

// To declare every option would take twice as long as compiling a shader, so only those that a word could name are.
bool OptionParser::may_be_given(std::string_view name) const {
  const auto may_name = [&](std::string_view word) {
    if (name.starts_with("--")) return word.starts_with(name);
    return !word.starts_with("--") && word.contains(name.back());  // As in `-gS`.
  };
  return may_want_help_ || !name.starts_with('-') || std::ranges::any_of(dashed_words_, may_name);
}

// CLI11 gives an option the next word whatever it is, so `-o --validate` would write a file of that name.
bool OptionParser::is_option(const std::string& word) const {
  return word.starts_with("--") || (word.starts_with('-') && app_.get_option_no_throw(word.substr(0, 2)) != nullptr);
}

void OptionParser::add_value(const char* name, const char* form, const char* help,
                             std::function<void(const std::string&)> take) {
  if (!may_be_given(name)) return;
  const bool is_positional = *name != '-';
  auto take_each = [=, this, take = std::move(take)](const CLI::results_t& values) {
    for (const std::string& value : values) {
      try {
        if (value.empty()) throw Failure("it is empty");
        if (!is_positional && is_option(value)) throw Failure("it is an option, so the value is missing");
        take(value);
      } catch (const Failure& failure) {
        throw Failure(std::string(name) + " " + form + ": bad value '" + value + "': " + failure.what(), failure.exit);
      }
    }
    return true;
  };
  app_.add_option(name, std::move(take_each), help)->type_name(form)->take_all()->required(is_positional);
}

void OptionParser::add_text(const char* name, const char* form, const char* help, std::string& field) {
  add_value(name, form, help, [&field](const std::string& text) { field = text; });
}

void OptionParser::add_list(const char* name, const char* form, const char* help, std::vector<std::string>& list) {
  add_value(name, form, help, [&list](const std::string& text) { list.push_back(text); });
}

void OptionParser::add_paths(const char* name, const char* help, std::vector<std::string>& paths) {
  add_list(name, "...", help, paths);
  app_.allow_extras();
  paths_ = &paths;
}

// The paths after the first are no CLI11 list, because that would read the name `[id]` as a list of `id`.
void OptionParser::take_further_paths() {
  bool options_ended = false;
  for (const std::string& word : app_.remaining()) {
    if (!options_ended && word == "--") {
      options_ended = true;
    } else if (!options_ended && word.size() > 1 && word.starts_with('-')) {
      throw CLI::ExtrasError({word});
    } else {
      paths_->push_back(word);
    }
  }
}

void OptionParser::allow_only_one_of(std::initializer_list<const char*> names) {
  std::vector<CLI::Option*> earlier;
  for (const char* name : names) {
    if (!may_be_given(name)) continue;
    CLI::Option* const option = app_.get_option(name);
    for (CLI::Option* other : earlier) option->excludes(other);
    earlier.push_back(option);
  }
}

// CLI11's own layout differs between its versions, and the latest does not fit one screen.
std::string OptionParser::help(const std::function<bool(std::string_view)>& is_shown) const {
  constexpr size_t kHelpColumn = 24;
  std::string usage = "Usage: " + app_.get_name() + " [OPTIONS]";
  std::string rows;
  for (const CLI::Option* option : app_.get_options()) {
    const std::string name = option->get_name();
    const bool is_positional = !name.starts_with('-');
    if (is_positional) usage += " " + name;
    if (!is_positional && name != "--help-all" && !is_shown(name)) continue;
    std::string row = "  " + name + " " + option->get_type_name();
    row.resize(std::max(row.size() + 1, kHelpColumn), ' ');
    rows += row + option->get_description() + "\n";
  }
  return app_.get_description() + "\n" + usage + "\n\n" + rows;
}

bool OptionParser::parse(const std::function<bool(std::string_view)>& is_in_short_help) {
  if (may_want_help_) app_.set_help_all_flag("--help-all", "List every option");
  if (may_be_given("--version")) {
    app_.set_version_flag("--version", "wgslc " + std::string(version()), "Print the version and exit");
  }
  if (may_be_given("--codes")) {
    const auto list = [] {
      print(list_of_codes());
      throw CLI::Success();
    };
    // Before CLI11 can miss the file.
    app_.add_flag_callback("--codes", list, "List the codes of diagnostics and exit")->trigger_on_parse();
  }
  try {
    app_.parse(std::vector<std::string>(words_.rbegin(), words_.rend()));
    if (paths_ != nullptr) take_further_paths();
    return true;
  } catch (const CLI::CallForHelp&) {
    print(help(is_in_short_help));
  } catch (const CLI::CallForAllHelp&) {
    print(help([](std::string_view) { return true; }));
  } catch (const CLI::CallForVersion& call) {
    print(std::string(call.what()) + "\n");
  } catch (const CLI::Success&) {
    return false;
  } catch (const CLI::ParseError& error) {
    throw Failure(std::string(error.what()) + " (see '" + app_.get_name() + " --help')");
  }
  return false;
}

}  // namespace wgslc::command
