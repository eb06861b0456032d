#include "lang/habits.hpp"

#include <span>

#include "lang/vocabulary.hpp"

namespace wgslc {
namespace {

struct Replacement {
  std::string_view name;
  std::string_view today;
};

constexpr std::string_view kAlias = "alias Name = Type;";
constexpr std::string_view kFunction = "fn name() { ... }";
constexpr std::string_view kInput = "fn main(@location(0) name: Type)";
constexpr std::string_view kOutput = "fn main() -> @location(0) Type";
constexpr std::string_view kUniform = "@group(0) @binding(0) var<uniform> name: Type;";
constexpr std::string_view kStorage = "@group(0) @binding(0) var<storage, read_write> name: Type;";
constexpr std::string_view kWorkgroup = "var<workgroup> name: Type;";

// clang-format off
constexpr Replacement kTypes[] = {
    {"float", "f32"}, {"half", "f16"}, {"double", "f32"}, {"f64", "f32"}, {"int", "i32"}, {"uint", "u32"},
    {"usize", "u32"}, {"mat2", "mat2x2f"}, {"mat3", "mat3x3f"}, {"mat4", "mat4x4f"},
    {"sampler2D", "texture_2d<f32>"}, {"Texture2D", "texture_2d<f32>"}, {"sampler3D", "texture_3d<f32>"},
    {"Texture3D", "texture_3d<f32>"}, {"samplerCube", "texture_cube<f32>"}, {"TextureCube", "texture_cube<f32>"},
    {"image2D", "texture_storage_2d<rgba8unorm, write>"}, {"RWTexture2D", "texture_storage_2d<rgba8unorm, write>"},
    {"SamplerState", "sampler"}, {"SamplerComparisonState", "sampler_comparison"},
};

// The stems of names such as `float3`, `ivec2` and `half4x4`, with the endings of WGSL's.
constexpr Replacement kVectorStems[] = {
    {"float", "f"}, {"half", "h"}, {"int", "i"}, {"uint", "u"}, {"bool", "<bool>"},
    {"ivec", "i"}, {"uvec", "u"}, {"bvec", "<bool>"},
};

constexpr Replacement kFunctions[] = {
    {"lerp", "mix"}, {"frac", "fract"}, {"rsqrt", "inverseSqrt"}, {"inversesqrt", "inverseSqrt"}, {"rcp", "1 / x"},
    {"mul", "a * b"}, {"fmod", "a % b"}, {"mod", "a - b * floor(a / b)"}, {"mad", "fma"}, {"ignore", "_ = value;"},
    {"lessThan", "a < b"}, {"lessThanEqual", "a <= b"}, {"greaterThan", "a > b"}, {"greaterThanEqual", "a >= b"},
    {"equal", "a == b"}, {"notEqual", "a != b"}, {"not", "!a"},
    {"bitCount", "countOneBits"}, {"countbits", "countOneBits"}, {"findMSB", "firstLeadingBit"},
    {"findLSB", "firstTrailingBit"}, {"bitfieldExtract", "extractBits"}, {"bitfieldInsert", "insertBits"},
    {"ddx", "dpdx"}, {"ddy", "dpdy"}, {"dFdx", "dpdx"}, {"dFdy", "dpdy"},
    {"texture", "textureSample"}, {"texture2D", "textureSample"}, {"tex2D", "textureSample"},
    {"textureLod", "textureSampleLevel"}, {"textureGrad", "textureSampleGrad"}, {"texelFetch", "textureLoad"},
    {"textureSize", "textureDimensions"}, {"imageSize", "textureDimensions"}, {"imageLoad", "textureLoad"},
    {"imageStore", "textureStore"}, {"barrier", "workgroupBarrier"},
    {"GroupMemoryBarrierWithGroupSync", "workgroupBarrier"}, {"InterlockedAdd", "atomicAdd"},
    {"asuint", "bitcast<u32>"}, {"asint", "bitcast<i32>"}, {"asfloat", "bitcast<f32>"},
    {"floatBitsToUint", "bitcast<u32>"}, {"floatBitsToInt", "bitcast<i32>"},
    {"uintBitsToFloat", "bitcast<f32>"}, {"intBitsToFloat", "bitcast<f32>"},
};

constexpr Replacement kValues[] = {
    {"gl_Position", "@builtin(position)"}, {"gl_FragCoord", "@builtin(position)"}, {"gl_FragColor", kOutput},
    {"gl_FragDepth", "@builtin(frag_depth)"}, {"gl_FrontFacing", "@builtin(front_facing)"},
    {"gl_VertexID", "@builtin(vertex_index)"}, {"gl_VertexIndex", "@builtin(vertex_index)"},
    {"gl_InstanceID", "@builtin(instance_index)"}, {"gl_InstanceIndex", "@builtin(instance_index)"},
    {"gl_GlobalInvocationID", "@builtin(global_invocation_id)"}, {"gl_WorkGroupID", "@builtin(workgroup_id)"},
    {"gl_LocalInvocationID", "@builtin(local_invocation_id)"},
    {"gl_LocalInvocationIndex", "@builtin(local_invocation_index)"},
    {"push_constant", "immediate"}, {"void", kFunction},
};

constexpr Replacement kAttributeNames[] = {
    {"stage", "@vertex', '@fragment' or '@compute"}, {"numthreads", "@workgroup_size"}, {"set", "@group"},
    {"stride", "@size' on the element's last member, or '@align"},
};

constexpr Replacement kDeclarations[] = {
    {"void", kFunction}, {"function", kFunction}, {"func", kFunction},
    {"type", kAlias}, {"typedef", kAlias}, {"using", kAlias}, {"class", "struct"}, {"enum", "const name = 0;"},
    {"static_assert", "const_assert"}, {"static", "const' or 'var<private>"},
    {"shared", kWorkgroup}, {"groupshared", kWorkgroup},
    {"uniform", kUniform}, {"cbuffer", kUniform}, {"ConstantBuffer", kUniform},
    {"buffer", kStorage}, {"StructuredBuffer", kStorage}, {"RWStructuredBuffer", kStorage},
    {"layout", "@group(0) @binding(0)' on a variable, or '@location(0)' on a parameter of 'fn main"},
    {"in", kInput}, {"attribute", kInput}, {"varying", kInput}, {"out", kOutput},
};

constexpr Replacement kStatements[] = {
    {"do", "loop { ... continuing { break if !condition; } }"}, {"fallthrough", "case 1, 2: { ... }"},
    {"elseif", "else if"}, {"elif", "else if"}, {"match", "switch"}, {"auto", "let' or 'var"}, {"mut", "var"},
    {"static_assert", "const_assert"}, {"and", "&&"}, {"or", "||"}, {"as", "f32(value)"},
};
// clang-format on

constexpr std::span<const Replacement> kTables[] = {kTypes,          kFunctions,    kValues,
                                                    kAttributeNames, kDeclarations, kStatements};

std::string todays_vector_or_matrix(std::string_view word) {
  const auto is_size = [](char c) { return c >= '2' && c <= '4'; };
  for (const auto& [stem, ending] : kVectorStems) {
    if (!word.starts_with(stem)) continue;
    const std::string_view size = word.substr(stem.size());
    if (size.size() == 1 && is_size(size[0])) return format("vec{}{}", size, ending);
    if (size.size() == 3 && is_size(size[0]) && size[1] == 'x' && is_size(size[2])) {
      return format("mat{}{}", size, ending);
    }
  }
  return "";
}

}  // namespace

std::string todays_form(Habit use, std::string_view word) {
  const std::span<const Replacement> table = kTables[index_of(use)];
  if (const auto row = find_name<size_t>(table, word)) return std::string(table[*row].today);
  return use == Habit::type ? todays_vector_or_matrix(word) : "";
}

std::string habit_advice(Habit use, std::string_view word) {
  const std::string today = todays_form(use, word);
  return today.empty() ? "" : format("; in WGSL, write '{}'", today);
}

std::string comparison_advice(std::string_view name) {
  return format("; from '{} <' to the next '>' reads as a template list, so put parentheses around that comparison",
                name);
}

}  // namespace wgslc
