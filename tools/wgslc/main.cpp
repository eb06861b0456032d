// The wgslc command: picks the verb, and turns what goes wrong into a message and an exit status.
#include <csignal>
#include <exception>
#include <new>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "files.hpp"
#include "terminal.hpp"
#include "verbs.hpp"

namespace wgslc::command {
namespace {

Exit run(int argc, const char* const* argv) {
  try {
    const std::optional<Arguments> arguments = parse_arguments(argc, argv);
    if (!arguments) return Exit::ok;
    switch (arguments->verb) {
      case Verb::compile: return arguments->dump_ir ? dump_ir(*arguments) : compile(*arguments);
      case Verb::check: return check(*arguments);
      case Verb::link: return link(*arguments);
      case Verb::reflect: return reflect(*arguments);
    }
  } catch (const Failure& failure) {
    print_failure(failure.what());
    print_error(printable_lines(failure.detail));
    return failure.exit;
  } catch (const std::bad_alloc&) {
    print_error("wgslc: error: out of memory\n");
  } catch (const std::exception& error) {
    print_failure(error.what());
  }
  return Exit::trouble;
}

}  // namespace
}  // namespace wgslc::command

int main(int argc, char** argv) {
  // A closed pipe or a limit on file size is then a failed write, reported like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
#ifdef __GLIBC__
  // Keeps what one shader frees for the next, which would otherwise fault its pages in again.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
  return static_cast<int>(wgslc::command::run(argc, argv));
}
