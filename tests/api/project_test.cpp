// Projects and rendering, through both APIs.
#include "wgslc/project.hpp"

#include <gtest/gtest.h>

#include <array>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "wgslc/wgslc.h"

namespace wgslc::test {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view kMain = "import super::sizes::SIZE;\n@compute @workgroup_size(SIZE) fn main() {}";
constexpr std::string_view kSizes =
    "@if(BIG) const SIZE = 64;\n@elif(BAD) const SIZE = nowhere;\n@else const SIZE = 8;";

Project small_project() {
  return Project({{"s/main.wesl", std::string(kMain)}, {"./s/sizes.wesl", std::string(kSizes)}});
}

uint32_t workgroup_size(const Module& module) {
  EXPECT_TRUE(module.ok()) << render(module.report());
  return module.reflect().reflection.entry_points.at(0).workgroup_size[0];
}

TEST(Project, ModulesOutliveTheirProject) {
  const Module module = small_project().check("s/main.wesl", {.defines = {{"BIG"}}});
  EXPECT_EQ(workgroup_size(module), 64U);
  EXPECT_EQ(module.files(), (Names{"s/main.wesl", "s/sizes.wesl"}));
}

TEST(Project, LoadsEachFileOnceUntilItIsForgotten) {
  std::map<std::string, std::string> disk = {{"main.wesl", std::string(kMain)}};
  std::map<std::string, int> loads;
  const Project project([&](const std::string& name) {
    ++loads[name];
    return disk.contains(name) ? Loaded{disk[name]} : Loaded{};
  });
  EXPECT_FALSE(project.check("main.wesl").ok());
  disk["sizes.wesl"] = kSizes;
  project.forget("sizes.wesl");
  EXPECT_EQ(workgroup_size(project.check("main.wesl")), 8U);
  EXPECT_EQ(workgroup_size(project.check("main.wesl", {.defines = {{"BIG"}}})), 64U);

  const Module before = project.check("main.wesl");
  disk["sizes.wesl"] = "\xEF\xBB\xBF const SIZE = 2;";
  project.forget("sizes.wesl");
  EXPECT_EQ(workgroup_size(project.check("main.wesl")), 2U);
  EXPECT_EQ(workgroup_size(before), 8U);
  EXPECT_EQ(loads["main.wesl"], 1);
  EXPECT_EQ(loads["sizes.wesl"], 3);
}

TEST(Project, ALoadersFailureIsAnError) {
  const auto message = [](const Loader& loader) { return render(Project(loader).check("a.wgsl").report(), {"a"}); };
  EXPECT_EQ(message(nullptr), "a: error: cannot read 'a.wgsl': No such file\n");
  EXPECT_EQ(message([](auto&) { return Loaded{.unreadable = "locked"}; }), "a: error: cannot read 'a.wgsl': locked\n");
  EXPECT_EQ(message([](auto&) -> Loaded { throw std::runtime_error("offline"); }),
            "a: error: cannot read 'a.wgsl': the loader failed: offline\n");
}

TEST(Project, LinksToPlainWgsl) {
  EXPECT_EQ(workgroup_size(Module::check(small_project().link("s/main.wesl").wgsl)), 8U);
  const Linked faulty = small_project().link("s/main.wesl", {.defines = {{"BAD"}}});
  EXPECT_FALSE(faulty.module.ok());
  EXPECT_EQ(faulty.wgsl, "");
}

TEST(Project, ChecksVariants) {
  const Varied varied = small_project().check_variants("s/main.wesl", {.variations = {{"BIG"}, {"BAD"}}});
  ASSERT_EQ(varied.diagnostics.size(), 1U);
  EXPECT_EQ(varied.status, Status::error);
  EXPECT_EQ(varied.diagnostics[0].notes.back().message, "in the variant BIG off, BAD on");
  EXPECT_EQ(varied.files, (Names{"s/main.wesl", "s/sizes.wesl"}));
}

// The last note of each diagnostic.
Names failing_variants(const std::string& main, const std::vector<Variation>& variations, const Define& given = {"X"}) {
  const Project project({{"main.wgsl", main}, {"late.wgsl", "#ifdef LATE\n#error late\n#endif\n"}});
  const VariantOptions options{.variations = variations, .module = {.preprocess = true, .defines = {given}}};
  Names found;
  for (const Diagnostic& diagnostic : project.check_variants("main.wgsl", options).diagnostics) {
    found.push_back(diagnostic.notes.back().message);
  }
  return found;
}

TEST(Project, ADefineThatNoFileNamesHidesNoVariant) {
  const std::string includes_late = "#ifdef FIRST\n#include \"late.wgsl\"\n#endif\n";
  EXPECT_EQ(failing_variants(includes_late, {{"LATE"}, {"UNUSED"}, {"FIRST"}}),
            Names{"in the variant LATE on, UNUSED off, FIRST on"});
  EXPECT_EQ(failing_variants(includes_late, {{"UNUSED"}, {"FIRST"}, {"LATE"}}),
            Names{"in the variant UNUSED off, FIRST on, LATE on"});

  const std::string through_macro = "#if ALIAS && defined(LAST)\n#error both\n#endif\n";
  EXPECT_EQ(failing_variants(through_macro, {{"HIDDEN"}, {"LAST"}}, {"ALIAS", "HIDDEN"}),
            Names{"in the variant HIDDEN on, LAST on"});
  EXPECT_EQ(failing_variants(through_macro, {{"HIDDEN"}, {"LAST"}, {"ALIAS", {"0", "HIDDEN"}}}),
            Names{"in the variant HIDDEN on, LAST on, ALIAS=HIDDEN"});

  EXPECT_EQ(failing_variants("", {{"not-a-name"}, {"UNUSED"}}), Names{"in the variant not-a-name on, UNUSED off"});
}

TEST(Render, AReportOutlivesItsModule) {
  Report report = Module::check("\nconst a = qqq;").report();
  report.diagnostics.at(0).message = "text";
  report.diagnostics[0].notes = {{.message = "advice"}};
  EXPECT_EQ(render(report, {.name = "a.wgsl"}),
            "a.wgsl:2:11: error: text\n"
            "    2 | const a = qqq;\n"
            "      |           ^~~\n"
            "a.wgsl: note: advice\n");
  EXPECT_TRUE(render(report, {.colour = true}).starts_with("\x1B[1mshader:2:11:\x1B[0m \x1B[1;31merror:\x1B[0m text"));
  EXPECT_EQ(render({}), "");
  EXPECT_EQ(render({.status = Status::out_of_memory}), "no memory\n");
}

TEST(Codes, AreDistinctAndTheSameInC) {
  std::set<std::string_view> seen;
  for (wgslc_code_info info; wgslc_get_code(seen.size(), &info);) {
    EXPECT_EQ(info.help, code_info(seen.size())->help);
    ASSERT_TRUE(seen.insert(info.code).second) << info.code;
  }
  EXPECT_TRUE(seen.contains("undeclared_name"));
  EXPECT_EQ(code_info(seen.size()), nullptr);
}

void load_in_c(void* context, const char* name, wgslc_load* load) {
  ++*static_cast<int*>(context);
  const std::map<std::string_view, std::string_view> texts = {{"main.wesl", kMain}, {"sizes.wesl", kSizes}};
  if (texts.contains(name)) wgslc_load_text(load, texts.at(name).data(), texts.at(name).size());
  if (name == std::string_view("locked.wesl")) wgslc_load_error(load, "it is locked");
}

TEST(CProject, LoadsLinksAndVaries) {
  int loads = 0;
  wgslc_project* const project = wgslc_project_create_with_loader(load_in_c, &loads);
  const wgslc_define big{"BIG", nullptr};
  const wgslc_module_options options{.defines = &big, .define_count = 1};
  wgslc_module* const linked = wgslc_project_link(project, "main.wesl", &options);
  wgslc_module* const locked = wgslc_project_check(project, "locked.wesl", nullptr);
  const int loads_before = loads;
  EXPECT_TRUE(wgslc_project_forget(project, "main.wesl"));
  const wgslc_variation bad{"BAD"};
  const wgslc_variant_options variants{.variations = &bad, .variation_count = 1};
  const wgslc_result* const varied = wgslc_project_check_variants(project, "main.wesl", &variants);
  EXPECT_EQ(loads, loads_before + 1);
  wgslc_project_destroy(project);

  const wgslc_result& report = *wgslc_module_report(linked);
  EXPECT_EQ(workgroup_size(Module::check({report.wgsl, report.wgsl_size})), 64U);
  EXPECT_EQ(Names(report.files, report.files + report.file_count), (Names{"main.wesl", "sizes.wesl"}));
  EXPECT_STREQ(wgslc_module_report(locked)->diagnostics->message, "cannot read 'locked.wesl': it is locked");
  ASSERT_EQ(varied->diagnostic_count, 1U);
  EXPECT_STREQ(varied->diagnostics->code, "undeclared_name");
  EXPECT_STREQ(varied->diagnostics->range.file, "sizes.wesl");
  wgslc_result_destroy(varied);
  wgslc_module_destroy(locked);
  wgslc_module_destroy(linked);
}

TEST(CProject, PassesOnEachOption) {
  const auto file = [](const char* name, const char* text) {
    return wgslc_file{name, text, std::string_view(text).size()};
  };
  const std::array files = {file("a.wgsl", "#include <b.wgsl>\nconst_assert B + C == N;"),
                            file("inc/b.wgsl", "const B = 1;"), file("c.wgsl", "const C = 2;"),
                            file("d.wgsl", "const_assert lib::b::B == 1;")};
  wgslc_project* const project = wgslc_project_create(files.data(), files.size());
  const auto expect_ok = [&](const char* root, const wgslc_module_options& options) {
    wgslc_module* const module = wgslc_project_check(project, root, &options);
    EXPECT_EQ(wgslc_module_report(module)->status, WGSLC_STATUS_OK) << root;
    wgslc_module_destroy(module);
  };
  const char* const joined = "c.wgsl";
  const char* const folder = "inc";
  const wgslc_define define{"N", "3"};
  const wgslc_package package{"lib", "inc"};
  expect_ok("a.wgsl", {.with = &joined,
                       .with_count = 1,
                       .preprocess = true,
                       .include_folders = &folder,
                       .include_folder_count = 1,
                       .defines = &define,
                       .define_count = 1});
  expect_ok("d.wgsl", {.wesl = true, .packages = &package, .package_count = 1});
  wgslc_project_destroy(project);
}

TEST(CProject, TakesNull) {
  EXPECT_EQ(wgslc_project_check(nullptr, "a", nullptr), nullptr);
  EXPECT_EQ(wgslc_project_check_variants(nullptr, "a", nullptr)->status, WGSLC_STATUS_OUT_OF_MEMORY);
  wgslc_project* const project = wgslc_project_create(nullptr, 3);
  wgslc_module* const module = wgslc_project_link(project, nullptr, nullptr);
  EXPECT_STREQ(wgslc_module_report(module)->diagnostics->code, "missing_file");
  EXPECT_STREQ(wgslc_module_report(module)->wgsl, "");
  wgslc_module_destroy(module);
  wgslc_project_destroy(project);
}

TEST(CRender, WorksLikeSnprintf) {
  const std::string_view source = "const a = qqq;";
  wgslc_module* const module = wgslc_module_create(source.data(), source.size(), nullptr);
  const wgslc_result* const compiled = wgslc_compile(module, nullptr);
  const wgslc_render_options options{.name = "é", .colour = true};
  const std::string expected = render(Module::check(source).report(), {.name = "é", .colour = true});
  for (const wgslc_result* result : {wgslc_module_report(module), compiled}) {
    std::vector<char> buffer(wgslc_render(result, &options, nullptr, 0) + 1, '?');
    EXPECT_EQ(wgslc_render(result, &options, buffer.data(), buffer.size()), expected.size());
    EXPECT_EQ(buffer.data(), expected);
    wgslc_render(result, &options, buffer.data(), sizeof "\x1B[1m?");
    EXPECT_STREQ(buffer.data(), "\x1B[1m") << "a character is never cut";
  }
  wgslc_result_destroy(compiled);
  wgslc_module_destroy(module);
}

}  // namespace
}  // namespace wgslc::test
