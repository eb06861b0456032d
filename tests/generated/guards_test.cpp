// Holds the proofs that let the compiler drop a guard against the values that generated shaders really have.
#include <algorithm>

#include <gtest/gtest.h>

#include "generated/integer_programs.hpp"
#include "generated/seeds.hpp"
#include "generated/stepped_loops.hpp"

namespace wgslc::test {
namespace {

constexpr uint32_t kSignBit = 1U << 31U;

/// What one site saw. The sign bit of an i32 is flipped, so that both types are ordered as u32.
struct Seen {
  uint32_t least = UINT32_MAX;
  uint32_t most = 0;
  uint32_t sum = 0;

  bool operator==(const Seen&) const = default;
};

/// Workgroup `i` watches site `i`.
std::vector<Seen> observe(const IntegerProgram& program, TargetEnv target, bool leave_open) {
  const std::string source = program.with([](const Site& site, size_t index) {
    return "see(group.x == " + std::to_string(index) + ", u32(v) ^ " + std::to_string(site.is_signed ? kSignBit : 0) +
           ");";
  }) + R"(
    @group(0) @binding(1) var<storage, read_write> seen: array<array<atomic<u32>, 3>>;
    var<private> own: vec3u;
    fn see(watched: bool, v: u32) { own = select(own, vec3(max(own.xy, vec2(~v, v)), own.z + v), watched); }
    fn finish(site: u32) { atomicMax(&seen[site][0], own.x); atomicMax(&seen[site][1], own.y); atomicAdd(&seen[site][2], own.z); })";
  Dispatch dispatch{
      .shader = compile(source, {.overrides = leave_open ? std::vector<OverrideValue>{} : program.overrides,
                                 .target = target,
                                 .spec_constants = leave_open,
                                 .debug_info = DebugInfo::full}),
      .workgroups = {static_cast<uint32_t>(program.sites.size()), 1, 1}};
  for (const OverrideInfo& used : dispatch.shader.reflection.entry_points.front().overrides) {
    const double value = std::ranges::find(program.overrides, used.name, &OverrideValue::name)->value;
    if (leave_open) dispatch.specialization.emplace(used.name, static_cast<uint32_t>(value));
  }
  const Resources resources{.buffers = {{"input", program.input}, {"seen", Words(3 * program.sites.size())}}};
  const Words words = run({dispatch}, resources).buffers.at("seen");
  std::vector<Seen> seen;
  for (size_t at = 0; at + 2 < words.size(); at += 3) seen.push_back({~words[at], words[at + 1], words[at + 2]});
  return seen;
}

/// Asks the compiler whether a site's `v` is sure to be at least, or at most, a limit. The index is in range exactly
/// where that is so, and so the answer is whether its clamp is left out.
bool proves(const IntegerProgram& program, size_t asked, bool at_least, uint32_t limit) {
  const std::string source = program.with([&](const Site& site, size_t index) -> std::string {
    if (index != asked) return {};
    const std::string bound = integer_literal(limit ^ (site.is_signed ? kSignBit : 0), site.is_signed);
    return at_least ? "table[min(v, " + bound + ") - " + bound + "] = 1;"
                    : "table[max(v, " + bound + ") - " + bound + " + 7776] = 1;";
  }) + "var<private> table: array<u32, 7777>; fn finish(site: u32) {}";
  const Compiled compiled = Module::check(source).compile({.overrides = program.overrides});
  if (!compiled.ok()) throw std::runtime_error(describe(compiled));
  // Each clamp is `UMin INDEX LAST`.
  const std::string assembly = disassemble(compiled.spirv);
  for (size_t at = assembly.find("UMin"); at != std::string::npos; at = assembly.find("UMin", at + 1)) {
    if (std::string_view(assembly).substr(0, assembly.find('\n', at)).ends_with(" %uint_7776")) return false;
  }
  return true;
}

// Every guard on an index, a shift, a bit field or a divisor is dropped by the same ranges. With the overrides open, no
// branch is decided, so equal values show that only dead code was left out.
TEST(Guards, NoRealValueIsOutsideItsProvedRange) {
  uint32_t exact_proofs = 0;
  for_each_seed(generate_integer_program, [&](const IntegerProgram& program, TargetEnv target) {
    const std::vector<Seen> seen = observe(program, target, false);
    std::string faults = seen == observe(program, target, true) ? "" : "open overrides give other values\n";
    for (size_t site = 0; site < seen.size(); ++site) {
      const auto [least, most, sum] = seen[site];
      if (least > most) continue;  // It was never reached.
      const std::string name = "site " + std::to_string(site);
      if (least < UINT32_MAX && proves(program, site, true, least + 1)) faults += name + " falls below its range\n";
      if (most > 0 && proves(program, site, false, most - 1)) faults += name + " rises above its range\n";
      if (least < most && most < UINT32_MAX && proves(program, site, false, most)) ++exact_proofs;
    }
    return faults;
  });
  EXPECT_GT(exact_proofs, 0U) << "the questions never reach the proofs";
}

void for_each_loop(uint32_t loops_for_each_seed, const auto& find_faults) {
  for (uint32_t i = 0; i < loops_for_each_seed; ++i) {
    for_each_seed([&](uint32_t seed) { return generate_stepped_loop((seed * loops_for_each_seed) + i); }, find_faults);
  }
}

bool is_unguarded(const SteppedLoop& loop) {
  const Module module = Module::check(loop.source);
  return module.compile().spirv == module.compile({.bound_loops = false}).spirv;
}

bool has_counter(const SteppedLoop& loop) {
  return occurrences(disassemble(Module::check(loop.source).compile().spirv), "OpIAddCarry") != 0;
}

// A driver may miscompile a loop that wraps, unless it has a counter.
TEST(Guards, ALoopWithNoGuardEndsAndOneWithNoCounterNeverWraps) {
  uint32_t unguarded = 0;
  for_each_loop(512, [&](const SteppedLoop& loop, TargetEnv) -> std::string {
    const auto wrapping = std::ranges::find_if(loop.runs, &SteppedLoop::Run::wraps);
    if (wrapping != loop.runs.end() && !has_counter(loop))
      return "it wraps on " + testing::PrintToString(wrapping->input);
    if (!is_unguarded(loop)) return {};
    ++unguarded;
    const auto endless = std::ranges::find_if(loop.runs, [](const SteppedLoop::Run& each) { return !each.passes; });
    return endless == loop.runs.end() ? "" : "it never ends on " + testing::PrintToString(endless->input);
  });
  EXPECT_GT(unguarded, 0U);
}

/// Makes the counter end its loop after one pass, in place of nearly 2^64: the test that follows `low + 1` becomes
/// `low != 1`.
void shorten_counter(Words& spirv) {
  constexpr size_t kHeaderWords = 5;
  constexpr uint32_t kOpIAddCarry = 149;
  constexpr uint32_t kOpINotEqual = 171;
  size_t sum = 0;
  for (size_t at = kHeaderWords; at < spirv.size(); at += spirv[at] >> 16U) {
    const uint32_t opcode = spirv[at] & 0xFFFFU;
    if (opcode == kOpIAddCarry) sum = at;
    if (opcode != kOpINotEqual || sum == 0) continue;
    spirv[at + 3] = spirv[sum + 3];
    spirv[at + 4] = spirv[sum + 4];
    return;
  }
}

/// Of the runs that end, or of those that do not.
std::string wrong_passes(const SteppedLoop& loop, Shader shader, bool ending) {
  const uint32_t when_endless = has_counter(loop) ? 1 : 0;
  if (!ending) shorten_counter(shader.spirv);
  Words input;
  Words expected;
  for (const SteppedLoop::Run& each : loop.runs) {
    if (each.passes.has_value() != ending) continue;
    input.insert(input.end(), each.input.begin(), each.input.end());
    expected.push_back(each.passes.value_or(when_endless));
  }
  if (expected.empty()) return {};
  const Dispatch dispatch{.shader = shader, .workgroups = {static_cast<uint32_t>(expected.size()), 1, 1}};
  const Resources resources{.buffers = {{"input", input}, {"output", Words(expected.size())}}};
  const Words passes = run({dispatch}, resources).buffers.at("output");
  if (passes == expected) return {};
  return "the passes are " + testing::PrintToString(passes) + ", not " + testing::PrintToString(expected);
}

TEST(Guards, ALoopRunsAsWrittenUnlessItNeverEnds) {
  for_each_loop(16, [](const SteppedLoop& loop, TargetEnv target) {
    const Shader shader = compile(loop.source, {.target = target});
    // Under WGSLC_OPTIMIZE, the counter may have another form.
    const bool is_as_emitted = shader.spirv == Module::check(loop.source).compile({.target = target}).spirv;
    return wrong_passes(loop, shader, true) + (is_as_emitted ? wrong_passes(loop, shader, false) : "");
  });
}

}  // namespace
}  // namespace wgslc::test
