// `wgslc FILE...`, `wgslc reflect FILE` and `wgslc link FILE`: each shader in gives its files out.
#include <algorithm>
#include <set>

#include "c_header.hpp"
#include "file_report.hpp"
#include "files.hpp"
#include "host_code.hpp"
#include "json.hpp"
#include "optimizer.hpp"
#include "outputs.hpp"
#include "parallel.hpp"
#include "shader.hpp"
#include "spirv_tools.hpp"
#include "terminal.hpp"
#include "verbs.hpp"
#include "wgslc/wgslc.hpp"

namespace wgslc::command {
namespace {

/// Each module has a copy of the code that its entry point shares with others.
constexpr size_t kMostSplitBytes = size_t{256} << 20;

/// All that one shader gives. Its outputs are written only if it has no errors.
struct Built {
  FileReport report;
  std::string warnings;  ///< About the run.
  std::vector<std::string> inputs;
  std::vector<std::string> overrides;  ///< Of those that the command line names, the ones that it was given.
  std::vector<Output> outputs;
};

class Job {
 public:
  Job(const Arguments& arguments, const Project& project, const std::string& input)
      : arguments_(arguments), project_(project), input_(input), shader_(arguments, input) {
    options_.source_name = spell_out(input);
  }

  Built run() && {
    if (arguments_.verb == Verb::link) {
      link();
    } else if (const Module module = take(project_.check(shader_.root, shader_.options)); module.ok()) {
      if (arguments_.dump_ir) {
        add_text(".txt", module.dump_ir());
      } else if (arguments_.verb == Verb::reflect) {
        add_reflection(reflect(module), given_or_standard_output());
      } else {
        compile_modules(module);
      }
    }
    return std::move(built_);
  }

 private:
  Module take(const Module& module) {
    built_.inputs = shader_.inputs(module.files());
    built_.report.add(module.report());
    built_.overrides = keep_declared_overrides(options_, module, arguments_.inputs.size() == 1);
    return module;
  }

  /// Several steps may say the same of one shader.
  template <typename Result>
  Result step(const Module& module, Result (Module::*call)(const PipelineOptions&) const noexcept) {
    Result result = (module.*call)(options_);
    std::erase_if(result.diagnostics, [&](const Diagnostic& diagnostic) {
      return !said_.emplace(diagnostic.range.file, diagnostic.range.begin.offset, diagnostic.message).second;
    });
    built_.report.add(result);
    return result;
  }

  [[nodiscard]] std::string given_or_standard_output() const {
    return arguments_.output.empty() ? "-" : arguments_.output;
  }

  void add_text(const char* extension, std::string text) {
    built_.outputs.push_back(
        {output_path(arguments_, given_or_standard_output(), {input_}, extension), std::move(text)});
  }

  void link() {
    Linked linked = project_.link(shader_.root, shader_.options);
    if (!take(linked.module).ok()) return;
    step(linked.module, &Module::check_pipeline);
    add_text(".wgsl", std::move(linked.wgsl));
  }

  Reflection reflect(const Module& module) { return step(module, &Module::reflect).reflection; }

  void add_reflection(const Reflection& reflection, const std::string& given, const std::string& entry = {}) {
    const auto add = [&](const char* extension, std::string text) {
      built_.outputs.push_back({output_path(arguments_, given, {input_, entry}, extension), std::move(text)});
    };
    const std::string prefix = as_c_identifier(fill_in(arguments_.prefix, {input_, entry}));
    switch (arguments_.reflection_format) {
      case ReflectionFormat::json: return add(".json", json_text(JsonTrees::of(reflection), 2));
      case ReflectionFormat::c: return add(".h", c_declarations(reflection, prefix));
      case ReflectionFormat::rust: return add(".rs", rust_declarations(reflection, prefix));
    }
  }

  void compile_modules(const Module& module) {
    const std::string& given = arguments_.reflection_output;
    const Reflection whole = arguments_.split || !given.empty() ? reflect(module) : Reflection();
    const bool splits = arguments_.split && !whole.entry_points.empty();
    const bool reflects_each = splits && !given.empty() && tells_entries_apart(arguments_, given);
    if (!given.empty() && !reflects_each) add_reflection(whole, given);
    if (!splits) return compile(module, {input_});

    size_t bytes = 0;
    for (const EntryPointInfo& entry : whole.entry_points) {
      options_.entry_point = entry.name;
      if (reflects_each) add_reflection(reflect(module), given, entry.name);
      compile(module, {input_, entry.name});
      if (!built_.outputs.empty()) bytes += built_.outputs.back().bytes.size();
      if (bytes > kMostSplitBytes) throw Failure("under --split, '" + input_ + "' gives over 256 MiB: use --entry");
    }
  }

  void compile(const Module& module, const Subject& subject) {
    std::vector<uint32_t> words = step(module, &Module::compile).spirv;
    if (!built_.report.ok()) return;
    if (arguments_.optimize) {
      Optimized optimized = optimize(words, options_.target);
      words = std::move(optimized.words);
      if (!optimized.obstacle.empty()) {
        built_.warnings +=
            printable_lines("wgslc: warning: the module is not optimized, because " + optimized.obstacle);
      }
    }
    if (arguments_.validate) validate(words, options_.target);

    const auto path = [&](const char* extension) {
      return output_path(arguments_, input_ == "-" ? given_or_standard_output() : arguments_.output, subject,
                         extension);
    };
    if (arguments_.assembly) {
      built_.outputs.push_back({path(".spvasm"), disassemble(words, options_.target)});
    } else if (!arguments_.c_array.empty()) {
      built_.outputs.push_back(
          {path(".spv.h"), c_header(as_c_identifier(fill_in(arguments_.c_array, subject)), words)});
    } else {
      const std::string bytes(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t));
      built_.outputs.push_back({.path = path(".spv"), .bytes = bytes, .is_text = false});
    }
  }

  const Arguments& arguments_;
  const Project& project_;
  const std::string& input_;
  Shader shader_;
  PipelineOptions options_ = arguments_.pipeline;
  Built built_{.report = {.path = input_, .warnings_are_errors = arguments_.warnings_are_errors}};
  std::set<std::tuple<std::string, uint32_t, std::string>> said_;
};

/// Refuses what can be known to go wrong before anything is written.
void check_outputs(const Arguments& arguments) {
  if (!has_many_outputs(arguments)) return;
  if (arguments.output == "-" || arguments.dump_ir)
    throw Failure("standard output takes only one module of one shader");
  if (arguments.split && !tells_entries_apart(arguments, arguments.output)) {
    throw Failure("under --split, the output must be a folder or have '{entry}' in its name");
  }
  // Names that differ by their entry points alone are found out as they are written.
  const bool may_differ_by_entry = arguments.split && arguments.output.contains("{entry}");
  std::set<std::string> paths;
  for (const std::string& input : arguments.inputs) {
    const std::string path = tidy(to_path(output_path(arguments, arguments.output, {input}, ".spv")));
    if (!paths.insert(path).second && !may_differ_by_entry)
      throw Failure("two outputs would be written to '" + path + "'");
  }
}

}  // namespace

Exit build(const Arguments& arguments) {
  check_outputs(arguments);
  const Project shared = project_on_disk(arguments);
  const auto run_job = [&](size_t index) {
    const std::string& input = arguments.inputs[index];
    // A project keeps each text, which is of use only where shaders have files in common.
    const bool is_alone = !is_wesl(arguments, input) && !arguments.module.preprocess && arguments.module.with.empty();
    return Job(arguments, is_alone ? project_on_disk(arguments) : shared, input).run();
  };

  OutputWriter writer(arguments);
  Exit exit = Exit::ok;
  std::set<std::string> overrides;
  for_each_in_order(arguments.inputs.size(), run_job, [&](const Built& built) {
    print_error(terminal_report(built.report) + built.warnings);
    overrides.insert(built.overrides.begin(), built.overrides.end());
    exit = std::max(exit, built.report.exit());
    if (built.report.exit() == Exit::ok) writer.write(built.outputs, built.inputs);
  });

  for (const OverrideValue& given : arguments.pipeline.overrides) {
    if (exit == Exit::trouble || overrides.contains(given.name)) continue;
    print_unknown_override(given.name);
    exit = Exit::rejected;
  }
  if (exit == Exit::ok) writer.finish();
  return exit;
}

}  // namespace wgslc::command
