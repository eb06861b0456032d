// A shader file with what the compiler said about it, as every output format takes it.
#pragma once

#include <algorithm>
#include <iterator>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "wgslc/diagnostic.hpp"

namespace wgslc::command {

struct FileReport {
  std::string path;
  std::string source;
  bool warnings_are_errors = false;
  std::vector<Diagnostic> diagnostics;

  /// Takes the diagnostics of one more step, keeping all of them in source order.
  void add(const Report& step) {
    if (step.status == Status::out_of_memory) throw std::bad_alloc();
    const auto offset = [](const Diagnostic& diagnostic) { return diagnostic.range.begin.offset; };
    std::vector<Diagnostic> merged;
    std::ranges::merge(diagnostics, step.diagnostics, std::back_inserter(merged), {}, offset, offset);
    diagnostics = std::move(merged);
    for (Diagnostic& diagnostic : diagnostics) {
      if (warnings_are_errors && diagnostic.severity == Severity::warning) diagnostic.severity = Severity::error;
    }
  }

  [[nodiscard]] size_t count(Severity severity) const {
    return static_cast<size_t>(std::ranges::count(diagnostics, severity, &Diagnostic::severity));
  }
  [[nodiscard]] bool ok() const { return count(Severity::error) == 0; }
};

constexpr std::string_view name_of(Severity severity) {
  if (severity == Severity::error) return "error";
  return severity == Severity::warning ? "warning" : "info";
}

}  // namespace wgslc::command
