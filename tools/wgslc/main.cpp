// The wgslc command: picks the verb, and turns what goes wrong into a message and an exit status.
#include <exception>
#include <new>

#include "files.hpp"
#include "system.hpp"
#include "terminal.hpp"
#include "verbs.hpp"

namespace wgslc::command {
namespace {

Exit run(int argc, const char* const* argv) {
  try {
    const std::optional<Arguments> arguments = parse_arguments(argc, argv);
    if (!arguments) return Exit::ok;
    return arguments->verb == Verb::check ? check(*arguments) : build(*arguments);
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
  wgslc::command::os::prepare_process();
  return static_cast<int>(wgslc::command::run(argc, argv));
}
