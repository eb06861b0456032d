// Messages for a person at a terminal.
#pragma once

#include <string>
#include <string_view>

#include "file_report.hpp"

namespace wgslc::command {

/// Spells out whatever could move the cursor, restyle or reorder text: `<U+001B>`, or `<FF>` for a stray byte.
std::string printable(std::string_view text);

/// The same for each line of a text.
std::string printable_lines(std::string_view text);

/// Each diagnostic and note as `file:line:column: severity: message`, above its source line and a caret.
/// It is in colour if standard error is a terminal.
std::string terminal_report(const FileReport& report);

/// Prints an error that is about the run, not about a shader.
void print_failure(std::string_view message);

}  // namespace wgslc::command
