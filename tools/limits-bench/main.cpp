// Prints the CPU time and peak memory of each shape at 10 MB: limits-bench [PART OF A NAME]...
// It fails if checking a module and then any one pipeline step take more than 2 seconds or 1 GiB.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <span>
#include <string>

#include "limits/shape.hpp"
#include "support/files_in_text.hpp"

namespace wgslc::test {
namespace {

constexpr size_t kSourceBytes = 10'000'000;
constexpr double kMostSeconds = 2;
constexpr long kMostKibibytes = 1 << 20;

// Returns whether the shape is within the bounds.
bool measure(const Shape& shape, size_t count) {
  const std::string source = shape.source(count);
  const FilesInText files(source);
  std::string outcome = "compiles";
  double check = 0;
  double slowest = 0;
  on_small_stack([&] {
    std::clock_t start = std::clock();
    const auto lap = [&](const Report& report) {
      const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
      if (!report.ok() && outcome == "compiles") {
        outcome = report.diagnostics.empty() ? "out of memory" : report.diagnostics.back().message;
      }
      std::printf(" %8.2f", seconds);
      start = std::clock();
      return seconds;
    };
    const Module module = files.link().module;
    check = lap(module.report());
    slowest = lap(module.check_pipeline(shape.options));
    slowest = std::max(slowest, lap(module.compile(shape.options)));
    slowest = std::max(slowest, lap(module.reflect(shape.options)));
  });
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const bool within = check + slowest <= kMostSeconds && usage.ru_maxrss <= kMostKibibytes;
  std::printf(" %6ld  %s%.80s\n", usage.ru_maxrss / 1024, within ? "" : "OVER: ", outcome.c_str());
  return within;
}

// A process of its own gives each shape its own peak, and lets a runaway be stopped.
bool measure_apart(const Shape& shape, size_t count) {
  std::printf("%-46s %10zu", shape.name.c_str(), count);
  if (fork() == 0) {
    constexpr rlimit kSeconds{10, 10};
    constexpr rlimit kBytes{rlim_t{6} << 30, rlim_t{6} << 30};
    setrlimit(RLIMIT_CPU, &kSeconds);
    setrlimit(RLIMIT_AS, &kBytes);
    _exit(measure(shape, count) ? 0 : 1);
  }
  int status = 0;
  wait(&status);
  if (WIFSIGNALED(status)) std::printf("  OVER: ended by signal %d\n", WTERMSIG(status));
  return status == 0;
}

int run(std::span<char*> filters) {
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  std::printf("%-46s %10s %8s %8s %8s %8s %6s\n", "shape", "count", "check", "pipeline", "compile", "reflect", "MiB");
  int over = 0;
  for (const Shape& shape : all_shapes({})) {
    const auto matches = [&](const char* part) { return shape.name.contains(part); };
    if (!filters.empty() && std::ranges::none_of(filters, matches)) continue;
    // A shape that doubles is at its worst while its text is still short.
    const size_t count =
        shape.name.starts_with("doubling") && shape.refused != 0 ? shape.refused : shape.count_for(kSourceBytes);
    over += measure_apart(shape, count) ? 0 : 1;
  }
  std::printf("%d shapes are over 2 seconds or 1 GiB\n", over);
  return over == 0 ? 0 : 1;
}

}  // namespace
}  // namespace wgslc::test

int main(int argc, char** argv) { return wgslc::test::run({argv + 1, argv + argc}); }
