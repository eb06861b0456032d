#include "terminal.hpp"

#include <algorithm>
#include <cstdlib>

#include "files.hpp"
#include "system.hpp"
#include "wgslc/render.hpp"

namespace wgslc::command {
namespace {

bool use_colour() {
  static const bool answer = [] {
    const auto variable = [](const char* name) {
      const char* const value = std::getenv(name);
      return std::string_view(value == nullptr ? "" : value);
    };
    return variable("NO_COLOR").empty() && variable("TERM") != "dumb" && os::enable_colour();
  }();
  return answer;
}

}  // namespace

std::string printable_lines(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    out += spell_out(line) + "\n";
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return out;
}

std::string terminal_report(const FileReport& report) {
  if (report.diagnostics.empty()) return {};
  return render({.diagnostics = report.diagnostics}, {.name = source_name(report.path), .colour = use_colour()});
}

void print_failure(const std::string& message) {
  print_error(terminal_report({.path = "wgslc", .diagnostics = {{.message = message}}}));
}

}  // namespace wgslc::command
