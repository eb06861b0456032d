// What the compiler says about a shader.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wgslc {

/// A place in a file. Lines and columns start at 1, and columns count code points.
/// Line 0 means that the message is about no particular place.
struct Position {
  uint32_t offset = 0;  ///< In bytes.
  uint32_t line = 0;
  uint32_t column = 0;
};

/// The line on which a range begins, as it is in the file. Of a long line it has the nearby part, and `...` for the
/// rest.
struct Excerpt {
  std::string text;
  uint32_t begin = 0;  ///< Where the range is in `text`, in bytes.
  uint32_t end = 0;
};

/// The text from `begin` up to, and not including, `end`.
struct SourceRange {
  Position begin;
  Position end;
  std::string file;  ///< Its name. Empty for no particular place, and for a text that was given no name.
  Excerpt excerpt;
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

/// What is common to the diagnostics that have one code. Each text is followed by a NUL.
struct CodeInfo {
  std::string_view code;
  std::string_view description;
  std::string_view help;
};

#pragma push_macro("Status")
#undef Status
enum class Status : uint8_t {
  ok,
  error,          ///< At least one diagnostic is an error.
  out_of_memory,  ///< An allocation failed. There are no diagnostics, and the call can be tried again.
};
/// The name to use where Xlib has made `Status` a macro, as it does through `vulkan.h` on X11.
using ReportStatus = Status;
#pragma pop_macro("Status")

/// The outcome of a step. Diagnostics are in source order.
struct Report {
  ReportStatus status = ReportStatus::ok;
  std::vector<Diagnostic> diagnostics;

  [[nodiscard]] bool ok() const noexcept { return status == ReportStatus::ok; }
};

}  // namespace wgslc
