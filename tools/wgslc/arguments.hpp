// The command line, parsed.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wgslc/project.hpp"

namespace wgslc::command {

enum class Verb : uint8_t { compile, check, reflect, link };
enum class Format : uint8_t { text, json, github, sarif };
enum class ReflectionFormat : uint8_t { json, c, rust };

struct Arguments {
  Verb verb = Verb::compile;
  std::vector<std::string> inputs;  ///< Exactly one, except for compiling and `check`.
  std::string output;               ///< Empty for the default.
  std::string depfile;
  ModuleOptions module;
  PipelineOptions pipeline;
  bool warnings_are_errors = false;

  bool assembly = false;
  bool dump_ir = false;
  bool validate = false;
  bool optimize = false;
  std::string c_array;  ///< The array's name, if the output is a C header.
  bool split = false;

  std::string reflection_output;  ///< Of `--reflect`.
  ReflectionFormat reflection_format = ReflectionFormat::json;
  std::string prefix;

  std::vector<std::string> excluded;  ///< Globs.
  std::vector<Variation> variations;
  bool module_only = false;
  Format format = Format::text;
};

/// Gives nothing once it has answered `--help` or `--version`. Throws a Failure on bad usage.
std::optional<Arguments> parse_arguments(int argc, const char* const* argv);

}  // namespace wgslc::command
