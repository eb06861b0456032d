// Compiles WGSL for a test, and validates every module that comes out.
#include "support/compile.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>
#include <optional>
#include <stdexcept>
#include <utility>

#include <spirv-tools/libspirv.hpp>

#include "wgslc/optimizer.hpp"
#include "wgslc/spirv_tools.hpp"

namespace wgslc::test {
namespace {

void require_ok(const Report& report) {
  if (!report.ok()) throw std::runtime_error("the shader was refused:\n" + describe(report));
}

std::string line_for(const SourceRange& range, const std::string& message) {
  return std::to_string(range.begin.line) + ":" + std::to_string(range.begin.column) + ": " + message + "\n";
}

}  // namespace

Shader compile(const Module& module, const PipelineOptions& options) {
  Compiled compiled = module.compile(options);
  require_ok(compiled);
  validate(compiled.spirv, options.target);
  Reflected reflected = module.reflect(options);
  require_ok(reflected);
  return {.spirv = std::move(compiled.spirv), .reflection = std::move(reflected.reflection)};
}

Shader compile(std::string_view source, const PipelineOptions& options) {
  return compile(Module::check(source), options);
}

Shader compile_native(std::string_view source, const PipelineOptions& options) {
  return compile(Module::check(source, {.native = true}), options);
}

std::string pipeline_errors(std::string_view source, const PipelineOptions& options) {
  const Module module = Module::check(source);
  require_ok(module.report());
  const Compiled compiled = module.compile(options);
  if (compiled.ok()) throw std::runtime_error("the pipeline was accepted");
  return describe(compiled);
}

void validate(std::span<const uint32_t> spirv, TargetEnv target) {
  if (const std::optional<std::string> error = command::validation_error(spirv, target)) {
    throw std::runtime_error("invalid SPIR-V for " + target_name(target) + ": " + *error);
  }
}

Words optimize(std::span<const uint32_t> spirv) {
  const std::map<uint32_t, TargetEnv> by_version{{0x10000, TargetEnv::vulkan1_0},
                                                 {0x10300, TargetEnv::vulkan1_1},
                                                 {0x10500, TargetEnv::vulkan1_2},
                                                 {0x10600, TargetEnv::vulkan1_3}};
  command::Optimized optimized = command::optimize(spirv, by_version.at(spirv[1]));
  if (!optimized.obstacle.empty()) throw std::runtime_error("the module is not optimized: " + optimized.obstacle);
  return std::move(optimized.words);
}

std::string disassemble(std::span<const uint32_t> spirv) {
  std::string text;
  if (!spvtools::SpirvTools(SPV_ENV_VULKAN_1_3).Disassemble(spirv.data(), spirv.size(), &text)) {
    throw std::runtime_error("the words are not SPIR-V");
  }
  return text;
}

std::string describe(const Report& report) {
  std::string text;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    text += line_for(diagnostic.range, diagnostic.message);
    for (const Note& note : diagnostic.notes) text += line_for(note.range, note.message);
  }
  return text;
}

std::string target_name(TargetEnv target) { return "vulkan1." + std::to_string(minor_version(target)); }

size_t occurrences(std::string_view text, std::string_view part) {
  size_t count = 0;
  for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + part.size())) ++count;
  return count;
}

std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace wgslc::test
