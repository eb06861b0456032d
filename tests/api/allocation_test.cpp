// Fails each allocation of each call in turn. The call must report it, or else give what it gives with no failure.
// The address sanitizer's run of this test finds what such a call leaks.
#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>
#include <new>
#include <span>
#include <string>

#include "shaders.hpp"
#include "wgslc/wgslc.h"
#include "wgslc/wgslc.hpp"

namespace {

/// The allocations numbered from `first` to `last` fail.
struct Failures {
  size_t first = SIZE_MAX;
  size_t last = SIZE_MAX;
  size_t count = 0;

  bool next_fails() {
    ++count;
    return first <= count && count <= last;
  }
};

Failures failures;

void* or_throw(void* memory) { return memory != nullptr ? memory : throw std::bad_alloc(); }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): the linker's --wrap chooses these names.
extern "C" {
void* __real_malloc(size_t size);
void* __real_calloc(size_t count, size_t size);
void* __real_realloc(void* old, size_t size);
void* __real_aligned_alloc(size_t alignment, size_t size);
void* __wrap_malloc(size_t size) { return failures.next_fails() ? nullptr : __real_malloc(size); }
void* __wrap_calloc(size_t count, size_t size) { return failures.next_fails() ? nullptr : __real_calloc(count, size); }
void* __wrap_realloc(void* old, size_t size) { return failures.next_fails() ? nullptr : __real_realloc(old, size); }
void* __wrap_aligned_alloc(size_t alignment, size_t size) {
  return failures.next_fails() ? nullptr : __real_aligned_alloc(alignment, size);
}
}
// NOLINTEND(readability-identifier-naming)

void* operator new(size_t size) { return or_throw(__wrap_malloc(size)); }
void* operator new(size_t size, const std::nothrow_t& /*tag*/) noexcept { return __wrap_malloc(size); }
void* operator new(size_t size, std::align_val_t alignment) {
  const auto step = static_cast<size_t>(alignment);
  return or_throw(__wrap_aligned_alloc(step, (size + step - 1) / step * step));
}
// Inlined, they would look to the compiler like a `free` of what `new` gave.
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  std::free(memory);
}

namespace wgslc::test {
namespace {

/// What a call gave, in a form that takes no allocation to make.
struct Summary {
  Status status = Status::ok;
  size_t diagnostics = 0;
  size_t contents = 0;  ///< A hash of the SPIR-V, or the number of reflected things.

  bool operator==(const Summary&) const = default;
};

size_t hash(std::span<const uint32_t> words) {
  size_t value = 0;
  for (const uint32_t word : words) value = (value * 31) + word;
  return value;
}

Summary summarize(const Report& report, size_t contents = 0) {
  return {report.status, report.diagnostics.size(), contents};
}
Summary summarize(const Compiled& compiled) { return summarize(compiled, hash(compiled.spirv)); }
Summary summarize(const Reflected& reflected) {
  return summarize(reflected, reflected.reflection.entry_points.size() + reflected.reflection.structs.size());
}

template <typename Call>
void fail_each_allocation(Status usual, Call call) {
  failures = {};
  const Summary expected = call();
  const size_t allocations = failures.count;
  ASSERT_EQ(expected.status, usual);
  size_t reported = 0;
  for (size_t first = 1; first <= allocations; ++first) {
    for (const size_t last : {first, SIZE_MAX}) {
      failures = {first, last};
      const Summary got = call();
      failures = {};
      if (got.status == Status::out_of_memory) ++reported;
      ASSERT_TRUE(got == Summary{Status::out_of_memory} || got == expected)
          << "allocations " << first << " to " << last;
    }
  }
  EXPECT_EQ(reported > 0, allocations > 0);
  EXPECT_EQ(call(), expected);
}

void fail_each_step(Status usual, std::string_view source, const PipelineOptions& options) {
  const Module module = Module::check(source);
  fail_each_allocation(usual, [&] { return summarize(module.compile(options)); });
  fail_each_allocation(usual, [&] { return summarize(module.reflect(options)); });
  fail_each_allocation(usual, [&] { return summarize(module.check_pipeline(options)); });
}

TEST(Allocation, Check) {
  const ModuleOptions options{.disabled_features = {"subgroups"}};
  fail_each_allocation(Status::ok, [&] { return summarize(Module::check(kRichShader, options).report()); });
  fail_each_allocation(Status::error, [] { return summarize(Module::check(kFaultyShader).report()); });
  fail_each_allocation(Status::error, [] { return summarize(Module::check("fn f( { let = ; } struct {").report()); });
}

TEST(Allocation, PipelineSteps) {
  fail_each_step(Status::ok, kRichShader, {.overrides = {{"tile", 4}}, .binding_remaps = {{0, 1, 2, 3}}});
  fail_each_step(Status::ok, kRichShader, {.spec_constants = true, .debug_info = DebugInfo::full});
}

TEST(Allocation, PipelineStepsThatFail) {
  fail_each_step(Status::error, kRichShader, {.overrides = {{"tile", 5000}}});
  fail_each_step(Status::error, kFaultyShader, {});
}

/// The compiler's tables start out inside their objects, so only a large shader makes each of them allocate.
std::string large_shader() {
  const auto repeat = [](std::string_view text) {
    std::string out;
    for (int index = 0; index < 300; ++index) {
      for (const char character : text) out += character == '#' ? std::to_string(index) : std::string(1, character);
    }
    return out;
  };
  return std::string(kRichShader) + repeat(R"(
    struct S# { a: array<vec2f, # + 1>, b: u32 }
    override o# = tile + #;
    @group(2) @binding(#) var<storage> g#: S#;
    fn step#(p: ptr<function, u32>) { if *p > o# { *p += g#.b; workgroupBarrier(); } })") +
         "@compute @workgroup_size(1) fn large() {" + repeat("var v# = #u;") + "loop {" +
         repeat("if v# > 2 { step#(&v#); break; }") + "} }";
}

TEST(Allocation, LargeShader) {
  const std::string source = large_shader();
  fail_each_allocation(Status::ok, [&] { return summarize(Module::check(source).report()); });
  const Module module = Module::check(source);
  fail_each_allocation(Status::ok, [&] { return summarize(module.compile({.debug_info = DebugInfo::full})); });
}

TEST(Allocation, AModuleThatRanOutStillAnswers) {
  failures = {.first = 1};
  const Module module = Module::check(kRichShader);
  failures = {};
  EXPECT_EQ(module.report().status, Status::out_of_memory);
  EXPECT_EQ(module.compile().status, Status::out_of_memory);
  EXPECT_EQ(module.reflect().status, Status::out_of_memory);
  EXPECT_EQ(module.check_pipeline().status, Status::out_of_memory);
  EXPECT_FALSE(module.has_override("tile"));
}

TEST(Allocation, Projects) {
  // Makes the project in C, where the arguments need no allocation.
  const auto with_project = [](auto step) {
    const wgslc_loader loader = [](void*, const char* name, wgslc_load* load) {
      const std::string_view text = name[0] == 'a' ? "@if(ON) const A = package::b::B + nowhere;" : "const B = 1;";
      wgslc_load_text(load, text.data(), text.size());
    };
    wgslc_project* const project = wgslc_project_create_with_loader(loader, nullptr);
    const Summary summary = step(project);
    wgslc_project_destroy(project);
    return summary;
  };
  const auto summary_of = [](const wgslc_result& result) {
    return Summary{static_cast<Status>(result.status), result.diagnostic_count, result.file_count + result.wgsl_size};
  };
  const auto link = [&](wgslc_project* project) {
    wgslc_module* const module = wgslc_project_link(project, "b.wesl", nullptr);
    const Summary summary = summary_of(*wgslc_module_report(module));
    wgslc_module_destroy(module);
    return summary;
  };
  const auto vary = [&](wgslc_project* project) {
    const wgslc_variation variation{"ON"};
    const wgslc_variant_options options{.variations = &variation, .variation_count = 1};
    const wgslc_result* const result = wgslc_project_check_variants(project, "a.wesl", &options);
    const Summary summary = summary_of(*result);
    wgslc_render(result, nullptr, nullptr, 0);
    wgslc_result_destroy(result);
    return summary;
  };
  fail_each_allocation(Status::ok, [&] { return with_project(link); });
  fail_each_allocation(Status::error, [&] { return with_project(vary); });
}

Summary run_in_c(std::string_view source, decltype(wgslc_compile) step) {
  const char* const feature = "unrestricted_pointer_parameters";
  const wgslc_module_options module_options{&feature, 1};
  const wgslc_override_value value{"tile", 4};
  const wgslc_pipeline_options options{.overrides = &value, .override_count = 1};
  wgslc_module* const module = wgslc_module_create(source.data(), source.size(), &module_options);
  const wgslc_result* const result = step(module, &options);
  const Summary summary{static_cast<Status>(result->status), result->diagnostic_count,
                        hash({result->spirv, result->spirv_word_count}) + result->entry_point_count};
  wgslc_result_destroy(result);
  wgslc_module_destroy(module);
  return summary;
}

TEST(Allocation, CApi) {
  for (const auto step : {wgslc_compile, wgslc_reflect, wgslc_check_pipeline}) {
    fail_each_allocation(Status::ok, [&] { return run_in_c(kRichShader, step); });
  }
  fail_each_allocation(Status::error, [] { return run_in_c(kFaultyShader, wgslc_compile); });
}

}  // namespace
}  // namespace wgslc::test
