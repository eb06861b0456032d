// `wgslc FILE` and `wgslc reflect FILE`: one shader in, one file out.
#include <unistd.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <utility>

#include "c_header.hpp"
#include "file_report.hpp"
#include "files.hpp"
#include "optimizer.hpp"
#include "reflection_json.hpp"
#include "spirv_tools.hpp"
#include "terminal.hpp"
#include "verbs.hpp"
#include "wgslc/wgslc.hpp"

namespace wgslc::command {
namespace {

/// Checks the input, runs one pipeline step on it, and prints the diagnostics of both. Gives nothing after an error.
template <typename Result, typename Step>
std::optional<Result> run_step(const Arguments& arguments, const std::string& output, Step step) {
  const std::string& input = arguments.inputs.front();
  if (would_overwrite(input, output)) throw Failure("the output would overwrite the input '" + input + "'");

  FileReport report{input, arguments.warnings_are_errors};
  const Module module = Module::check(read_source(input), arguments.module);
  report.add(module.report());
  Result result;
  if (module.ok()) {
    PipelineOptions options = arguments.pipeline;
    options.source_name = spell_out(input);
    result = std::invoke(step, module, options);
    report.add(result);
  }
  print_error(terminal_report(report));
  if (!report.ok()) return std::nullopt;
  return result;
}

std::string output_path(const Arguments& arguments) {
  const std::string& input = arguments.inputs.front();
  if (!arguments.output.empty()) return arguments.output;
  if (input == "-" || arguments.verb == Verb::reflect || arguments.dump_ir) return "-";
  std::filesystem::path path(input);
  if (arguments.assembly) return path.replace_extension(".spvasm");
  return path.replace_extension(arguments.c_array.empty() ? ".spv" : ".spv.h");
}

}  // namespace

Exit compile(const Arguments& arguments) {
  const std::string output = output_path(arguments);
  std::optional<Compiled> compiled = run_step<Compiled>(arguments, output, &Module::compile);
  if (!compiled) return Exit::rejected;

  std::vector<uint32_t>& words = compiled->spirv;
  const TargetEnv target = arguments.pipeline.target;
  if (arguments.optimize) {
    Optimized optimized = optimize(words, target);
    words = std::move(optimized.words);
    if (!optimized.obstacle.empty()) {
      print_error(printable_lines("wgslc: warning: the module is not optimized, because " + optimized.obstacle));
    }
  }
  if (arguments.validate) validate(words, target);

  const bool to_terminal = output == "-" && isatty(STDOUT_FILENO) == 1;
  if (arguments.assembly) {
    const std::string text = disassemble(words, target);
    // Assembly quotes the shader's names, and under `-g` its text.
    write_output(output, to_terminal ? printable_lines(text) : text);
  } else if (!arguments.c_array.empty()) {
    write_output(output, c_header(arguments.c_array, words));
  } else if (to_terminal) {
    throw Failure("SPIR-V is binary, and standard output is a terminal: use -S, or -o with a file");
  } else {
    write_output(output, {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint32_t)});
  }
  return Exit::ok;
}

Exit dump_ir(const Arguments& arguments) {
  const std::string output = output_path(arguments);
  std::string text;
  const auto step = [&](const Module& module, const PipelineOptions&) {
    text = module.dump_ir();
    return Report{};
  };
  if (!run_step<Report>(arguments, output, step)) return Exit::rejected;
  write_output(output, text);
  return Exit::ok;
}

Exit reflect(const Arguments& arguments) {
  const std::string output = output_path(arguments);
  const std::optional<Reflected> reflected = run_step<Reflected>(arguments, output, &Module::reflect);
  if (!reflected) return Exit::rejected;
  write_output(output, reflection_json(reflected->reflection));
  return Exit::ok;
}

}  // namespace wgslc::command
