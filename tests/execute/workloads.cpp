// Inputs for the shaders in examples/, with the results that the CPU computes from them.
#include "execute/workloads.hpp"

#include <algorithm>
#include <bit>
#include <random>
#include <utility>
#include <vector>

namespace wgslc::test {
namespace {

uint32_t blocks(uint32_t count, uint32_t size) { return (count + size - 1) / size; }

/// The same numbers for the same arguments.
Words random_numbers(uint32_t count, uint32_t limit) {
  std::mt19937 random(count ^ limit);
  Words numbers(count);
  for (uint32_t& number : numbers) number = static_cast<uint32_t>(random() % limit);
  return numbers;
}

Words as_floats(Words numbers, float scale = 1) {
  for (uint32_t& number : numbers) number = std::bit_cast<uint32_t>(static_cast<float>(number) * scale);
  return numbers;
}

/// For an example whose workgroups each take `block` numbers from `input`.
Workload linear_workload(std::string example, uint32_t block, Words input, Words expected) {
  Workload workload{.example = std::move(example),
                    .workgroups = {blocks(static_cast<uint32_t>(input.size()), block), 1, 1},
                    .expected = std::move(expected)};
  workload.resources.buffers["input"] = std::move(input);
  workload.resources.buffers["output"].resize(workload.expected.size());
  return workload;
}

}  // namespace

std::string Workload::source() const { return read_file(WGSLC_EXAMPLES_DIR "/" + example + ".wgsl"); }

Workload reduce_workload(uint32_t count) {
  constexpr uint32_t kBlock = 256;
  const Words input = random_numbers(count, 1'000'000);
  Words sums(blocks(count, kBlock));
  for (uint32_t i = 0; i < count; ++i) sums[i / kBlock] += input[i];
  return linear_workload("reduce", kBlock, input, sums);
}

Workload three_tap_workload(uint32_t count) {
  const Words input = random_numbers(count, 1000);
  Words sums(count);
  for (uint32_t i = 0; i < count; ++i) {
    sums[i] = input[std::max(i, 1U) - 1] + 2 * input[i] + input[std::min(i + 1, count - 1)];
  }
  return linear_workload("three_tap", 128, as_floats(input), as_floats(sums, 0.25F));
}

Workload rank_workload(uint32_t count) {
  const Words keys = random_numbers(count, (count / 2) + 1);  // So that there are ties.
  std::vector<std::pair<uint32_t, uint32_t>> sorted(count);
  for (uint32_t i = 0; i < count; ++i) sorted[i] = {keys[i], i};
  std::ranges::sort(sorted);
  Words ranks(count);
  for (uint32_t i = 0; i < count; ++i) ranks[sorted[i].second] = i;
  return linear_workload("rank", 128, keys, ranks);
}

Workload matmul_workload(uint32_t rows, uint32_t inner, uint32_t columns, uint32_t tile) {
  const Words a = random_numbers(rows * inner, 16);
  const Words b = random_numbers(inner * columns, 17);
  Words product(size_t{rows} * columns);
  for (size_t row = 0; row < rows; ++row) {
    for (size_t i = 0; i < inner; ++i) {
      for (size_t column = 0; column < columns; ++column) {
        product[(row * columns) + column] += a[(row * inner) + i] * b[(i * columns) + column];
      }
    }
  }
  return {.example = "matmul",
          .workgroups = {blocks(columns, tile), blocks(rows, tile), 1},
          .resources = {.buffers = {{"shape", {rows, inner, columns}},
                                    {"a", as_floats(a)},
                                    {"b", as_floats(b)},
                                    {"output", Words(product.size())}}},
          .expected = as_floats(product)};
}

Workload scan_workload(uint32_t count) {
  constexpr uint32_t kBlock = 2048;
  const Words input = random_numbers(count, 1'000'000);
  Words sums = input;
  for (uint32_t i = 0; i < count; ++i) {
    if (i % kBlock != 0) sums[i] += sums[i - 1];
  }
  return linear_workload("scan", kBlock, input, sums);
}

Workload histogram_workload(uint32_t count) {
  const Words input = random_numbers(count, 1'000'000);
  Words counts(2048);
  for (const uint32_t number : input) ++counts[number % counts.size()];
  return linear_workload("histogram", 8192, input, counts);
}

}  // namespace wgslc::test
