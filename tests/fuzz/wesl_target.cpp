// An input is the text of main.wesl, and then other files as `FilesInText` reads them. The folder `lib` is a package,
// with.wgsl is joined to the root, the feature `A` is on, and `N` is 2.
#include <algorithm>
#include <string>

#include "fuzz/properties.hpp"
#include "fuzz/targets.hpp"
#include "support/compile.hpp"
#include "support/files_in_text.hpp"

namespace wgslc::fuzz {
namespace {

// `FilesInText` counts only '\n', and does not know that a project drops a byte-order mark.
bool has_plain_lines(std::string_view text) {
  return text.find_first_of("\v\f\r\x85\xa8\xa9\xef") == std::string_view::npos;
}

void compare_entry_points(const Module& original, const Module& linked) {
  const Reflected reflected = original.reflect();
  if (!reflected.ok()) return;
  for (const EntryPointInfo& entry : reflected.reflection.entry_points) {
    const PipelineOptions options{.entry_point = entry.name, .debug_info = DebugInfo::none};
    const Compiled expected = original.compile(options);
    const Compiled actual = linked.compile(options);
    require(expected.status == actual.status, "the linked text has the same verdict", test::describe(actual));
    require(expected.spirv == actual.spirv, "the linked text gives the same instructions", entry.name);
  }
}

}  // namespace

bool fuzz_wesl(std::string_view input) {
  const std::string text = "// file: main.wesl\n" + std::string(input);
  const test::FilesInText files(text);
  ModuleOptions options{.packages = {{"lib", "lib"}}, .defines = {{"A"}, {"N", "2"}}};
  if (files.has("with.wgsl")) options.with = {"with.wgsl"};

  const Linked linked = files.link(options);
  if (has_plain_lines(text)) check_report(text, files.in_whole_text(linked.module.report()));
  if (!linked.module.ok()) return false;
  const Module plain = Module::check(linked.wgsl);
  require(plain.ok(), "the linked text is valid WGSL", test::describe(plain.report()) + linked.wgsl);
  compare_entry_points(linked.module, plain);
  return true;
}

}  // namespace wgslc::fuzz
