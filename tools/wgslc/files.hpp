// Reading shaders, and writing results. The path `-` is standard input or output.
// Each function throws a Failure that gives the system's reason.
#pragma once

#include <string>
#include <string_view>

namespace wgslc::command {

/// Ignores case, as Windows and macOS do. `extension` has its dot.
bool has_extension(const std::string& path, const char* extension);

/// What messages call the file.
inline std::string source_name(const std::string& path) { return path == "-" ? "<stdin>" : path; }

/// Drops a leading byte-order mark. Of a file that is too long, reads only enough for the library to refuse it.
std::string read_source(const std::string& path);

/// Whether writing to `output` would destroy the regular file `input`.
bool would_overwrite(const std::string& input, const std::string& output);

/// Replaces a regular file whole or not at all. Devices and pipes are written in place.
void write_output(const std::string& path, std::string_view bytes);

/// Writes to standard output, unbuffered.
void print(std::string_view bytes);

/// Writes to standard error. Does not throw, as there is nowhere left to report to.
void print_error(std::string_view text) noexcept;

}  // namespace wgslc::command
