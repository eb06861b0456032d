#include "lang/habits.hpp"

#include <optional>

#include "lang/vocabulary.hpp"

namespace wgslc {
namespace {

struct Habit {
  std::string_view name;
  std::string_view today;
};

// clang-format off
constexpr Habit kHabits[] = {
    {"float", "f32"}, {"half", "f16"}, {"double", "f32"}, {"int", "i32"}, {"uint", "u32"},
    {"mat2", "mat2x2f"}, {"mat3", "mat3x3f"}, {"mat4", "mat4x4f"},
    {"sampler2D", "texture_2d<f32>"}, {"Texture2D", "texture_2d<f32>"}, {"SamplerState", "sampler"},
    {"void", "fn name() { ... }"}, {"function", "fn name() { ... }"},
    {"type", "alias Name = Type;"}, {"typedef", "alias Name = Type;"}, {"using", "alias Name = Type;"},
    {"static_assert", "const_assert"}, {"elseif", "else if"}, {"elif", "else if"},
    {"do", "loop { ... continuing { break if !condition; } }"}, {"fallthrough", "case 1, 2: { ... }"},
    {"shared", "var<workgroup> name: Type;"}, {"groupshared", "var<workgroup> name: Type;"},
    {"static", "var<private> name: Type;"}, {"push_constant", "immediate"},
    {"layout", "@group(0) @binding(0) var<uniform> name: Type;"},
    {"uniform", "@group(0) @binding(0) var<uniform> name: Type;"},
    {"cbuffer", "@group(0) @binding(0) var<uniform> name: Type;"},
    {"stage", "@vertex, @fragment or @compute"}, {"numthreads", "@workgroup_size"},
    {"lerp", "mix"}, {"frac", "fract"}, {"rsqrt", "inverseSqrt"}, {"inversesqrt", "inverseSqrt"},
    {"mul", "a * b"}, {"fmod", "a % b"}, {"mod", "a - b * floor(a / b)"}, {"mad", "fma"},
    {"ddx", "dpdx"}, {"ddy", "dpdy"}, {"dFdx", "dpdx"}, {"dFdy", "dpdy"},
    {"texture", "textureSample"}, {"texture2D", "textureSample"}, {"textureLod", "textureSampleLevel"},
    {"texelFetch", "textureLoad"}, {"textureSize", "textureDimensions"}, {"imageStore", "textureStore"},
    {"barrier", "workgroupBarrier"}, {"GroupMemoryBarrierWithGroupSync", "workgroupBarrier"},
    {"asuint", "bitcast<u32>"}, {"asfloat", "bitcast<f32>"},
    {"floatBitsToUint", "bitcast<u32>"}, {"uintBitsToFloat", "bitcast<f32>"},
    {"gl_Position", "@builtin(position)"}, {"gl_FragCoord", "@builtin(position)"},
    {"gl_VertexIndex", "@builtin(vertex_index)"}, {"gl_GlobalInvocationID", "@builtin(global_invocation_id)"},
    {"gl_LocalInvocationID", "@builtin(local_invocation_id)"},
};

// The stems of names such as `float3`, `ivec2` and `half4x4`, with the endings of WGSL's.
constexpr Habit kVectorStems[] = {
    {"float", "f"}, {"half", "h"}, {"int", "i"}, {"uint", "u"}, {"bool", "<bool>"},
    {"ivec", "i"}, {"uvec", "u"}, {"bvec", "<bool>"},
};
// clang-format on

std::string todays_form(std::string_view word) {
  if (const auto habit = find_name<size_t>(kHabits, word)) return std::string(kHabits[*habit].today);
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

std::string habit_advice(std::string_view word) {
  const std::string today = todays_form(word);
  return today.empty() ? "" : format("; in WGSL, write '{}'", today);
}

}  // namespace wgslc
