// Messages for a person at a terminal.
#pragma once

#include <string>
#include <string_view>

#include "file_report.hpp"

namespace wgslc::command {

/// Spells out the control characters in each line of a text.
std::string printable_lines(std::string_view text);

/// In colour if standard error is a terminal.
std::string terminal_report(const FileReport& report);

/// Prints an error that is about the run, not about a shader.
void print_failure(const std::string& message);

inline void print_unknown_override(const std::string& name, const char* advice = "") {
  print_failure("no file declares the override '" + name + "'" + advice);
}

}  // namespace wgslc::command
