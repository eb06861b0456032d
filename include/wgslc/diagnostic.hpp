// What the compiler says about a shader.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace wgslc {

/// A place in a file. Lines and columns start at 1, and columns count code points.
/// Line 0 means that the message is about no particular place.
struct Position {
  uint32_t offset = 0;  ///< In bytes.
  uint32_t line = 0;
  uint32_t column = 0;
};

/// The text from `begin` up to, and not including, `end`.
struct SourceRange {
  Position begin;
  Position end;
  std::string file;  ///< Its name. Empty for no particular place, and for a text that was given no name.
};

enum class Severity : uint8_t { error, warning, info };

/// One step of a diagnostic's explanation, or its remedy.
struct Note {
  std::string message;
  SourceRange range;
};

/// Messages are one line of valid UTF-8 each.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string message;
  SourceRange range;
  std::vector<Note> notes;
  std::string code;  ///< Its kind, such as `undeclared_name`. Messages may change between versions, and codes do not.
};

enum class Status : uint8_t {
  ok,
  error,          ///< At least one diagnostic is an error.
  out_of_memory,  ///< An allocation failed. There are no diagnostics, and the call can be tried again.
};

/// The outcome of a step. Diagnostics are in source order.
struct Report {
  Status status = Status::ok;
  std::vector<Diagnostic> diagnostics;

  [[nodiscard]] bool ok() const noexcept { return status == Status::ok; }
};

}  // namespace wgslc
