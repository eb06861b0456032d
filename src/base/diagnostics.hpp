// Collects messages by byte offset, and gives them lines and columns at the end.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "wgslc/diagnostic.hpp"

namespace wgslc {

// Source text, in bytes. A length of zero stands for the word or sign at `offset`.
struct Span {
  uint32_t offset = UINT32_MAX;
  uint32_t length = 0;
};

constexpr Span kNowhere;

// Completes positions from their offsets. One sweep serves them all, so that many on one long line stay cheap.
void find_lines_and_columns(std::string_view source, std::vector<Position*>& positions);

// Thrown after an error, to end the statement or declaration that has it.
struct Abandon {};

// Thrown after an error, to end the whole step. Only the library's interface catches it.
struct Stop {};

class Diagnostics {
 public:
  // Throws Stop once there are too many errors.
  void add(Severity severity, Span span, std::string message);
  void error(Span span, std::string message) { add(Severity::error, span, std::move(message)); }

  // Adds to the latest diagnostic.
  void note(Span span, std::string message);

  [[noreturn]] void stop(Span span, std::string message);

  [[nodiscard]] bool drops_warnings() const { return warnings_ > limits::kMessages; }
  [[nodiscard]] bool has_errors() const { return errors_ != 0; }

  Report finish(std::string_view source);

 private:
  std::vector<Diagnostic> list_;
  uint32_t errors_ = 0;
  uint32_t warnings_ = 0;
  bool dropped_latest_ = false;
};

}  // namespace wgslc
