// What shaders of several files compile and link to.
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "front/front.hpp"
#include "support/compile.hpp"
#include "support/files_in_text.hpp"

namespace wgslc::test {
namespace {

using Strings = std::vector<std::string>;

// Whatever else it is, the linked text is valid WGSL.
std::string linked(std::string_view text, const ModuleOptions& options = {}) {
  const Linked result = FilesInText(text).link(options);
  EXPECT_TRUE(result.module.ok()) << describe(result.module.report());
  EXPECT_EQ(describe(Module::check(result.wgsl).report()), "") << result.wgsl;
  return "\n" + result.wgsl;
}

template <class Items>
Strings names_of(const Items& items) {
  Strings names;
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

constexpr std::string_view kCollisions = R"(
// file: main.wesl
public import package::b::{paint as draw};
override gain = 1.0;
@compute @workgroup_size(1) fn main() { package::a::data.x = gain * package::a::gain * package::a::only; package::b::paint_all(); }
// file: a.wesl
struct Data { x: f32 }
@group(0) @binding(0) var<storage, read_write> data: Data;
override gain = 2.0;
override only = 3.0;
const paint_all = 0;  // Nothing uses it, so it collides with nothing.
// file: b.wesl
struct Data { y: f32 }
@group(0) @binding(1) var<storage, read_write> data: Data;
fn paint_all() { data.y = 1; }
@fragment fn paint() {}
@fragment fn unexported() {}
)";

TEST(Names, AreQualifiedOnlyWhereTheyCollide) {
  const Module module = FilesInText(kCollisions).check();
  const Shader shader = compile(module, {.debug_info = DebugInfo::names});
  const std::vector<EntryPointInfo>& entries = shader.reflection.entry_points;
  ASSERT_EQ(names_of(entries), (Strings{"main", "draw"}));
  EXPECT_EQ(names_of(entries[0].bindings), (Strings{"package_a_data", "package_b_data"}));
  EXPECT_EQ(names_of(entries[0].overrides), (Strings{"gain", "package_a_gain", "only"}));
  const std::string assembly = disassemble(shader.spirv);
  for (const char* name : {"\"draw\"", "\"paint_all\"", "\"package_a_data\"", "\"package_b_Data\""}) {
    EXPECT_NE(assembly.find(name), std::string::npos) << name << "\n" << assembly;
  }
}

TEST(Names, AreTheOnesThatTheHostSets) {
  const Module module = FilesInText(kCollisions).check();
  const Shader shader = compile(module, {.entry_point = "main", .overrides = {{"package_a_gain", 5}}});
  const std::vector<OverrideInfo>& overrides = shader.reflection.entry_points.at(0).overrides;
  EXPECT_EQ(overrides.at(0).value, 1);
  EXPECT_EQ(overrides.at(1).value, 5);
}

TEST(Names, AreIdentifiersWhateverTheFolder) {
  const std::string_view text = R"(
// file: 3d/my-effects/main.wesl
const c = super::a::c;
// file: 3d/my-effects/a.wesl
const c = 1;
)";
  EXPECT_EQ(linked(text, {.packages = {{"3d", "3d"}}}), R"(
const c = module_3d_my_effects_a_c;

const module_3d_my_effects_a_c = 1;
)");
}

constexpr std::string_view kPrivateOverrides = R"(
// file: main.wesl
override size = 4u;
private override twice = size * 2;
private override scale = 1.5;
private override half = f32(size) / 2;
private override wide = size > 4;
var<workgroup> tile: array<f32, twice>;
@compute @workgroup_size(twice) fn main(@builtin(local_invocation_index) i: u32) { tile[i] = select(scale, half, wide); }
)";

TEST(PrivateOverrides, FollowOthersAndAreHiddenFromTheHost) {
  const Module module = FilesInText(kPrivateOverrides).check();
  EXPECT_FALSE(module.has_override("twice"));
  const Shader fixed = compile(module, {.overrides = {{"size", 8}}});
  EXPECT_EQ(names_of(fixed.reflection.entry_points.at(0).overrides), Strings{"size"});
  EXPECT_EQ(occurrences(disassemble(fixed.spirv), "LocalSize 16 1 1"), 1);
  for (const TargetEnv target : kTargets) {
    EXPECT_EQ(occurrences(disassemble(compile(module, {.target = target, .spec_constants = true}).spirv), "SpecId"), 1);
  }
  EXPECT_NE(linked(kPrivateOverrides).find("\noverride private_twice = size * 2;\n"), std::string::npos);
}

TEST(Link, TakesOnlyWhatTheRootReaches) {
  EXPECT_EQ(linked(R"(
// file: main.wesl
import package::{a::used, b::unused, absent::too};
const unused_in_root = 1;
fn f() { used(); }
// file: a.wesl
enable f16;
requires pointer_composite_access;
const_assert true;
public fn used() { _ = 1h; }
fn unused() { super::b::unused(); }
// file: b.wesl
enable subgroups;
const_assert false;
fn unused() {}
)"),
            R"(
enable f16;
requires pointer_composite_access;
const unused_in_root = 1;
fn f() { used(); }

const_assert true;
fn used() { _ = 1h; }
)");
}

TEST(Link, RenamesALocalThatWouldCapture) {
  EXPECT_EQ(linked(R"(
// file: main.wesl
import package::a::pi as circle;
fn f(pi: f32, e_2: f32) -> f32 { let e = 1.0; return pi * circle * e * package::a::e * e_2; }
fn g(pi: f32) -> f32 { return pi; }
// file: a.wesl
const pi = 3.14;
const e = 2.72;
)"),
            R"(
fn f(pi_2: f32, e_2: f32) -> f32 { let e_3 = 1.0; return pi_2 * pi * e_3 * e * e_2; }
fn g(pi: f32) -> f32 { return pi; }

const pi = 3.14;
const e = 2.72;
)");
}

TEST(Link, RenamesWhatWouldHideABuiltin) {
  EXPECT_EQ(linked(R"(
// file: main.wesl
public import package::a::one as common;
fn min() -> f32 { return f32(package::a::f()); }
fn max() {}
// file: a.wesl
const one = 1;
alias f32 = u32;
fn f() -> f32 { return min(1, 2); }
)"),
            R"(
fn min_2() -> f32 { return f32(f()); }
fn max() {}

const common_2 = 1;
alias f32_2 = u32;
fn f() -> f32_2 { return min(1, 2); }
)");
}

TEST(Link, KeepsAFilterToItsOwnModule) {
  EXPECT_EQ(linked(R"(
// file: main.wesl
diagnostic(warning, derivative_uniformity);
fn f(x: f32) { package::a::slope(x); package::a::strict(); }
// file: a.wesl
diagnostic(off, derivative_uniformity);
fn slope(x: f32) { if x > 0 { _ = dpdx(x); } }
@diagnostic(error, derivative_uniformity) fn strict() {}
)"),
            R"(
@diagnostic(warning, derivative_uniformity)
fn f(x: f32) { slope(x); strict(); }

@diagnostic(off, derivative_uniformity)
fn slope(x: f32) { if x > 0 { _ = dpdx(x); } }
@diagnostic(error, derivative_uniformity) fn strict() {}
)");
}

TEST(Link, KeepsCommentsAndLayout) {
  EXPECT_EQ(linked(R"(
// file: main.wesl
// The heading.
import package::a::c;

/* About /* nested */ S. */
struct S {
  @if(ON) a: f32,  // Kept.
  // Dropped with b.
  @if(OFF) b: f32,  // Likewise.
  // About d.
  @if(ON)
  d: f32,
}  // After S.

// About f.
@if(ON)  // Why.
fn f() {
  _ = c;  // After a statement.
  @if(OFF) { _ = 1; /* Dropped. */ }
  // About the other way.
  @else { _ = 2; }
}
// file: a.wesl
// A licence.

// About what is unused.
const unused = 1;  // After it.
// About c.
const c = 2;  // After c.
)",
                   {.defines = {{"ON"}}}),
            R"(
// The heading.

/* About /* nested */ S. */
struct S {
  a: f32,  // Kept.
  // About d.
  d: f32,
}  // After S.

// About f.
// Why.
fn f() {
  _ = c;  // After a statement.
  // About the other way.
  _ = 2;
}

// A licence.

// About c.
const c = 2;  // After c.
)");
}

TEST(Link, WritesConstantsAndJoinedFiles) {
  EXPECT_EQ(linked(R"(
// file: main.wesl
const total = constants::N + joined + package::other::joined;
// file: other.wgsl
enable f16;
const joined = 1;
)",
                   {.with = {"other.wgsl"}, .defines = {{"N", "1"}, {"N", "2u"}, {"UNUSED", "not WGSL"}}}),
            R"(
enable f16;
const total = N + joined + joined;

const joined = 1;

const N = 2u;
)");
}

TEST(DebugLines, AreInTheFilesThatPeopleWrote) {
  const Module module = FilesInText(R"(
// file: main.wesl
@group(0) @binding(0) var<storage, read_write> x: f32;
@compute @workgroup_size(1) fn main() {
  @if(OFF) x = cos(x);
  x = package::sub::a::f(x) - joined(x);
}
// file: sub/a.wesl


fn f(x: f32) -> f32 { return x * x; }
// file: other.wgsl
fn joined(x: f32) -> f32 {
  return x / 3;
}
)")
                            .check({.with = {"other.wgsl"}});
  std::istringstream assembly(disassemble(compile(module, {.debug_info = DebugInfo::full}).spirv));
  std::map<std::string, std::string> files;
  std::map<std::string, std::string> places;  // By opcode.
  std::string place;
  for (std::string line; std::getline(assembly, line);) {
    std::istringstream stream(line);
    Strings words(4);
    for (std::string& word : words) stream >> word;
    if (words[2] == "OpString") files[words[0]] = words[3];
    if (words[0] == "OpLine") place = files.at(words[1]) + ":" + words[2];
    places[words[2]] = place;
  }
  EXPECT_EQ(places["OpFSub"], "\"main.wesl\":4");
  EXPECT_EQ(places["OpFMul"], "\"sub/a.wesl\":3");
  EXPECT_EQ(places["OpFDiv"], "\"other.wgsl\":2");
}

TEST(Files, AreParsedOnceForAllVariants) {
  FileCache files([](const std::string& name) {
    const std::string_view text =
        name == "a.wesl" ? "fn f() { @if(A) return; }" : "fn g() { @if(B) _ = 1; package::a::f(); }";
    return FoundFile{std::make_shared<SourceFile>(name, text)};
  });
  std::set<std::shared_ptr<const Syntax>> parsed;
  const auto resolve = [&](const std::string& root, const std::string& feature) {
    const auto program = std::make_unique<Program>();
    Resolution resolution;
    Diagnostics diagnostics;
    resolve_module({files.find(root).file, {.defines = {{feature}}}, &files}, *program, resolution, diagnostics);
    EXPECT_FALSE(diagnostics.has_errors());
    for (const auto& file : resolution.files) parsed.insert(file->syntax);
  };
  for (const char* root : {"one.wesl", "two.wesl"}) {
    for (const char* feature : {"A", "B", "C"}) resolve(root, feature);
  }
  EXPECT_EQ(parsed.size(), 3);
  files.forget("a.wesl");
  resolve("one.wesl", "A");
  EXPECT_EQ(parsed.size(), 4);
}

}  // namespace
}  // namespace wgslc::test
