// Compiles WGSL for a test, and validates every module that comes out. A failure throws, which fails the test.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wgslc/wgslc.hpp"

namespace wgslc::test {

using Words = std::vector<uint32_t>;

inline constexpr std::array kTargets{TargetEnv::vulkan1_1, TargetEnv::vulkan1_2, TargetEnv::vulkan1_3};

/// A valid SPIR-V module, and what a pipeline needs to know about it.
struct Shader {
  Words spirv;
  Reflection reflection;
};

Shader compile(const Module& module, const PipelineOptions& options = {});
Shader compile(std::string_view source, const PipelineOptions& options = {});
Shader compile_native(std::string_view source, const PipelineOptions& options = {});

/// The messages with which a module that passes `check` is refused a pipeline.
std::string pipeline_errors(std::string_view source, const PipelineOptions& options = {});

/// Throws unless the SPIRV-Tools validator accepts the module.
void validate(std::span<const uint32_t> spirv, TargetEnv target);

/// What `-O` makes of a module. Throws if it leaves the module as it is.
Words optimize(std::span<const uint32_t> spirv);

/// Assembly with readable ids, one unindented instruction to a line.
std::string disassemble(std::span<const uint32_t> spirv);

/// A line for each diagnostic and note, as `line:column: message`.
std::string describe(const Report& report);

/// As the command line spells it.
std::string target_name(TargetEnv target);

size_t occurrences(std::string_view text, std::string_view part);
std::string read_file(const std::string& path);

}  // namespace wgslc::test
