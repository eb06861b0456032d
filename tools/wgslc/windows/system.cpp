// Windows. The manifest beside this file makes UTF-8 the code page of the process, and so of its arguments and paths.
// Files go through the C runtime, whose reasons for a failure are those of the other systems.
#include "../system.hpp"

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <shlwapi.h>
#include <sys/stat.h>
#include <windows.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <filesystem>
#include <memory>

namespace wgslc::command::os {
namespace {

namespace fs = std::filesystem;

struct Closer {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Closer>;

std::error_code last_error() { return {errno, std::generic_category()}; }

// NOLINTNEXTLINE(performance-no-int-to-ptr): the runtime gives handles as integers.
HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

HANDLE handle_of(Stream stream) { return handle_of(static_cast<int>(stream)); }

/// Asks for no access to the contents. If it fails, so does each call that is given the handle.
auto open_to_inspect(const fs::path& path, DWORD flags) {
  constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  const HANDLE file =
      CreateFileW(path.c_str(), FILE_READ_ATTRIBUTES, kShareAll, nullptr, OPEN_EXISTING, flags, nullptr);
  return std::unique_ptr<void, decltype(&CloseHandle)>(file == INVALID_HANDLE_VALUE ? nullptr : file, &CloseHandle);
}

/// The runtime says only that access to a folder is denied.
[[noreturn]] void fail_to_open(const fs::path& path) {
  const std::error_code reason = last_error();
  std::error_code unreadable;
  throw std::system_error(fs::is_directory(path, unreadable) ? make_error_code(std::errc::is_a_directory) : reason);
}

std::string read_all(std::FILE* file, size_t most) {
  constexpr size_t kStep = 16 << 10;
  std::string text;
  while (text.size() < most && std::feof(file) == 0) {
    const size_t size = text.size();
    text.resize(std::min(size + kStep, most));
    text.resize(size + std::fread(&text[size], 1, text.size() - size, file));
    if (std::ferror(file) != 0) throw std::system_error(last_error());
  }
  return text;
}

std::error_code write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const int count = _write(descriptor, bytes.data(), static_cast<unsigned>(std::min<size_t>(bytes.size(), INT_MAX)));
    if (count <= 0) return count < 0 ? last_error() : make_error_code(std::errc::no_space_on_device);
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  return {};
}

std::error_code write_and_close(int descriptor, std::string_view bytes) {
  const std::error_code error = write_all(descriptor, bytes);
  return _close(descriptor) != 0 && !error ? last_error() : error;
}

/// A console has a code page of its own, which other programs share. UTF-16 goes past it.
std::error_code write_console(HANDLE console, std::string_view text) noexcept try {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(static_cast<size_t>(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  if (WriteConsoleW(console, wide.data(), static_cast<DWORD>(wide.size()), nullptr, nullptr) != 0) return {};
  return make_error_code(std::errc::io_error);
} catch (const std::bad_alloc&) {
  return make_error_code(std::errc::not_enough_memory);
}

std::optional<FileId> regular_file_id(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION found{};
  if (GetFileType(file) != FILE_TYPE_DISK || GetFileInformationByHandle(file, &found) == 0) return std::nullopt;
  return FileId{.device = found.dwVolumeSerialNumber,
                .index = uint64_t{found.nFileIndexHigh} << 32 | found.nFileIndexLow};
}

/// Where an open file is, past any symbolic links. Some drives cannot say.
fs::path final_path(HANDLE file, const fs::path& opened) {
  std::wstring path(GetFinalPathNameByHandleW(file, nullptr, 0, 0), L'\0');
  path.resize(GetFinalPathNameByHandleW(file, path.data(), static_cast<DWORD>(path.size()), 0));
  return path.empty() ? opened : fs::path(path);
}

/// Writes a temporary file beside the target, and renames it into place.
void replace_file(const fs::path& target, std::string_view bytes) {
  fs::path temporary = target;
  int descriptor = -1;
  for (DWORD attempt = GetCurrentProcessId(); descriptor < 0; ++attempt) {
    temporary.replace_filename(L".wgslc-" + std::to_wstring(attempt) + L".tmp");
    descriptor = _wopen(temporary.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    if (descriptor < 0 && errno != EEXIST) throw std::system_error(last_error());
  }
  std::error_code error = write_and_close(descriptor, bytes);
  if (!error && MoveFileExW(temporary.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) == 0) {
    error = {static_cast<int>(GetLastError()), std::system_category()};
  }
  if (!error) return;
  DeleteFileW(temporary.c_str());
  throw std::system_error(error);
}

}  // namespace

void prepare_process() {
  for (const Stream stream : {Stream::input, Stream::output, Stream::error})
    _setmode(static_cast<int>(stream), _O_BINARY);
}

// `_isatty` is also true of NUL.
bool is_terminal(Stream stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool enable_colour() {
  const HANDLE console = handle_of(Stream::error);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) != 0 && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

bool name_matches(const std::string& glob, const std::string& name) {
  return PathMatchSpecW(to_path(name).c_str(), to_path(glob).c_str()) != 0;
}

// The standard library counts no junction as a link, and MinGW's counts nothing as one.
bool is_link(const fs::directory_entry& entry) {
  const auto file = open_to_inspect(entry.path(), FILE_FLAG_OPEN_REPARSE_POINT | FILE_FLAG_BACKUP_SEMANTICS);
  FILE_ATTRIBUTE_TAG_INFO found{};
  return GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &found, sizeof found) != 0 &&
         (found.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(found.ReparseTag);
}

std::optional<FileId> regular_file_id(const std::string& path, Stream dash) {
  if (path == "-") return regular_file_id(handle_of(dash));
  if (path.starts_with(R"(\\.\)")) return std::nullopt;  // To open a named pipe would use up a connection.
  return regular_file_id(open_to_inspect(to_path(path), 0).get());
}

std::string read_file(const std::string& path, size_t most) {
  const fs::path wide = to_path(path);
  const File file(_wfopen(wide.c_str(), L"rb"));
  if (!file) fail_to_open(wide);
  return read_all(file.get(), most);
}

std::string read_standard_input(size_t most) { return read_all(stdin, most); }

void write_file(const std::string& path, std::string_view bytes) {
  fs::path target = to_path(path);
  const int old = _wopen(target.c_str(), _O_WRONLY | _O_BINARY);  // It is left as it is.
  if (old < 0 && errno != ENOENT) fail_to_open(target);
  if (old >= 0 && GetFileType(handle_of(old)) != FILE_TYPE_DISK) {
    if (const std::error_code error = write_and_close(old, bytes)) throw std::system_error(error);
    return;
  }
  if (old >= 0) {
    target = final_path(handle_of(old), target);
    _close(old);
  }
  replace_file(target, bytes);
}

std::error_code write_stream(Stream stream, std::string_view bytes) noexcept {
  if (bytes.empty()) return {};
  return is_terminal(stream) ? write_console(handle_of(stream), bytes) : write_all(static_cast<int>(stream), bytes);
}

}  // namespace wgslc::command::os
