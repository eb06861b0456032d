// Linux, macOS and their like. POSIX calls give the reason for a failure, and cost nothing at start-up.
#include "../system.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <utility>

namespace wgslc::command::os {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kNewFileMode = 0666;  // Less the umask.

[[noreturn]] void fail() { throw std::system_error(errno, std::generic_category()); }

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

std::optional<FileStatus> status_of(const std::string& path, Stream dash) {
  FileStatus status{};
  if ((path == "-" ? fstat(static_cast<int>(dash), &status) : stat(path.c_str(), &status)) != 0) return std::nullopt;
  return status;
}

FileId id_of(const FileStatus& status) {
  return {.device = static_cast<uint64_t>(status.st_dev), .index = status.st_ino};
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

std::string read_all(const File& file, size_t most) {
  FileStatus status{};
  if (!file.is_open() || fstat(file.descriptor(), &status) != 0) fail();

  // The spare byte lets the read that finds the end go ahead without growing the buffer.
  std::string text(std::min(static_cast<size_t>(status.st_size) + 1, most), '\0');
  size_t size = 0;
  while (size < most) {
    if (size == text.size()) text.resize(std::min(std::max(2 * size, size_t{BUFSIZ}), most));
    const ssize_t count = read(file.descriptor(), &text[size], text.size() - size);
    if (count < 0 && wait_until_ready(file.descriptor(), POLLIN)) continue;
    if (count < 0) fail();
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
    if (descriptor < 0 && errno != EEXIST) fail();
  }
  File file(descriptor);
  if (old) fchmod(descriptor, old->st_mode & 0777);
  if (write_all(descriptor, bytes) && file.close() && std::rename(temporary.c_str(), target.c_str()) == 0) return;
  const int reason = errno;
  unlink(temporary.c_str());
  errno = reason;
  fail();
}

}  // namespace

void prepare_process() {
  // A closed pipe or a limit on file size is then a failed write, reported like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
  // Keeps what one shader frees for the next, which would otherwise fault its pages in again.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

bool is_terminal(Stream stream) { return isatty(static_cast<int>(stream)) == 1; }

bool enable_colour() { return is_terminal(Stream::error); }

bool name_matches(const std::string& glob, const std::string& name) {
  return fnmatch(glob.c_str(), name.c_str(), 0) == 0;
}

bool is_link(const fs::directory_entry& entry) {
  std::error_code unreadable;
  return entry.is_symlink(unreadable);
}

std::optional<FileId> regular_file_id(const std::string& path, Stream dash) {
  const std::optional<FileStatus> status = status_of(path, dash);
  if (!status || !S_ISREG(status->st_mode)) return std::nullopt;
  return id_of(*status);
}

std::string read_file(const std::string& path, size_t most) {
  return read_all(File(open(path.c_str(), O_RDONLY)), most);
}

std::string read_standard_input(size_t most) { return read_all(File(dup(STDIN_FILENO)), most); }

void write_file(const std::string& path, std::string_view bytes) {
  const std::optional<FileStatus> old = status_of(path, Stream::output);
  if (!old && errno != ENOENT) fail();
  const std::optional<FileStatus> standard_output = status_of("-", Stream::output);
  if (old && standard_output && id_of(*old) == id_of(*standard_output)) {  // As with /dev/stdout.
    if (!write_all(STDOUT_FILENO, bytes)) fail();
  } else if (old && !S_ISREG(old->st_mode)) {
    File file(open(path.c_str(), O_WRONLY));
    if (!file.is_open() || !write_all(file.descriptor(), bytes) || !file.close()) fail();
  } else {
    if (old && access(path.c_str(), W_OK) != 0) fail();
    replace_file(path, bytes, old);
  }
}

std::error_code write_stream(Stream stream, std::string_view bytes) noexcept {
  if (write_all(static_cast<int>(stream), bytes)) return {};
  return {errno, std::generic_category()};
}

}  // namespace wgslc::command::os
