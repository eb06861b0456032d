// Runs a piece of WGSL in one invocation, at every target, and compares the values that it reports.
#include "execute/snippet.hpp"

#include <bit>
#include <numeric>

#include <gtest/gtest.h>

namespace wgslc::test {
namespace {

constexpr size_t kMaxPuts = 1024;

// It follows the test's source, which keeps its line numbers and may start with directives.
constexpr const char* kPrelude = R"(
  struct Puts { count: u32, values: array<u32> }
  @group(1) @binding(0) var<storage, read_write> puts: Puts;
  @group(1) @binding(1) var<uniform> hidden_zero: u32;
  var<private> pixel: vec2f;
  var<private> put_count: u32;

  fn put_u(value: u32) {
    if pixel.x + pixel.y == 0 {
      puts.values[put_count] = value;
      put_count++;
      puts.count = put_count;
    }
  }
  fn put_i(value: i32) { put_u(bitcast<u32>(value)); }
  fn put_f(value: f32) { put_u(bitcast<u32>(value)); }
  fn hide_u(value: u32) -> u32 { return value ^ hidden_zero; }
  fn hide_i(value: i32) -> i32 { return bitcast<i32>(hide_u(bitcast<u32>(value))); }
  fn hide_f(value: f32) -> f32 { return bitcast<f32>(hide_u(bitcast<u32>(value))); }
)";
constexpr const char* kComputeMain = "@compute @workgroup_size(1) fn main() { test(); }";
constexpr const char* kFragmentMain = R"(
  @fragment fn main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    pixel = floor(position.xy);
    test();
    return vec4f();
  })";

void expect_word(uint32_t actual, Word expected, float tolerance, const std::string& label) {
  if (expected.is_float) {
    EXPECT_NEAR(std::bit_cast<float>(actual), std::bit_cast<float>(expected.bits), tolerance) << label;
  } else {
    EXPECT_EQ(actual, expected.bits) << label;
  }
}

Resources run_snippet(const std::string& source, const Given& given, TargetEnv target) {
  PipelineOptions options = given.options;
  options.target = target;
  options.mobile = options.mobile || target == TargetEnv::vulkan1_2;  // So every snippet tests those forms too.
  if (target == TargetEnv::vulkan1_3) options.debug_info = DebugInfo::source;
  Resources resources = given.resources;
  resources.buffers["puts"].resize(1 + kMaxPuts);
  resources.buffers["hidden_zero"] = {0};
  std::vector<Pass> passes = given.before;
  const std::string whole = source + kPrelude + (given.in_fragment ? kFragmentMain : kComputeMain);
  const Shader shader = compile(Module::check(whole, {.native = given.native}), options);
  if (given.in_fragment) {
    resources.textures["quad"] = {.width = 2, .height = 2};
    passes.emplace_back(Draw{.shader = shader, .colors = {"quad"}, .immediates = given.immediates});
  } else {
    passes.emplace_back(
        Dispatch{.shader = shader, .immediates = given.immediates, .specialization = given.specialization});
  }
  return run(passes, resources);
}

void expect_labelled(const std::string& source, const std::vector<Word>& expected,
                     const std::vector<std::string>& labels, const Given& given) {
  for (const TargetEnv target : kTargets) {
    SCOPED_TRACE(target_name(target));
    const Resources after = run_snippet(source, given, target);
    const Words& puts = after.buffers.at("puts");
    ASSERT_EQ(puts[0], expected.size()) << "the number of values";
    for (size_t i = 0; i < expected.size(); ++i) expect_word(puts.at(i + 1), expected[i], given.tolerance, labels[i]);
    for (const auto& [name, contents] : given.buffers_after) EXPECT_EQ(after.buffers.at(name), contents) << name;
    if (testing::Test::HasFailure()) return;  // The other targets would most likely repeat it.
  }
}

}  // namespace

Shader compile_snippet(const std::string& source, const PipelineOptions& options) {
  return compile(source + kPrelude + kComputeMain, options);
}

void expect_puts(const std::string& source, const std::vector<Word>& expected, const Given& given) {
  std::vector<std::string> labels(expected.size());
  for (size_t i = 0; i < labels.size(); ++i) labels[i] = "value " + std::to_string(i);
  expect_labelled(source, expected, labels, given);
}

void expect_values(const std::string& declarations, const std::vector<Value>& values, const Given& given) {
  std::string source = declarations + "\nfn test() {\n";
  std::vector<Word> expected;
  std::vector<std::string> labels;
  for (const Value& value : values) {
    source += "{ let value = " + value.expression + ";";
    for (size_t i = 0; i < value.expected.size(); ++i) {
      const std::string component = value.expected.size() == 1 ? "" : "[" + std::to_string(i) + "]";
      source += " put_u(bitcast<u32>(value" + component + "));";
      expected.push_back(value.expected[i]);
      labels.push_back(value.expression + component);
    }
    source += " }\n";
  }
  expect_labelled(source + "}", expected, labels, given);
}

void expect_words(const Words& actual, const std::vector<Word>& expected, float tolerance) {
  ASSERT_EQ(actual.size(), expected.size());
  for (size_t i = 0; i < expected.size(); ++i) {
    expect_word(actual[i], expected[i], tolerance, "word " + std::to_string(i));
  }
}

Words float_sequence(uint32_t count, float first) {
  Words result(count);
  for (uint32_t i = 0; i < count; ++i) result[i] = Word(first + static_cast<float>(i)).bits;
  return result;
}

Words sequence(uint32_t count, uint32_t first) {
  Words result(count);
  std::iota(result.begin(), result.end(), first);
  return result;
}

}  // namespace wgslc::test
