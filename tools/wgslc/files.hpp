// Reading shaders, and writing results. The path `-` is standard input or output.
// A write that fails throws a Failure that gives the system's reason.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "system.hpp"

namespace wgslc::command {

/// Ignores case, as Windows and macOS do. `extension` has its dot.
bool has_extension(const std::string& path, const char* extension);

/// What messages call the file.
inline std::string source_name(const std::string& path) { return path == "-" ? "<stdin>" : path; }

/// The same path without `.` and the like, and with `/` between its names.
std::string tidy(const std::filesystem::path& path);

/// The absolute path without links, which tells whether two paths lead to one place.
std::filesystem::path real_path(const std::filesystem::path& path);
inline std::filesystem::path real_path(const std::string& path) { return real_path(to_path(path)); }

/// Of a file that is too long, these read only enough for the library to refuse it. They throw a `std::system_error`.
std::string read_file(const std::string& path);
std::string read_standard_input();

/// Throws a Failure if writing to `output` would destroy a regular file among the `inputs`.
void refuse_to_overwrite(std::span<const std::string> inputs, const std::string& output);

/// Replaces a regular file whole or not at all. Devices and pipes are written in place.
void write_output(const std::string& path, std::string_view bytes);

/// Writes to standard output, unbuffered.
void print(std::string_view bytes);

/// Writes to standard error. Does not throw, as there is nowhere left to report to.
void print_error(std::string_view text) noexcept;

}  // namespace wgslc::command
