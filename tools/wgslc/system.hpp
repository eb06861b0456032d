// What each operating system does in its own way: posix/system.cpp and windows/system.cpp define these.
// Arguments, paths and text are UTF-8 on both.
#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace wgslc::command {

/// Make every path from text with this. In MinGW's g++ 12, a path takes a plain string to be in the C locale.
inline std::filesystem::path to_path(std::string_view text) { return std::u8string(text.begin(), text.end()); }

}  // namespace wgslc::command

namespace wgslc::command::os {

/// The values are their descriptors.
enum class Stream : uint8_t { input = 0, output = 1, error = 2 };

/// Comes before everything else.
void prepare_process();

bool is_terminal(Stream stream);

/// Makes standard error show colours, if it is a terminal that can.
bool enable_colour();

/// Whether one name of a path matches a glob with `*` and `?`.
bool name_matches(const std::string& glob, const std::string& name);

/// A symbolic link, or a junction on Windows.
bool is_link(const std::filesystem::directory_entry& entry);

struct FileId {
  uint64_t device = 0;
  uint64_t index = 0;

  auto operator<=>(const FileId&) const = default;
};

/// Nothing unless there is a regular file. The path `-` stands for `dash`.
std::optional<FileId> regular_file_id(const std::string& path, Stream dash);

/// These stop after `most` bytes. They throw a `std::system_error`.
std::string read_file(const std::string& path, size_t most);
std::string read_standard_input(size_t most);

/// Replaces a regular file whole or not at all, and writes a device or a pipe in place. Throws a `std::system_error`.
void write_file(const std::string& path, std::string_view bytes);

/// Unbuffered.
std::error_code write_stream(Stream stream, std::string_view bytes) noexcept;

}  // namespace wgslc::command::os
