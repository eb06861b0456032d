// A shader file with what the compiler said about it, as every output format takes it.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "failure.hpp"
#include "wgslc/diagnostic.hpp"
#include "wgslc/reflection.hpp"

namespace wgslc::command {

struct FileReport {
  std::string path;
  bool warnings_are_errors = false;
  std::vector<Diagnostic> diagnostics;
  std::vector<RaceCheck> race_checks;
  bool had_trouble = false;           ///< A file that the command line names cannot be read, or memory ran out.
  std::set<std::string_view> hinted;  ///< The codes for which a note has named an option.

  /// Takes the diagnostics of one more step, keeping all of them in source order.
  void add(const Report& step);

  [[nodiscard]] size_t count(Severity severity) const;
  [[nodiscard]] bool ok() const { return count(Severity::error) == 0; }
  [[nodiscard]] Exit exit() const {
    if (had_trouble) return Exit::trouble;
    return ok() ? Exit::ok : Exit::rejected;
  }
};

}  // namespace wgslc::command
