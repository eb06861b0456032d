// The command's exit statuses, and the exception that ends a job with one.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

namespace wgslc::command {

/// In rising order of gravity: a run ends with the gravest that it met.
enum class Exit : uint8_t {
  ok,
  rejected,  ///< An error in a shader or its pipeline values.
  trouble,   ///< Bad usage, a file that cannot be read or written, or no memory.
};

struct Failure : std::runtime_error {
  explicit Failure(const std::string& message, Exit exit = Exit::trouble, std::string detail = {})
      : std::runtime_error(message), exit(exit), detail(std::move(detail)) {}

  Exit exit;
  std::string detail;  ///< Lines to show below the message, such as another tool's report.
};

}  // namespace wgslc::command
