// `wgslc check`: many shaders in, a report on each out.
#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "depfile.hpp"
#include "file_report.hpp"
#include "files.hpp"
#include "parallel.hpp"
#include "parts.hpp"
#include "reports.hpp"
#include "search.hpp"
#include "shader.hpp"
#include "terminal.hpp"
#include "verbs.hpp"

namespace wgslc::command {
namespace {

/// What is kept of one file.
struct Outcome {
  FileReport report;
  std::vector<std::string> inputs;
  std::vector<std::string> overrides;  ///< Of those that the command line names, the ones that it declares.
};

void check_once(const Arguments& arguments, const Project& project, const Shader& shader, bool is_only_file,
                Outcome& outcome) {
  const Module module = project.check(shader.root, shader.options);
  outcome.inputs = shader.inputs(module.files());
  outcome.report.add(module.report());
  PipelineOptions options = arguments.pipeline;
  outcome.overrides = keep_declared_overrides(options, module, is_only_file);
  if (!module.ok() || arguments.module_only) return;
  Checked checked = module.check_pipeline(options);
  outcome.report.add(checked);
  outcome.report.race_checks = std::move(checked.race_checks);
}

void check_variants(const Arguments& arguments, const Project& project, const Shader& shader, Outcome& outcome) {
  const Varied varied = project.check_variants(shader.root, {.variations = arguments.variations,
                                                             .module = shader.options,
                                                             .pipeline = arguments.pipeline,
                                                             .module_only = arguments.module_only});
  outcome.inputs = shader.inputs(varied.files);
  outcome.overrides = varied.overrides;
  outcome.report.add(varied);
}

Outcome check_file(const Arguments& arguments, const Project& project, const std::string& path, bool is_only_file) {
  Outcome outcome{.report = {.path = path, .warnings_are_errors = arguments.warnings_are_errors}};
  const auto give_up = [&](const char* code, const char* reason) {
    outcome.report.diagnostics = {{.message = reason, .code = code}};
    outcome.report.had_trouble = true;
  };
  try {
    const Shader shader(arguments, path);
    if (arguments.variations.empty()) {
      check_once(arguments, project, shader, is_only_file, outcome);
    } else {
      check_variants(arguments, project, shader, outcome);
    }
  } catch (const Failure& failure) {
    give_up("invalid_manifest", failure.what());
  } catch (const std::bad_alloc&) {
    give_up("limit", "out of memory");
  }
  return outcome;
}

std::string in_format(const FileReport& report, Format format) {
  switch (format) {
    case Format::json: return json_report(report);
    case Format::github: return github_report(report);
    case Format::sarif: return sarif_results(report);
    case Format::text: break;
  }
  return terminal_report(report);
}

std::string counted(size_t count, const char* noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

/// Prints the files' reports as they come, and then what concerns them all.
class Printer {
 public:
  explicit Printer(const Arguments& arguments) : arguments_(arguments) {}

  void add(Outcome& outcome) {
    FileReport& report = outcome.report;
    exit_ = std::max(exit_, report.exit());
    failed_files_ += report.ok() ? 0 : 1;
    overrides_.insert(outcome.overrides.begin(), outcome.overrides.end());
    if (!arguments_.depfile.empty()) inputs_.insert(outcome.inputs.begin(), outcome.inputs.end());
    // In JSON each file's line stands alone.
    if (arguments_.format != Format::json && outcome.inputs.size() > 1) drop_repeats(report);
    errors_ += report.count(Severity::error);
    warnings_ += report.count(Severity::warning);

    constexpr size_t kBufferBytes = 16 << 10;
    text_ += in_format(report, arguments_.format);
    if (arguments_.format == Format::text) {
      print_error(std::exchange(text_, {}));
    } else if (arguments_.format != Format::sarif && text_.size() >= kBufferBytes) {
      print(std::exchange(text_, {}));
    }
  }

  Exit finish(size_t files, bool has_defines) {
    print(arguments_.format == Format::sarif ? sarif_log(text_) : text_);
    // A file that could not be read might have declared any name.
    if (exit_ != Exit::trouble) report_unknown_names(has_defines);
    print_error(counted(files, "file") + " checked, " + std::to_string(failed_files_) +
                " failed: " + counted(errors_, "error") + ", " + counted(warnings_, "warning") + "\n");
    if (exit_ == Exit::ok) write_depfile(arguments_.depfile, arguments_.depfile, {inputs_.begin(), inputs_.end()});
    return exit_;
  }

 private:
  /// A mistake in a file that many shaders share is shown for the first of them.
  void drop_repeats(FileReport& report) {
    std::erase_if(report.diagnostics, [&](const Diagnostic& diagnostic) {
      const auto& [offset, line, column] = diagnostic.range.begin;
      return line != 0 &&
             !shown_.emplace(real_path(diagnostic.range.file).string(), line, column, diagnostic.message).second;
    });
  }

  void report_unknown_names(bool has_defines) {
    const auto require = [&](const std::string& name, const char* advice) {
      if (overrides_.contains(name)) return;
      print_unknown_override(name, advice);
      ++errors_;
      exit_ = Exit::rejected;
    };
    if (!arguments_.module_only) {
      for (const OverrideValue& given : arguments_.pipeline.overrides) require(given.name, "");
    }
    if (has_defines) return;
    for (const Variation& varied : arguments_.variations)
      require(varied.name, "; to vary a define, add '--preprocess' or '--wesl'");
  }

  const Arguments& arguments_;
  Exit exit_ = Exit::ok;
  size_t failed_files_ = 0;
  size_t errors_ = 0;
  size_t warnings_ = 0;
  std::set<std::string> overrides_;
  std::set<std::string> inputs_;
  std::set<std::tuple<std::string, uint32_t, uint32_t, std::string>> shown_;
  std::string text_;  ///< In the chosen format, and not yet printed.
};

/// Each file has a project of its own, so that its text is freed and its thread waits for no other.
void check_apart(const Arguments& arguments, const std::vector<std::string>& paths, Printer& printer) {
  for_each_in_order(
      paths.size(),
      [&](size_t index) { return check_file(arguments, project_on_disk(arguments), paths[index], paths.size() == 1); },
      [&](Outcome& outcome) { printer.add(outcome); });
}

/// Which files are only parts of others is known once all have been checked.
void check_together(const Arguments& arguments, const std::vector<std::string>& paths, Printer& printer) {
  const Project project = project_on_disk(arguments);
  std::vector<Outcome> outcomes;
  std::vector<Reading> readings;
  for_each_in_order(
      paths.size(), [&](size_t index) { return check_file(arguments, project, paths[index], paths.size() == 1); },
      [&](Outcome& outcome) {
        readings.push_back({outcome.report.path, outcome.inputs});
        outcomes.push_back(std::move(outcome));
      });
  const std::vector<bool> is_part = find_parts(arguments, readings);
  for (size_t index = 0; index < outcomes.size(); ++index) {
    if (!is_part[index]) printer.add(outcomes[index]);
  }
}

/// A faulty manifest is reported with each file that has it.
bool is_left_out_by_manifest(const Arguments& arguments, const std::string& path) try {
  if (!is_wesl(arguments, path) || std::ranges::find(arguments.inputs, path) != arguments.inputs.end()) return false;
  const std::optional<Manifest> manifest = Shader(arguments, path).manifest;
  return manifest && !manifest->includes(to_path(path));
} catch (const Failure&) {
  return false;
}

}  // namespace

Exit check(const Arguments& arguments) {
  std::vector<std::string> paths = find_shaders(arguments.inputs, arguments.excluded);
  std::erase_if(paths, [&](const std::string& path) { return is_left_out_by_manifest(arguments, path); });
  if (paths.empty()) throw Failure("found no *.wgsl or *.wesl file to check");

  const bool has_defines = arguments.module.preprocess ||
                           std::ranges::any_of(paths, [&](const auto& path) { return is_wesl(arguments, path); });
  Printer printer(arguments);
  if (has_defines || !arguments.module.with.empty()) {
    check_together(arguments, paths, printer);
  } else {
    check_apart(arguments, paths, printer);
  }
  return printer.finish(paths.size(), has_defines);
}

}  // namespace wgslc::command
