// File access, on POSIX calls: they give the reason for a failure, and cost nothing at start-up.
#include "files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <system_error>
#include <utility>

#include "failure.hpp"

namespace wgslc::command {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMostBytesRead = (size_t{16} << 20) + 3;  // The library's limit, and a byte-order mark.
constexpr mode_t kNewFileMode = 0666;                      // Less the umask.

[[noreturn]] void fail_to_write(const std::string& path) {
  const std::string reason = std::generic_category().message(errno);
  throw Failure("cannot write '" + path + "': " + reason);
}

class File {
 public:
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() { close(); }

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }

  /// Some file systems report a failed write only here.
  bool close() { return is_open() && ::close(std::exchange(descriptor_, -1)) == 0; }

 private:
  int descriptor_;
};

/// Holds back signals, so that an interrupt cannot strand a temporary file.
class SignalBlock {
 public:
  SignalBlock() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  SignalBlock(const SignalBlock&) = delete;
  SignalBlock& operator=(const SignalBlock&) = delete;
  ~SignalBlock() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

using FileStatus = struct stat;

std::optional<FileStatus> status_of(const std::string& path, int standard_stream) {
  FileStatus status{};
  if ((path == "-" ? fstat(standard_stream, &status) : stat(path.c_str(), &status)) != 0) return std::nullopt;
  return status;
}

bool is_same_file(const std::optional<FileStatus>& a, const std::optional<FileStatus>& b) {
  return a && b && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/// After a failed read or write: waits if the stream is only non-blocking and not ready, and says whether to try again.
/// Another program, such as Node, may have made a shared pipe or terminal non-blocking.
bool wait_until_ready(int descriptor, short event) {
  pollfd stream{.fd = descriptor, .events = event};
  return errno == EAGAIN && poll(&stream, 1, /*timeout=*/-1) > 0;
}

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && wait_until_ready(descriptor, POLLOUT)) continue;
    if (count < 0) return false;
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  return true;
}

std::string read_all(const File& file) {
  FileStatus status{};
  if (!file.is_open() || fstat(file.descriptor(), &status) != 0)
    throw std::system_error(errno, std::generic_category());

  // The spare byte lets the read that finds the end go ahead without growing the buffer.
  std::string text(std::min(static_cast<size_t>(status.st_size) + 1, kMostBytesRead), '\0');
  size_t size = 0;
  while (size < kMostBytesRead) {
    if (size == text.size()) text.resize(std::min(std::max(2 * size, size_t{BUFSIZ}), kMostBytesRead));
    const ssize_t count = read(file.descriptor(), &text[size], text.size() - size);
    if (count < 0 && wait_until_ready(file.descriptor(), POLLIN)) continue;
    if (count < 0) throw std::system_error(errno, std::generic_category());
    if (count == 0) break;
    size += static_cast<size_t>(count);
  }
  text.resize(size);
  return text;
}

/// The file that a chain of symbolic links ends at, which need not exist yet.
fs::path follow_links(fs::path path) {
  std::error_code not_a_link;
  while (true) {
    const fs::path target = fs::read_symlink(path, not_a_link);
    if (not_a_link) return path;
    path = path.parent_path() / target;
  }
}

/// Writes a temporary file beside the target, and renames it into place.
void replace_file(const std::string& path, std::string_view bytes, const std::optional<FileStatus>& old) {
  const fs::path target = follow_links(path);
  const SignalBlock signal_block;
  fs::path temporary;
  int descriptor = -1;
  for (int attempt = getpid(); descriptor < 0; ++attempt) {
    temporary = target.parent_path() / (".wgslc-" + std::to_string(attempt) + ".tmp");
    descriptor = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL, kNewFileMode);
    if (descriptor < 0 && errno != EEXIST) fail_to_write(path);
  }
  File file(descriptor);
  if (old) fchmod(descriptor, old->st_mode & 0777);
  if (write_all(descriptor, bytes) && file.close() && std::rename(temporary.c_str(), target.c_str()) == 0) return;
  const int reason = errno;
  unlink(temporary.c_str());
  errno = reason;
  fail_to_write(path);
}

}  // namespace

bool has_extension(const std::string& path, const char* extension) {
  return strcasecmp(fs::path(path).extension().c_str(), extension) == 0;
}

std::string tidy(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  return normal.has_filename() || !normal.has_relative_path() ? normal : normal.parent_path();
}

fs::path real_path(const fs::path& path) {
  const fs::path absolute = fs::current_path() / path;
  std::error_code error;
  const fs::path real = fs::weakly_canonical(absolute, error);
  return tidy(error ? absolute : real);
}

std::string read_file(const std::string& path) { return read_all(File(open(path.c_str(), O_RDONLY))); }

std::string read_standard_input() { return read_all(File(dup(STDIN_FILENO))); }

void refuse_to_overwrite(std::span<const std::string> inputs, const std::string& output) {
  const std::optional<FileStatus> status = status_of(output, STDOUT_FILENO);
  if (!status || !S_ISREG(status->st_mode)) return;
  for (const std::string& input : inputs) {
    if (is_same_file(status, status_of(input, STDIN_FILENO)))
      throw Failure("the output would overwrite the input '" + input + "'");
  }
}

void write_output(const std::string& path, std::string_view bytes) {
  const std::optional<FileStatus> old = status_of(path, STDOUT_FILENO);
  if (!old && errno != ENOENT && path != "-") fail_to_write(path);
  if (path == "-" || is_same_file(old, status_of("-", STDOUT_FILENO))) {  // As with /dev/stdout.
    print(bytes);
  } else if (old && !S_ISREG(old->st_mode)) {
    File file(open(path.c_str(), O_WRONLY));
    if (!file.is_open() || !write_all(file.descriptor(), bytes) || !file.close()) fail_to_write(path);
  } else {
    if (old && access(path.c_str(), W_OK) != 0) fail_to_write(path);
    replace_file(path, bytes, old);
  }
}

void print(std::string_view bytes) {
  if (!write_all(STDOUT_FILENO, bytes)) {
    throw Failure("cannot write to standard output: " + std::generic_category().message(errno));
  }
}

void print_error(std::string_view text) noexcept { write_all(STDERR_FILENO, text); }

}  // namespace wgslc::command
