#include "files.hpp"

#include <algorithm>
#include <cctype>
#include <tuple>

#include "failure.hpp"

namespace wgslc::command {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostBytesRead = (size_t{16} << 20) + 3;  // The library's limit, and a byte-order mark.

}  // namespace

bool has_extension(const std::string& path, const char* extension) {
  const auto lower = [](unsigned char c) { return std::tolower(c); };
  return std::ranges::equal(to_path(path).extension().string(), std::string_view(extension), {}, lower, lower);
}

std::string tidy(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  return (normal.has_filename() || !normal.has_relative_path() ? normal : normal.parent_path()).generic_string();
}

fs::path real_path(const fs::path& path) {
  const fs::path absolute = fs::current_path() / path;
  std::error_code error;
  const fs::path real = fs::weakly_canonical(absolute, error);
  return to_path(tidy(error ? absolute : real));
}

std::string read_file(const std::string& path) { return os::read_file(path, kMostBytesRead); }

std::string read_standard_input() { return os::read_standard_input(kMostBytesRead); }

void refuse_to_overwrite(std::span<const std::string> inputs, const std::string& output) {
  const std::optional<os::FileId> id = os::regular_file_id(output, os::Stream::output);
  if (!id) return;
  for (const std::string& input : inputs) {
    if (id == os::regular_file_id(input, os::Stream::input))
      throw Failure("the output would overwrite the input '" + input + "'");
  }
}

void write_output(const std::string& path, std::string_view bytes) try {
  if (path == "-") {
    print(bytes);
  } else {
    os::write_file(path, bytes);
  }
} catch (const std::system_error& error) {
  throw Failure("cannot write '" + path + "': " + error.code().message());
}

void print(std::string_view bytes) {
  if (const std::error_code error = os::write_stream(os::Stream::output, bytes)) {
    throw Failure("cannot write to standard output: " + error.message());
  }
}

void print_error(std::string_view text) noexcept { std::ignore = os::write_stream(os::Stream::error, text); }

}  // namespace wgslc::command
