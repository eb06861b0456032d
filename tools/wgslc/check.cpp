// `wgslc check`: many shaders in, a report on each out.
#include <algorithm>
#include <set>
#include <utility>

#include "file_report.hpp"
#include "files.hpp"
#include "parallel.hpp"
#include "reports.hpp"
#include "search.hpp"
#include "terminal.hpp"
#include "verbs.hpp"
#include "wgslc/wgslc.hpp"

namespace wgslc::command {
namespace {

/// What is kept of one file, or of all the files so far.
struct Outcome {
  Exit exit = Exit::ok;
  size_t failed_files = 0;
  size_t errors = 0;
  size_t warnings = 0;
  std::set<std::string> declared_overrides;  ///< Of those that the command line names.
  std::string text;                          ///< In the chosen format, and not yet printed.

  void add(Outcome& other) {
    exit = std::max(exit, other.exit);
    failed_files += other.failed_files;
    errors += other.errors;
    warnings += other.warnings;
    declared_overrides.merge(other.declared_overrides);
    text += other.text;
  }
};

std::string in_format(const FileReport& report, Format format) {
  switch (format) {
    case Format::json: return json_report(report);
    case Format::github: return github_report(report);
    case Format::sarif: return sarif_results(report);
    case Format::text: break;
  }
  return terminal_report(report);
}

/// Among several files, each gets only the overrides that it declares. The only file gets them all, so that its own
/// report names one that is unknown.
Outcome check_file(const Arguments& arguments, const std::string& path, bool is_only_file) {
  Outcome outcome;
  FileReport report{.path = path, .warnings_are_errors = arguments.warnings_are_errors};
  const auto give_up = [&](const char* code, const char* reason) {
    report.diagnostics = {{.message = reason, .code = code}};
    outcome.exit = Exit::trouble;
  };
  try {
    const Module module = Module::check(read_source(path), arguments.module);
    report.add(module.report());
    PipelineOptions options = arguments.pipeline;
    std::erase_if(options.overrides,
                  [&](const auto& given) { return !is_only_file && !module.has_override(given.name); });
    for (const OverrideValue& given : options.overrides) outcome.declared_overrides.insert(given.name);
    if (module.ok() && !arguments.module_only) {
      Checked checked = module.check_pipeline(options);
      report.add(checked);
      report.race_checks = std::move(checked.race_checks);
    }
    if (!report.ok()) outcome.exit = Exit::rejected;
  } catch (const Failure& failure) {
    give_up("missing_file", failure.what());
  } catch (const std::bad_alloc&) {
    give_up("limit", "out of memory");
  }
  outcome.failed_files = report.ok() ? 0 : 1;
  outcome.errors = report.count(Severity::error);
  outcome.warnings = report.count(Severity::warning);
  outcome.text = in_format(report, arguments.format);
  return outcome;
}

void report_unknown_overrides(const Arguments& arguments, Outcome& total) {
  for (const OverrideValue& given : arguments.pipeline.overrides) {
    if (total.declared_overrides.contains(given.name)) continue;
    print_failure("no file declares the override '" + given.name + "'");
    ++total.errors;
    total.exit = std::max(total.exit, Exit::rejected);
  }
}

std::string counted(size_t count, const char* noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

}  // namespace

Exit check(const Arguments& arguments) {
  const std::vector<std::string> paths = find_shaders(arguments.inputs, arguments.excluded);
  if (paths.empty()) throw Failure("found no *.wgsl file to check");

  constexpr size_t kBufferBytes = 16 << 10;
  Outcome total;
  const auto take = [&](Outcome& outcome) {
    total.add(outcome);
    if (arguments.format == Format::text) {
      print_error(std::exchange(total.text, {}));
    } else if (arguments.format != Format::sarif && total.text.size() >= kBufferBytes) {
      print(std::exchange(total.text, {}));
    }
  };
  for_each_in_order(
      paths.size(), [&](size_t index) { return check_file(arguments, paths[index], paths.size() == 1); }, take);
  print(arguments.format == Format::sarif ? sarif_log(total.text) : total.text);

  // A file that could not be read might have declared any name.
  if (!arguments.module_only && total.exit != Exit::trouble) report_unknown_overrides(arguments, total);
  print_error(counted(paths.size(), "file") + " checked, " + std::to_string(total.failed_files) +
              " failed: " + counted(total.errors, "error") + ", " + counted(total.warnings, "warning") + "\n");
  return total.exit;
}

}  // namespace wgslc::command
