// Puts generated functions into a program, and interprets it.
//
// Four invocations each run a function on their own memory and then, between barriers, read their neighbours'.
#include "generated/program.hpp"

#include <algorithm>
#include <optional>

#include "generated/functions.hpp"

namespace wgslc::test {
namespace {

constexpr uint32_t kInvocations = 4;
/// lavapipe ends a shader's loops after 65,535 passes in all, and counts those of invocations that run together.
constexpr uint32_t kMaxLoopPasses = 4000;

// An invocation's share of the module's variables.
constexpr uint32_t kCells = kFirstFreeAddress;
constexpr uint32_t kTotal = kCells + 8;
constexpr uint32_t kTile = kTotal + 1;
constexpr uint32_t kGrid = kTile + 8;
constexpr uint32_t kEnd = kGrid + 16;

std::vector<Place> globals() {
  return {{{"rows[lane].cells", literal(kCells).evaluate}, PlaceShape::array, "storage"},
          {{"rows[lane].total", literal(kTotal).evaluate}, PlaceShape::scalar, "storage"},
          {{"tiles[lane]", literal(kTile).evaluate}, PlaceShape::array, "workgroup"},
          {{"grid", literal(kGrid).evaluate}, PlaceShape::grid, "private"}};
}

constexpr const char* kEntryPoint = R"(
struct Row { cells: array<u32, 8>, total: u32, hash: u32 }
@group(0) @binding(0) var<storage, read_write> rows: array<Row, 4>;
var<workgroup> tiles: array<array<u32, 8>, 4>;
var<private> grid: array<array<u32, 8>, 2>;

fn exchange(lane: u32, round: u32) {
  workgroupBarrier();
  storageBarrier();
  for (var i = 0; i < 8; i++) { absorb(tiles[(lane + round) % 4][i] + rows[lane ^ 1].cells[i]); }
  workgroupBarrier();
  storageBarrier();
}

@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) lane: u32) {
  for (var round = 1u; round <= 2; round++) { take_turns(lane, round); }
  for (var i = 0; i < 16; i++) { absorb(grid[i / 8][i % 8]); }
  rows[lane].hash = hash;
}
)";

std::string take_turns(const std::vector<Function>& turns) {
  std::string text = "fn take_turns(lane: u32, round: u32) {";
  for (const Function& turn : turns) text += " absorb(" + turn.name + "(lane)); exchange(lane, round);";
  return text + " }";
}

void interpret_turn(const Function& turn, uint32_t round, std::vector<Memory>& memories) {
  for (uint32_t lane = 0; lane < kInvocations; ++lane) {
    Memory& memory = memories[lane];
    memory[turn.parameters] = lane;
    turn.body.run(memory);
    absorb(memory, memory[kResultAddress]);
  }
  for (uint32_t lane = 0; lane < kInvocations; ++lane) {
    for (uint32_t i = 0; i < 8; ++i) {
      absorb(memories[lane], memories[(lane + round) % kInvocations][kTile + i] + memories[lane ^ 1U][kCells + i]);
    }
  }
}

/// The buffer `rows`.
Words rows_of(const std::vector<Memory>& memories) {
  Words rows;
  for (const Memory& memory : memories) {
    rows.insert(rows.end(), memory.begin() + kCells, memory.begin() + kTile);
    rows.push_back(memory[kHashAddress]);
  }
  return rows;
}

/// Fails if the program would take too long.
std::optional<Program> try_to_generate(Random& random) {
  const Functions functions = generate_functions(random, globals(), kEnd);
  std::vector<Memory> memories(kInvocations, Memory(functions.memory_size));
  for (Memory& memory : memories) {
    std::generate(memory.begin() + kCells, memory.begin() + kTile, [&] { return random.word(); });
  }
  Program program{.source = functions.source + take_turns(functions.turns) + kRuntime + kEntryPoint,
                  .resources = {.buffers = {{"rows", rows_of(memories)}, {"sink", Words(8)}}}};

  for (uint32_t round = 1; round <= 2; ++round) {
    for (const Function& turn : functions.turns) interpret_turn(turn, round, memories);
  }
  for (Memory& memory : memories) {
    if (memory[kLoopPassesAddress] > kMaxLoopPasses) return std::nullopt;
    for (uint32_t address = kGrid; address < kEnd; ++address) absorb(memory, memory[address]);
  }
  program.expected = rows_of(memories);
  return program;
}

}  // namespace

Program generate_program(uint32_t seed) {
  Random random(seed);
  while (true) {
    if (auto program = try_to_generate(random)) return *program;
  }
}

}  // namespace wgslc::test
