// Collects messages by byte offset, and gives them files, lines and columns at the end.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "base/problems.hpp"
#include "base/sources.hpp"
#include "base/text.hpp"
#include "wgslc/diagnostic.hpp"

namespace wgslc {

// Thrown after an error, to end the statement or declaration that has it.
struct Abandon {};

// Thrown after an error, to end the whole step. Only the library's interface catches it.
struct Stop {};

class Diagnostics {
 public:
  // Throws Stop once there are too many errors.
  [[gnu::cold]] void add(Severity severity, Problem problem, Span span, std::string message);
  void error(Problem problem, Span span, std::string message) {
    add(Severity::error, problem, span, std::move(message));
  }

  // Adds to the latest diagnostic.
  [[gnu::cold]] void note(Span span, std::string message);

  [[noreturn, gnu::cold]] void stop(Problem problem, Span span, std::string message);

  // Takes on the errors of one file, whose offsets count from `start`.
  void absorb(const Diagnostics& of_file, uint32_t start);

  [[nodiscard]] bool drops_warnings() const { return warnings_ > limits::kMessages; }
  [[nodiscard]] bool has_errors() const { return errors_ != 0; }

  Report finish(const Sources& sources) { return list_.empty() ? Report() : make_report(sources); }

 private:
  [[gnu::cold]] Report make_report(const Sources& sources);
  [[noreturn]] void stop_at_error_limit();

  std::vector<Diagnostic> list_;
  uint32_t errors_ = 0;
  uint32_t warnings_ = 0;
  bool dropped_latest_ = false;
};

}  // namespace wgslc
