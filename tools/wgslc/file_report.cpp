#include "file_report.hpp"

#include <algorithm>
#include <iterator>
#include <new>

namespace wgslc::command {
namespace {

struct Hint {
  std::string_view code;
  std::string_view note;
  std::string_view in_message;  ///< Where the code alone says too little.
};

/// The library's messages name no option of the command. These notes do, once in a file's report.
constexpr Hint kHints[] = {
    {"needs_native", "'--native' accepts the extensions of native engines"},
    {"missing_override", "'--override NAME=VALUE' gives an override a value"},
    {"workgroup_storage", "'--max-workgroup-storage BYTES' sets the limit"},
    {"open_workgroup_size", "'--entry NAME' chooses an entry point, and '--target-env vulkan1.3' the target"},
    {"invalid_attribute", "'--auto-bind' numbers such resources", "needs both '@group' and '@binding'"},
    {"needs_wesl", "'--wesl' reads a shader as WESL, and so does a name that ends in '.wesl'"},
    {"needs_preprocessor", "'--preprocess' runs the preprocessor"},
    {"unknown_package", "'--package NAME=FOLDER' adds a package, and so does a 'path' dependency in 'wesl.toml'"},
    {"missing_module", "'--package package=FOLDER' says where 'package::' begins, and so does 'root' in 'wesl.toml'"},
    {"missing_constant", "'-D NAME=VALUE' gives 'constants::NAME' a value"},
};

bool comes_before(const Diagnostic& a, const Diagnostic& b) {
  return a.range.file == b.range.file && a.range.begin.offset < b.range.begin.offset;
}

}  // namespace

void FileReport::add(const Report& step) {
  if (step.status == Status::out_of_memory) throw std::bad_alloc();
  auto place = diagnostics.begin();
  for (Diagnostic diagnostic : step.diagnostics) {
    if (warnings_are_errors && diagnostic.severity == Severity::warning) diagnostic.severity = Severity::error;
    if (diagnostic.code == "missing_file" && diagnostic.range.begin.line == 0) had_trouble = true;
    for (const Hint& hint : kHints) {
      const bool applies = hint.code == diagnostic.code && diagnostic.message.contains(hint.in_message);
      if (applies && hinted.insert(hint.code).second) diagnostic.notes.push_back({.message = std::string(hint.note)});
    }
    while (place != diagnostics.end() && !comes_before(diagnostic, *place)) ++place;
    place = std::next(diagnostics.insert(place, std::move(diagnostic)));
  }
}

size_t FileReport::count(Severity severity) const {
  return static_cast<size_t>(std::ranges::count(diagnostics, severity, &Diagnostic::severity));
}

}  // namespace wgslc::command
