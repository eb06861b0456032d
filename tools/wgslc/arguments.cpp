// Declares the options of each verb to CLI11, and reads their values.
#include "arguments.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <span>
#include <string_view>

#include "c_header.hpp"
#include "failure.hpp"
#include "files.hpp"
#include "wgslc/wgslc.hpp"

namespace wgslc::command {
namespace {

/// CLI11 reads a number with a leading zero as octal.
std::string without_leading_zeros(std::string text) {
  while (text.size() > 1 && text.front() == '0') text.erase(0, 1);
  return text;
}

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
  return {std::string(name), tidy(path)};
}

BindingRemap parse_remap(std::string_view text) {
  const auto number = [](std::string_view digits) {
    uint32_t value = 0;
    if (CLI::detail::lexical_cast(without_leading_zeros(std::string(digits)), value)) return value;
    throw Failure("'" + std::string(digits) + "' is not a whole number from 0 to 4294967295");
  };
  const auto [from, to] = split(text, '=');
  const auto [group, binding] = split(from, ':');
  const auto [new_set, new_binding] = split(to, ':');
  return {number(group), number(binding), number(new_set), number(new_binding)};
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

/// CLI11 gives an option the next word whatever it is, so `-o --validate` would write a file of that name.
bool is_option(const CLI::App& app, const std::string& word) {
  return word.starts_with("--") || (word.starts_with('-') && app.get_option_no_throw(word.substr(0, 2)) != nullptr);
}

/// Adds an option that takes one value each time that it is given.
CLI::Option* add_value(CLI::App& app, const char* name, const char* form, const char* help,
                       std::function<void(const std::string&)> take) {
  auto take_each = [&app, name, form, take = std::move(take)](const CLI::results_t& values) {
    for (const std::string& value : values) {
      try {
        if (value.empty()) throw Failure("it is empty");
        if (*name == '-' && is_option(app, value)) throw Failure("it is an option, so the value is missing");
        take(value);
      } catch (const Failure& failure) {
        throw Failure(std::string(name) + " " + form + ": bad value '" + value + "': " + failure.what(), failure.exit);
      }
    }
    return true;
  };
  return app.add_option(name, std::move(take_each), help)->type_name(form)->take_all();
}

CLI::Option* add_text(CLI::App& app, const char* name, const char* form, const char* help, std::string& field) {
  return add_value(app, name, form, help, [&field](const std::string& text) { field = text; });
}

CLI::Option* add_list(CLI::App& app, const char* name, const char* form, const char* help,
                      std::vector<std::string>& list) {
  return add_value(app, name, form, help, [&list](const std::string& text) { list.push_back(text); });
}

template <typename Enum>
void add_choice(CLI::App& app, const char* name, const char* help, Enum& field,
                const std::map<std::string, Enum>& choices) {
  add_value(app, name, "NAME", help, [&field, choices](const std::string& word) {
    field = choices.at(word);
  })->check(CLI::IsMember(choices));
}

/// Adds a flag that stores `value` in `field`.
template <typename T>
CLI::Option* add_switch(CLI::App& app, const char* name, const char* help, T& field, T value) {
  return app.add_flag_callback(name, [&field, value] { field = value; }, help);
}

void add_checking_options(CLI::App& app, Arguments& arguments) {
  PipelineOptions& pipeline = arguments.pipeline;
  add_text(app, "--entry", "NAME", "Take only this entry point", pipeline.entry_point);
  add_value(app, "--override", "NAME=VALUE", "Give a value to an override, by its name or @id",
            [&](const std::string& text) { set_by_name(pipeline.overrides, parse_override(text)); });
  app.add_option("--max-workgroup-storage", pipeline.max_workgroup_storage,
                 "Limit each entry point's workgroup memory (16384)")
      ->type_name("BYTES")
      ->transform(without_leading_zeros)
      ->take_last();
  add_switch(app, "--webgpu-limits", "Check WebGPU's other default limits too", pipeline.webgpu_limits, true);
  add_value(app, "--disable-feature", "NAME", "Reject a WGSL extension", [&](const std::string& name) {
    if (!is_feature(name)) throw Failure("WGSL has no such extension");
    arguments.module.disabled_features.push_back(name);
  });
  add_value(app, "-W", "error", "-Werror: treat warnings as errors", [&](const std::string& word) {
    if (word != "error") throw Failure("only -Werror is known");
    arguments.warnings_are_errors = true;
  });
}

void add_source_options(CLI::App& app, Arguments& arguments) {
  ModuleOptions& module = arguments.module;
  add_list(app, "--with", "FILE", "Join this file's declarations and directives to the shader", module.with);
  add_switch(app, "--wesl", "Read the shader as WESL, as a name that ends in .wesl does", module.wesl, true);
  add_value(app, "--package", "NAME=PATH", "A WESL package's folder, or a module's file",
            [&](const std::string& text) { set_by_name(module.packages, parse_package(text)); });
  add_switch(app, "--preprocess", "Run the preprocessor", module.preprocess, true);
  add_list(app, "-I", "FOLDER", "Search here too for #include and #import", module.include_folders);
  add_value(app, "-D", "NAME[=VALUE]", "Define a macro, or a WESL feature and constant",
            [&](const std::string& text) { set_by_name(module.defines, parse_define(text)); });
  add_text(app, "--depfile", "FILE", "List the files that were read, for Make and Ninja", arguments.depfile);
}

void add_check_options(CLI::App& app, Arguments& arguments) {
  add_list(app, "PATH", "...", "Files, folders to search for shaders, or - for standard input", arguments.inputs)
      ->required();
  app.allow_extras();  // For `take_further_paths`.
  add_list(app, "--exclude", "GLOB", "Leave out the files and folders whose paths end so", arguments.excluded);
  add_value(app, "--vary", "NAME[=A,B,...]", "Check each value of a define or an override, or else off and on",
            [&](const std::string& text) { set_by_name(arguments.variations, parse_variation(text)); });
  add_switch(app, "--module-only", "Leave out everything about pipelines", arguments.module_only, true);
  add_choice(app, "--format", "How to report (text)", arguments.format,
             {{"text", Format::text}, {"json", Format::json}, {"github", Format::github}, {"sarif", Format::sarif}});
}

/// The paths after the first are no CLI11 list, because that would read the name `[id]` as a list of `id`.
void take_further_paths(const CLI::App& app, std::vector<std::string>& paths) {
  bool options_ended = false;
  for (const std::string& word : app.remaining()) {
    if (!options_ended && word == "--") {
      options_ended = true;
    } else if (!options_ended && word.size() > 1 && word.starts_with('-')) {
      throw CLI::ExtrasError({word});
    } else {
      paths.push_back(word);
    }
  }
}

/// CLI11 would give `--exclude=` the next word.
void refuse_empty_values(std::span<const char* const> words) {
  for (const std::string_view word : words) {
    if (word == "--") return;
    if (word.starts_with("--") && word.find('=') == word.size() - 1) throw Failure(std::string(word) + " has no value");
  }
}

void add_file_options(CLI::App& app, Arguments& arguments) {
  add_text(app, "FILE", "", "The shader, or - for standard input", arguments.inputs.emplace_back())->required();
  add_text(app, "-o", "OUT", "The output file, or - for standard output", arguments.output);
}

/// `reflect` takes these too, so that one list of options serves both verbs.
void add_pipeline_options(CLI::App& app, Arguments& arguments) {
  PipelineOptions& pipeline = arguments.pipeline;
  add_choice(
      app, "--target-env", "The Vulkan version to write for (vulkan1.1)", pipeline.target,
      {{"vulkan1.1", TargetEnv::vulkan1_1}, {"vulkan1.2", TargetEnv::vulkan1_2}, {"vulkan1.3", TargetEnv::vulkan1_3}});
  add_switch(app, "--spec-constants", "Leave overrides open as specialization constants", pipeline.spec_constants,
             true);
  add_value(app, "--remap", "GROUP:BINDING=SET:BINDING", "Move a resource to another descriptor",
            [&](const std::string& text) { pipeline.binding_remaps.push_back(parse_remap(text)); });
  add_switch(app, "--flip-y", "Negate the Y of vertex positions", pipeline.flip_y, true);
  add_switch(app, "--mobile", "Avoid the forms that Android's drivers get wrong", pipeline.mobile, true);
  add_switch(app, "--no-bounds-checks", "Trust indices and texel coordinates", pipeline.bounds_checks, false);
  add_switch(app, "--no-loop-bounding", "Trust loops to end", pipeline.bound_loops, false);
  add_switch(app, "--no-zero-workgroup", "Leave workgroup memory as it is found", pipeline.zero_workgroup_memory,
             false);
  DebugInfo& debug_info = pipeline.debug_info;
  add_switch(app, "-g", "Embed the source, lines and local names", debug_info, DebugInfo::full)
      ->excludes(add_switch(app, "--strip", "Drop all names", debug_info, DebugInfo::none));
}

void add_output_options(CLI::App& app, Arguments& arguments) {
  add_switch(app, "-O", "Run the SPIRV-Tools optimizer", arguments.optimize, true);
  add_switch(app, "--validate", "Run the SPIRV-Tools validator", arguments.validate, true);
  CLI::Option* const assembly = add_switch(app, "-S", "Write SPIR-V assembly", arguments.assembly, true);
  CLI::Option* const header = add_value(app, "--c-header", "NAME", "Write a C header that defines the array NAME",
                                        [&](const std::string& name) {
                                          if (!is_c_identifier(name)) throw Failure("not a C identifier");
                                          arguments.c_array = name;
                                        })
                                  ->excludes(assembly);
  add_switch(app, "--dump-ir", "Write the checked code as text, in place of SPIR-V", arguments.dump_ir, true)
      ->excludes(assembly, header);
}

}  // namespace

std::optional<Arguments> parse_arguments(int argc, const char* const* argv) {
  // Declaring options takes a good part of a short run, so only the chosen verb's are declared.
  const std::string word = argc > 1 ? argv[1] : "";
  Arguments arguments;
  CLI::App app;
  if (word == "check") {
    arguments.verb = Verb::check;
    app.name("wgslc check")->description("Checks WGSL shaders, and writes no SPIR-V.");
    add_check_options(app, arguments);
  } else if (word == "reflect") {
    arguments.verb = Verb::reflect;
    app.name("wgslc reflect")->description("Describes a WGSL shader's entry points and structures as JSON.");
    add_file_options(app, arguments);
    add_pipeline_options(app, arguments);
  } else if (word == "link") {
    arguments.verb = Verb::link;
    app.name("wgslc link")->description("Checks a shader of many files, and writes it as one file of plain WGSL.");
    add_file_options(app, arguments);
  } else {
    app.name("wgslc")->description("Compiles a WGSL shader to SPIR-V for Vulkan.");
    app.footer("See also 'wgslc check --help', 'wgslc reflect --help' and 'wgslc link --help'.");
    add_file_options(app, arguments);
    add_pipeline_options(app, arguments);
    add_output_options(app, arguments);
  }
  add_source_options(app, arguments);
  add_checking_options(app, arguments);
  app.set_version_flag("--version", "wgslc " + std::string(version()), "Print the version and exit");

  const int skipped = arguments.verb == Verb::compile ? 0 : 1;
  try {
    refuse_empty_values({argv, argv + argc});
    app.parse(argc - skipped, argv + skipped);
    if (arguments.verb == Verb::check) take_further_paths(app, arguments.inputs);
    return arguments;
  } catch (const CLI::CallForHelp&) {
    print(app.help());
  } catch (const CLI::CallForVersion& call) {
    print(std::string(call.what()) + "\n");
  } catch (const CLI::ParseError& error) {
    throw Failure(std::string(error.what()) + " (see '" + app.get_name() + " --help')");
  }
  return std::nullopt;
}

}  // namespace wgslc::command
