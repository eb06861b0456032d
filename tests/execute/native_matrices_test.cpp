// Subgroup matrices, at the sizes of lavapipe or else at those of NVIDIA's GPUs.
#include <algorithm>
#include <functional>

#include "execute/native.hpp"
#include "execute/workloads.hpp"

namespace wgslc::test {
namespace {

uint32_t lanes() { return device_info().min_subgroup_size; }
uint32_t side() { return lanes() == 8 ? 8 : 16; }
uint32_t area() { return side() * side(); }

// SPIRV-Tools learned of them in 2023.
bool validator_knows_matrices() try {
  compile_native(
      "enable chromium_experimental_subgroup_matrix; @compute @workgroup_size(32) fn main() { var m: "
      "subgroup_matrix_left<f32, 8, 8>; }");
  return true;
} catch (const std::runtime_error&) {
  return false;
}

class NativeMatrices : public testing::Test {
  void SetUp() override { SKIP_UNLESS(device_has("cooperativeMatrix") && validator_knows_matrices()); }
};

// One subgroup runs `body`.
std::string kernel(const std::string& declarations, const std::string& body) {
  return "enable f16, subgroup_size_control, chromium_experimental_subgroup_matrix; const n = " +
         std::to_string(side()) + "u; const lanes = " + std::to_string(lanes()) + R"(u;
    alias Left = subgroup_matrix_left<f16, n, n>;
    alias Right = subgroup_matrix_right<f16, n, n>;
    alias Sum = subgroup_matrix_result<f32, n, n>;
    @group(0) @binding(0) var<storage> input: array<f32>;
    @group(0) @binding(1) var<storage, read_write> output: array<f32>;
    @group(0) @binding(2) var<uniform> zero: u32;)" +
         declarations + R"(
    @compute @workgroup_size(lanes) @subgroup_size(lanes) fn main(@builtin(local_invocation_index) lane: u32) {)" +
         body + "}";
}

// The input counts up from 0, and the output starts as -1. Each holds two matrices, and the second must stay as it is.
void expect_output(const std::string& declarations, const std::string& body,
                   const std::function<uint32_t(uint32_t row, uint32_t column)>& expected) {
  SCOPED_TRACE(body);
  std::vector<Word> all(size_t{2} * area(), -1.0);
  const Resources resources{.buffers = {{"input", float_sequence(2 * area())},
                                        {"output", words(all)},
                                        {"zero", {0}},
                                        {"raw", float_sequence(2 * area())}}};
  for (uint32_t i = 0; i < area(); ++i)
    all[i] = static_cast<float>(static_cast<int32_t>(expected(i / side(), i % side())));
  for (const TargetEnv target : kTargets) {
    const Shader shader = compile_native(kernel(declarations, body), {.target = target});
    EXPECT_EQ(run({Dispatch{.shader = shader}}, resources).buffers.at("output"), words(all)) << target_name(target);
  }
}

std::string stored(const std::string& matrix) {
  return "subgroupMatrixStore<row_major>(&output, 0, " + matrix + ", n);";
}

TEST_F(NativeMatrices, LoadAndStoreInBothForms) {
  const auto transposed = [](uint32_t row, uint32_t column) { return (column * side()) + row; };
  expect_output("", stored("subgroupMatrixLoad<Sum, col_major>(&input, 0, n)"), transposed);
  expect_output("", stored("subgroupMatrixLoad<Sum>(&input, 0, true, n)"), transposed);
  expect_output("", "subgroupMatrixStore(&output, 0, subgroupMatrixLoad<Sum>(&input, 0, false, n), true, n);",
                transposed);
  expect_output("", stored("subgroupMatrixLoad<Sum, row_major>(&input, i32(n + zero), 2 * n)"),
                [](uint32_t row, uint32_t column) { return (((2 * row) + 1) * side()) + column; });
}

TEST_F(NativeMatrices, LoadFromABufferView) {
  expect_output("@group(0) @binding(3) var<storage> raw: buffer;",
                stored("subgroupMatrixLoad<Sum, row_major>(bufferView<array<vec2f>>(&raw, 16), 2, n / 2)"),
                [](uint32_t row, uint32_t column) { return 8 + (row * side()) + column; });
}

TEST_F(NativeMatrices, FillAndScalarArithmetic) {
  expect_output("", stored("Sum()"), [](uint32_t, uint32_t) { return 0; });
  expect_output("fn triple(m: Sum) -> Sum { return subgroupMatrixScalarMultiply(m, 3); }",
                stored("subgroupMatrixScalarSubtract(triple(subgroupMatrixScalarAdd(Sum(f32(zero + 2)), 5)), 1)"),
                [](uint32_t, uint32_t) { return 20; });
}

TEST_F(NativeMatrices, MultiplyFromWorkgroupMemory) {
  const auto product = [](uint32_t row, uint32_t column) {
    uint32_t sum = 0;
    for (uint32_t k = 0; k < side(); ++k) sum += ((row * side() + k) % 7) * ((k * side() + column) % 7);
    return sum;
  };
  const std::string declarations = "var<workgroup> tile: array<f16, n * n>;";
  const std::string factors = R"(
    for (var i = lane; i < n * n; i += lanes) { tile[i] = f16(i % 7); }
    workgroupBarrier();
    let left = subgroupMatrixLoad<Left, row_major>(&tile, 0, n);
    let right = subgroupMatrixLoad<Right, row_major>(&tile, 0, n);)";
  expect_output(declarations, factors + stored("subgroupMatrixMultiply<f32>(left, right)"), product);
  expect_output(declarations, factors + stored("subgroupMatrixMultiply<Sum>(left, right)"), product);
  expect_output(declarations, factors + stored("subgroupMatrixMultiplyAccumulate(left, right, Sum(100))"),
                [&](uint32_t row, uint32_t column) { return 100 + product(row, column); });
}

TEST_F(NativeMatrices, MultiplyBytesWithTheirSigns) {
  const std::string inner = lanes() == 8 ? "8" : "32";
  expect_output(
      "var<workgroup> bytes: array<i32, 256>; var<workgroup> sums: array<i32, n * n>; const k = " + inner + ";", R"(
    for (var i = lane; i < 256; i += lanes) { bytes[i] = bitcast<i32>(0xfefefefeu); }
    workgroupBarrier();
    let left = subgroupMatrixLoad<subgroup_matrix_left<i8, k, n>>(&bytes, 0, false, k);
    subgroupMatrixStore<row_major>(&sums, 0, subgroupMatrixMultiply<i32>(left, subgroup_matrix_right<i8, n, k>(1000)), n);
    workgroupBarrier();
    for (var i = lane; i < n * n; i += lanes) { output[i] = f32(sums[i] / k); })",
      [](uint32_t, uint32_t) { return -2 * 127; });
}

TEST_F(NativeMatrices, NothingLeavesItsArray) {
  const auto zeros = [](uint32_t, uint32_t) { return 0; };
  expect_output("", stored("subgroupMatrixLoad<Sum, row_major>(&input, n * n + zero, n)"),
                [](uint32_t row, uint32_t column) { return area() + (row * side()) + column; });
  for (const std::string place :
       {"n * n + 4 + zero, n", "0xfffffff0 + zero, n", "0, 4 * n + zero", "0, 0x80000000 + zero"}) {
    expect_output("", stored("subgroupMatrixLoad<Sum, row_major>(&input, " + place + ")"), zeros);
  }
  expect_output("", "subgroupMatrixStore<row_major>(&output, n * n + 4 + zero, Sum(5), n);",
                [](uint32_t, uint32_t) { return -1; });
  expect_output("var<workgroup> tile: array<f32, n * n>;",
                "subgroupMatrixStore<row_major>(&tile, 4 + zero, Sum(5), n); workgroupBarrier();" +
                    stored("subgroupMatrixLoad<Sum, row_major>(&tile, 0, n)"),
                zeros);
}

TEST_F(NativeMatrices, BringTheVulkanMemoryModel) {
  const std::string source =
      kernel("@group(0) @binding(3) var<storage, read_write> count: atomic<u32>;", stored("Sum(3)") + R"(
    storageBarrier();
    let seen = output[lanes - 1 - lane];
    atomicAdd(&count, u32(seen));)");
  const Shader shader = compile_native(source);
  const std::string text = disassemble(shader.spirv);
  EXPECT_EQ(occurrences(text, "OpMemoryModel Logical Vulkan"), 1U);
  EXPECT_EQ(occurrences(text, "Coherent"), 0U);
  EXPECT_EQ(occurrences(text, "NonPrivatePointer"), 2U);
  const Resources after = run({Dispatch{.shader = shader}}, {.buffers = {{"output", Words(area())}, {"count", {0}}}});
  EXPECT_EQ(after.buffers.at("count"), Words({3 * lanes()}));
}

// Pairs of f16, from floats that are small whole numbers.
Words as_halves(const Words& floats) {
  constexpr uint32_t kDroppedBits = 23 - 10;
  constexpr uint32_t kBiases = (127U - 15) << 10U;
  Words pairs(floats.size() / 2);
  for (size_t i = 0; i < floats.size(); ++i) {
    if (floats[i] != 0) pairs[i / 2] |= ((floats[i] >> kDroppedBits) - kBiases) << (16 * (i % 2));
  }
  return pairs;
}

TEST_F(NativeMatrices, Example) {
  const uint32_t block = 8 * side();
  Workload workload = matmul_workload(2 * block, 5 * side(), 3 * block, block);
  workload.example = "subgroup_matmul";
  for (const char* name : {"a", "b"}) workload.resources.buffers[name] = as_halves(workload.resources.buffers[name]);
  std::string source = workload.source();
  const auto set = [&](const std::string& start, uint32_t value) {
    source.replace(source.find(start) + start.size(), 2, std::to_string(value));
  };
  set("const side = ", side());
  set("const lanes = ", lanes());
  for (const TargetEnv target : kTargets) {
    const Dispatch dispatch{.shader = compile_native(source, {.target = target}), .workgroups = workload.workgroups};
    EXPECT_EQ(run({dispatch}, workload.resources).buffers.at("output"), workload.expected) << target_name(target);
  }
}

}  // namespace
}  // namespace wgslc::test
