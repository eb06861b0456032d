// Diagnostics for other programs: JSON Lines, GitHub workflow annotations and SARIF.
#pragma once

#include <string>
#include <string_view>

#include "file_report.hpp"

namespace wgslc::command {

/// One line for the file.
std::string json_report(const FileReport& report);

/// One workflow command for each diagnostic.
std::string github_report(const FileReport& report);

/// One SARIF result for each diagnostic, as a line of JSON. `sarif_log` makes a document of such lines.
std::string sarif_results(const FileReport& report);
std::string sarif_log(std::string_view result_lines);

}  // namespace wgslc::command
