// Declares the options of each verb, and reads their values.
#include "arguments.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <span>
#include <string_view>

#include "../common/choices.hpp"
#include "c_header.hpp"
#include "failure.hpp"
#include "files.hpp"
#include "option_parser.hpp"
#include "outputs.hpp"
#include "wgslc/wgslc.hpp"

namespace wgslc::command {
namespace {

std::pair<std::string_view, std::string_view> split(std::string_view text, char separator) {
  const size_t at = text.find(separator);
  if (at == 0 || at == std::string_view::npos) {
    throw Failure("expected text on both sides of a '" + std::string(1, separator) + "'");
  }
  return {text.substr(0, at), text.substr(at + 1)};
}

double parse_override_value(const std::string& text) {
  if (text == "true") return 1;
  if (text == "false") return 0;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  const bool is_decimal = text.find_first_not_of("0123456789+-.eE") == std::string::npos;  // Not hex, inf or nan.
  if (text.empty() || !is_decimal || *end != '\0') throw Failure("the value must be true, false or a decimal number");
  if (std::isinf(value)) throw Failure("the value overflows a double", Exit::rejected);
  return value;
}

/// Of two items with one name, the later holds.
template <typename Item>
void set_by_name(std::vector<Item>& list, Item item) {
  std::erase_if(list, [&](const Item& earlier) { return earlier.name == item.name; });
  list.push_back(std::move(item));
}

OverrideValue parse_override(const std::string& text) {
  const auto [name, value] = split(text, '=');
  return {std::string(name), parse_override_value(std::string(value))};
}

Package parse_package(const std::string& text) {
  const auto [name, path] = split(text, '=');
  if (path.empty()) throw Failure("it has no path");
  return {std::string(name), tidy(to_path(path))};
}

BindingRemap parse_remap(std::string_view text) {
  const auto [from, to] = split(text, '=');
  const auto [group, binding] = split(from, ':');
  const auto [new_set, new_binding] = split(to, ':');
  return {whole_number(group), whole_number(binding), whole_number(new_set), whole_number(new_binding)};
}

/// Reads `NAME` or `NAME=VALUE`.
Define parse_define(const std::string& text) {
  const size_t at = text.find('=');
  if (at == 0) throw Failure("it has no name");
  if (at == std::string::npos) return {.name = text};
  return {.name = text.substr(0, at), .value = text.substr(at + 1)};
}

/// A comma within brackets belongs to its value, as in `array<f32,4>`.
Variation parse_variation(const std::string& text) {
  const auto [name, list] = parse_define(text);
  if (!list) return {.name = name};
  std::vector<std::string> values(1);
  int depth = 0;
  for (const char character : *list) {
    if (character == '(' || character == '<') ++depth;
    if (character == ')' || character == '>') --depth;
    if (character == ',' && depth == 0) {
      values.emplace_back();
    } else {
      values.back() += character;
    }
  }
  if (std::ranges::count(values, "") != 0) throw Failure("one of its values is empty");
  return {name, values};
}

/// It may have `{name}` and `{entry}` in it.
std::string c_identifier(const std::string& pattern) {
  const std::string sample = fill_in(pattern, {.input = "a", .entry = "b"});
  if (as_c_identifier(sample) != sample) throw Failure("not a C identifier");
  return pattern;
}

void add_checking_options(OptionParser& options, Arguments& arguments) {
  PipelineOptions& pipeline = arguments.pipeline;
  options.add_text("--entry", "NAME", "Take only this entry point", pipeline.entry_point);
  options.add_value("--override", "NAME=VALUE", "Give a value to an override, by its name or @id",
                    [&](const std::string& text) { set_by_name(pipeline.overrides, parse_override(text)); });
  options.add_value("--max-workgroup-storage", "BYTES", "Limit each entry point's workgroup memory (16384)",
                    [&](const std::string& text) { pipeline.max_workgroup_storage = whole_number(text); });
  options.add_switch("--webgpu-limits", "Check WebGPU's other default limits too", pipeline.webgpu_limits, true);
  options.add_switch("--pair-stages", "Check that a vertex entry point gives each fragment one its inputs",
                     pipeline.pair_stages, true);
  options.add_value("--disable-feature", "NAME", "Reject a WGSL extension", [&](const std::string& name) {
    if (!is_feature(name)) throw Failure("WGSL has no such extension");
    arguments.module.disabled_features.push_back(name);
  });
  options.add_value("-W", "error", "-Werror: treat warnings as errors", [&](const std::string& word) {
    if (word != "error") throw Failure("only -Werror is known");
    arguments.warnings_are_errors = true;
  });
}

void add_source_options(OptionParser& options, Arguments& arguments) {
  ModuleOptions& module = arguments.module;
  options.add_switch("--native", "Accept the extensions of native engines, which no browser does", module.native, true);
  options.add_switch("--auto-bind", "Number the resources that have no @group or @binding", module.auto_bind, true);
  options.add_list("--with", "FILE", "Join this file's declarations and directives to the shader", module.with);
  options.add_switch("--wesl", "Read the shader as WESL, as a name that ends in .wesl does", module.wesl, true);
  options.add_value("--package", "NAME=PATH", "A WESL package's folder, or a module's file",
                    [&](const std::string& text) { set_by_name(module.packages, parse_package(text)); });
  options.add_switch("--preprocess", "Run the preprocessor", module.preprocess, true);
  options.add_list("-I", "FOLDER", "Search here too for #include and #import", module.include_folders);
  options.add_value("-D", "NAME[=VALUE]", "Define a macro, or a WESL feature and constant",
                    [&](const std::string& text) { set_by_name(module.defines, parse_define(text)); });
  options.add_text("--depfile", "FILE", "List the files that were read, for Make and Ninja", arguments.depfile);
}

void add_check_options(OptionParser& options, Arguments& arguments) {
  options.add_paths("PATH", "Files, folders to search for shaders, or - for standard input", arguments.inputs);
  options.add_list("--exclude", "GLOB", "Leave out the files and folders whose paths end so", arguments.excluded);
  options.add_value("--vary", "NAME[=A,B,...]", "Check each value of a define or an override, or else off and on",
                    [&](const std::string& text) { set_by_name(arguments.variations, parse_variation(text)); });
  options.add_switch("--module-only", "Leave out everything about pipelines", arguments.module_only, true);
  options.add_choice(
      "--format", "text, json, github or sarif (text)", arguments.format,
      {{"text", Format::text}, {"json", Format::json}, {"github", Format::github}, {"sarif", Format::sarif}});
}

void add_file_options(OptionParser& options, Arguments& arguments) {
  options.add_text("FILE", "", "The shader, or - for standard input", arguments.inputs.emplace_back());
  options.add_text("-o", "OUT", "The output file, or - for standard output", arguments.output);
}

/// `reflect` takes these too, so that one list of options serves both verbs.
void add_pipeline_options(OptionParser& options, Arguments& arguments) {
  PipelineOptions& pipeline = arguments.pipeline;
  options.add_choice("--target-env", "vulkan1.0 to vulkan1.4 (vulkan1.1)", pipeline.target,
                     {std::begin(tools::kTargetNames), std::end(tools::kTargetNames)});
  options.add_switch("--spec-constants", "Leave overrides open as specialization constants", pipeline.spec_constants,
                     true);
  options.add_value("--remap", "GROUP:BINDING=SET:BINDING", "Move a resource to another descriptor",
                    [&](const std::string& text) { pipeline.binding_remaps.push_back(parse_remap(text)); });
  options.add_switch("--flip-y", "Negate the Y of vertex positions", pipeline.flip_y, true);
  options.add_switch("--no-point-size", "Leave PointSize unwritten, as HLSL and Metal need", pipeline.point_size,
                     false);
  options.add_switch("--mobile", "Avoid the forms that Android's drivers get wrong", pipeline.mobile, true);
  options.add_switch("--robust-buffers", "Leave runtime-sized arrays to robustBufferAccess2", pipeline.robust_buffers,
                     true);
  options.add_switch("--robust-images", "Leave texel coordinates to robustImageAccess", pipeline.robust_images, true);
  options.add_switch("--no-bounds-checks", "Trust indices and texel coordinates", pipeline.bounds_checks, false);
  options.add_switch("--no-loop-bounding", "Trust loops to end", pipeline.bound_loops, false);
  options.add_switch("--no-zero-workgroup", "Leave workgroup memory as it is found", pipeline.zero_workgroup_memory,
                     false);
  DebugInfo& debug_info = pipeline.debug_info;
  options.add_switch("-g", "Embed the source, lines and local names", debug_info, DebugInfo::full);
  options.add_switch("--debug-source", "As -g, with what a debugger needs to step through the source", debug_info,
                     DebugInfo::source);
  options.add_switch("--strip", "Drop all names", debug_info, DebugInfo::none);
  options.allow_only_one_of({"-g", "--strip"});
  options.allow_only_one_of({"--debug-source", "--strip"});

  options.add_choice("--format", "Of reflection: json, or structures for c or rust (json)", arguments.reflection_format,
                     {{"json", ReflectionFormat::json}, {"c", ReflectionFormat::c}, {"rust", ReflectionFormat::rust}});
  options.add_value("--prefix", "TEXT", "Begin the names of those structures and constants so",
                    [&](const std::string& text) { arguments.prefix = c_identifier(text); });
}

void add_output_options(OptionParser& options, Arguments& arguments) {
  options.add_paths("FILE", "The shaders, or - for standard input", arguments.inputs);
  options.add_text("-o", "OUT", "The output file or folder, or - for standard output", arguments.output);
  options.add_switch("--split", "Write a module for each entry point, as in -o {entry}.spv", arguments.split, true);
  options.add_text("--reflect", "OUT", "Also write what 'wgslc reflect' does", arguments.reflection_output);
  options.add_switch("-O", "Run the SPIRV-Tools optimizer", arguments.optimize, true);
  options.add_switch("--validate", "Run the SPIRV-Tools validator", arguments.validate, true);
  options.add_switch("-S", "Write SPIR-V assembly", arguments.assembly, true);
  options.add_value("--c-header", "NAME", "Write a C header that defines the array NAME",
                    [&](const std::string& name) { arguments.c_array = c_identifier(name); });
  options.add_switch("--dump-ir", "Write the checked code as text, in place of SPIR-V", arguments.dump_ir, true);
  options.allow_only_one_of({"-S", "--c-header", "--dump-ir"});
}

/// What `--help` shows of a form's options. `--help-all` shows the rest too.
bool is_common(std::string_view option, Verb verb) {
  constexpr std::array kCommon{"-o",         "--split",  "--reflect",    "-S", "-g",        "--target-env", "--entry",
                               "--override", "--native", "--preprocess", "-D", "--exclude", "--vary",       "-W"};
  if (verb != Verb::compile && (option == "--format" || option == "--package" || option == "--with")) return true;
  return std::ranges::count(kCommon, option) != 0;
}

struct Form {
  Verb verb;
  std::string_view word;
  const char* name;
  const char* description;
};

constexpr Form kCompileForm = {Verb::compile, "", "wgslc",
                               "Compiles WGSL shaders to SPIR-V for Vulkan.\nOther forms, each with its --help: wgslc "
                               "check, wgslc reflect and wgslc link."};
constexpr Form kOtherForms[] = {
    {Verb::check, "check", "wgslc check", "Checks WGSL shaders, and writes no SPIR-V."},
    {Verb::reflect, "reflect", "wgslc reflect", "Describes a WGSL shader's interface as JSON, C or Rust."},
    {Verb::link, "link", "wgslc link", "Checks a shader of many files, and writes it as one file of plain WGSL."},
};

/// Takes the verb off the front of the words.
const Form& take_form(std::span<const char* const>& words) {
  for (const Form& form : kOtherForms) {
    if (words.empty() || words.front() != form.word) continue;
    words = words.subspan(1);
    return form;
  }
  return kCompileForm;
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, const char* const* argv) {
  std::span<const char* const> words(argv + std::min(argc, 1), argv + argc);
  const Form& form = take_form(words);
  Arguments arguments{.verb = form.verb};
  OptionParser options(words, form.name, form.description);
  switch (form.verb) {
    case Verb::check: add_check_options(options, arguments); break;
    case Verb::link: add_file_options(options, arguments); break;
    case Verb::reflect:
      add_file_options(options, arguments);
      add_pipeline_options(options, arguments);
      break;
    case Verb::compile:
      add_output_options(options, arguments);
      add_pipeline_options(options, arguments);
      break;
  }
  add_source_options(options, arguments);
  add_checking_options(options, arguments);
  if (!options.parse([&](std::string_view option) { return is_common(option, form.verb); })) return std::nullopt;
  return arguments;
}

}  // namespace wgslc::command
