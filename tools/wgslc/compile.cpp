// `wgslc FILE`, `wgslc reflect FILE` and `wgslc link FILE`: one shader in, one file out.
#include <filesystem>
#include <utility>

#include "c_header.hpp"
#include "depfile.hpp"
#include "file_report.hpp"
#include "files.hpp"
#include "optimizer.hpp"
#include "reflection_json.hpp"
#include "shader.hpp"
#include "spirv_tools.hpp"
#include "system.hpp"
#include "terminal.hpp"
#include "verbs.hpp"
#include "wgslc/wgslc.hpp"

namespace wgslc::command {
namespace {

std::string output_path(const Arguments& arguments) {
  const std::string& input = arguments.inputs.front();
  if (!arguments.output.empty()) return arguments.output;
  if (input == "-" || arguments.verb != Verb::compile || arguments.dump_ir) return "-";
  std::filesystem::path path = to_path(input);
  if (arguments.assembly) return path.replace_extension(".spvasm").string();
  return path.replace_extension(arguments.c_array.empty() ? ".spv" : ".spv.h").string();
}

/// What the verbs share: the shader, its report, and the way to the output.
class Job {
 public:
  explicit Job(const Arguments& arguments)
      : arguments_(arguments),
        project_(project_on_disk(arguments)),
        shader_(arguments, arguments.inputs.front()),
        output_(output_path(arguments)),
        report_{.path = arguments.inputs.front(), .warnings_are_errors = arguments.warnings_are_errors} {
    refuse_to_overwrite(arguments.inputs, output_);
    if (!arguments.depfile.empty() && real_path(arguments.depfile) == real_path(output_)) {
      throw Failure("the depfile would overwrite the output '" + output_ + "'");
    }
  }

  Module check() { return take(project_.check(shader_.root, shader_.options)); }

  Linked link() {
    Linked linked = project_.link(shader_.root, shader_.options);
    take(linked.module);
    return linked;
  }

  /// Runs a pipeline step, unless the module has errors.
  template <typename Result>
  Result run(const Module& module, Result (Module::*step)(const PipelineOptions&) const noexcept) {
    if (!module.ok()) return {};
    PipelineOptions options = arguments_.pipeline;
    options.source_name = spell_out(report_.path);
    Result result = (module.*step)(options);
    report_.add(result);
    return result;
  }

  /// Prints the diagnostics of the steps so far.
  [[nodiscard]] Exit report() const {
    print_error(terminal_report(report_));
    return report_.exit();
  }

  void write_bytes(std::string_view bytes) const {
    if (is_to_terminal())
      throw Failure("SPIR-V is binary, and standard output is a terminal: use -S, or -o with a file");
    write(bytes);
  }

  /// The text may quote the shader.
  void write_text(const std::string& text) const { write(is_to_terminal() ? printable_lines(text) : text); }

 private:
  Module take(const Module& module) {
    inputs_ = shader_.inputs(module.files());
    report_.add(module.report());
    return module;
  }

  [[nodiscard]] bool is_to_terminal() const { return output_ == "-" && os::is_terminal(os::Stream::output); }

  void write(std::string_view bytes) const {
    refuse_to_overwrite(inputs_, output_);
    write_depfile(arguments_.depfile, output_ == "-" ? arguments_.depfile : output_, inputs_);
    write_output(output_, bytes);
  }

  const Arguments& arguments_;
  Project project_;
  Shader shader_;
  std::string output_;
  FileReport report_;
  std::vector<std::string> inputs_;
};

}  // namespace

Exit compile(const Arguments& arguments) {
  Job job(arguments);
  std::vector<uint32_t> words = job.run(job.check(), &Module::compile).spirv;
  if (const Exit exit = job.report(); exit != Exit::ok) return exit;

  const TargetEnv target = arguments.pipeline.target;
  if (arguments.optimize) {
    Optimized optimized = optimize(words, target);
    words = std::move(optimized.words);
    if (!optimized.obstacle.empty()) {
      print_error(printable_lines("wgslc: warning: the module is not optimized, because " + optimized.obstacle));
    }
  }
  if (arguments.validate) validate(words, target);

  if (arguments.assembly) {
    job.write_text(disassemble(words, target));
  } else if (!arguments.c_array.empty()) {
    job.write_text(c_header(arguments.c_array, words));
  } else {
    job.write_bytes({reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)});
  }
  return Exit::ok;
}

Exit dump_ir(const Arguments& arguments) {
  Job job(arguments);
  const Module module = job.check();
  const Exit exit = job.report();
  if (exit == Exit::ok) job.write_text(module.dump_ir());
  return exit;
}

Exit reflect(const Arguments& arguments) {
  Job job(arguments);
  const Reflected reflected = job.run(job.check(), &Module::reflect);
  const Exit exit = job.report();
  if (exit == Exit::ok) job.write_text(reflection_json(reflected.reflection));
  return exit;
}

Exit link(const Arguments& arguments) {
  Job job(arguments);
  const Linked linked = job.link();
  job.run(linked.module, &Module::check_pipeline);
  const Exit exit = job.report();
  if (exit == Exit::ok) job.write_text(linked.wgsl);
  return exit;
}

}  // namespace wgslc::command
