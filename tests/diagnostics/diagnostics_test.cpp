// Compares what wgslc says about each .wgsl file here with the expectations in the file. A file is a list of modules:
//
//   // --- reject: a title [option option...]
//   const a = b;
//   //! 11 `b` error[undeclared_name]: 'b' is not declared
//
// An expectation follows the line that it is about, and gives the column and the text of its range. A note's place
// begins with its distance in lines, not counting expectations. WGSLC_UPDATE=1 rewrites the expectations, but never
// the verdict, which is `accept` or `reject`. `parse_options` lists the options.
//
// A line `// file: NAME` begins one of several files, of which the first is the root.
//
// Each line that begins with `//>` is one way to follow the advice, after which the module must be accepted:
//
//   //> convert it with 'i32(...)': `1.5` `i32(1.5)`     The advice, then pairs of old and new text.
//   //> as quoted                                        The last quote of each diagnostic replaces its range.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <ranges>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "support/compile.hpp"
#include "support/files_in_text.hpp"
#include "wgslc/wgslc.h"

namespace wgslc::test {
namespace {

using Lines = std::vector<std::string>;

struct Options {
  ModuleOptions module;
  PipelineOptions pipeline;
  bool link = false;
  bool compile = false;  // Otherwise the case runs as in `wgslc check`.
};

Options parse_options(const std::string& header) {
  Options options;
  std::string text = header.ends_with(']') ? header.substr(header.rfind('[')) : "";
  std::ranges::replace_if(text, [](char c) { return c == '[' || c == ']' || c == '=' || c == ','; }, ' ');
  std::istringstream words(text);
  for (std::string word, value; words >> word;) {
    if (word == "compile") {
      options.compile = true;
    } else if (word == "native") {
      options.module.native = true;
    } else if (word == "disable") {
      words >> options.module.disabled_features.emplace_back();
    } else if (word == "with") {
      words >> options.module.with.emplace_back();
    } else if (word == "feature") {
      words >> options.module.defines.emplace_back().name;
    } else if (word == "define") {
      words >> word >> value;
      options.module.defines.push_back({word, value});
    } else if (word == "package") {
      words >> word >> value;
      options.module.packages.push_back({word, value});
    } else if (word == "link") {
      options.link = true;
    } else if (word == "entry") {
      words >> options.pipeline.entry_point;
    } else if (word == "override") {
      words >> word >> value;
      options.pipeline.overrides.push_back({word, std::stod(value)});
    } else if (word == "remap") {
      BindingRemap& remap = options.pipeline.binding_remaps.emplace_back();
      words >> remap.group >> remap.binding >> remap.new_set >> remap.new_binding;
    } else if (word == "max_workgroup_storage") {
      words >> options.pipeline.max_workgroup_storage;
    } else if (word == "webgpu_limits") {
      options.pipeline.webgpu_limits = true;
    } else if (word == "spec_constants") {
      options.pipeline.spec_constants = true;
    } else {
      throw std::runtime_error("unknown option in " + header);
    }
  }
  return options;
}

Report run(const std::string& source, const Options& options) {
  const FilesInText files(source);
  const Module module = options.link ? files.link(options.module).module : files.check(options.module);
  Report report = module.report();
  if (!module.ok()) return files.in_whole_text(report);
  const auto add = [&](const Report& pipeline) {
    report.status = pipeline.status;
    report.diagnostics.insert(report.diagnostics.end(), pipeline.diagnostics.begin(), pipeline.diagnostics.end());
  };
  if (options.compile) {
    const Compiled compiled = module.compile(options.pipeline);
    if (!compiled.spirv.empty()) validate(compiled.spirv, options.pipeline.target);
    add(compiled);
  } else {
    add(module.check_pipeline(options.pipeline));
  }
  return files.in_whole_text(report);
}

std::string place(const std::string& source, const SourceRange& range, uint32_t from_line) {
  if (range.begin.line == 0) return "";
  std::string text = source.substr(range.begin.offset, range.end.offset - range.begin.offset);
  std::ranges::replace(text, '\n', ' ');
  const int64_t lines = int64_t{range.begin.line} - from_line;
  const std::string distance = lines == 0 ? "" : (lines > 0 ? "+" : "") + std::to_string(lines) + ":";
  return distance + std::to_string(range.begin.column) + " `" + text + "` ";
}

// A note that ends with a quote speaks for its diagnostic. One with no place is about the diagnostic's own.
std::string with_quotes(std::string source, const Report& report) {
  for (const Diagnostic& diagnostic : report.diagnostics | std::views::reverse) {
    Note advice{diagnostic.message, diagnostic.range};
    if (!diagnostic.notes.empty()) advice.message = diagnostic.notes.back().message;
    if (!diagnostic.notes.empty() && diagnostic.notes.back().range.begin.line != 0) advice = diagnostic.notes.back();
    const size_t end = advice.message.rfind('\'');
    const size_t begin = advice.message.rfind('\'', end - 1) + 1;
    source.replace(advice.range.begin.offset, advice.range.end.offset - advice.range.begin.offset,
                   advice.message.substr(begin, end - begin));
  }
  return source;
}

std::string with_edits(std::string source, const Report& report, const std::string& edits) {
  const size_t colon = edits.find(": `");
  EXPECT_NE(describe(report).find(edits.substr(0, colon)), std::string::npos) << "No such advice: " << edits;
  Lines texts;
  std::istringstream stream(edits.substr(colon));
  for (std::string gap, text; std::getline(stream, gap, '`') && std::getline(stream, text, '`');) texts.push_back(text);
  for (size_t i = 0; i < texts.size(); i += 2) {
    const size_t at = source.find(texts[i], source.find('\n'));
    source.replace(at, texts[i].size(), texts.at(i + 1));
  }
  return source;
}

void follow_advice(const Lines& lines, const std::string& source, const Report& report) {
  for (const std::string& line : lines) {
    if (!line.starts_with("//> ")) continue;
    const std::string followed =
        line == "//> as quoted" ? with_quotes(source, report) : with_edits(source, report, line.substr(4));
    const Report after = run(followed, parse_options(lines[0]));
    EXPECT_TRUE(after.ok() && after.diagnostics.empty()) << line << "\n" << followed << describe(after);
  }
}

// The case with the expectations that it should have. Its first line is its header.
std::string annotate(Lines lines) {
  constexpr std::array kSeverities{"error", "warning", "info"};
  std::string source;
  for (const std::string& line : lines) source += line.starts_with("//>") ? "\n" : line + "\n";
  const Report report = run(source, parse_options(lines[0]));
  EXPECT_TRUE(lines[0].starts_with(report.ok() ? "// --- accept:" : "// --- reject:")) << source << describe(report);
  follow_advice(lines, source, report);

  for (const Diagnostic& diagnostic : report.diagnostics) {
    const uint32_t number = std::clamp<uint32_t>(diagnostic.range.begin.line, 1, lines.size());
    std::string& line = lines[number - 1];
    line += "\n//! " + place(source, diagnostic.range, number) +
            kSeverities.at(static_cast<size_t>(diagnostic.severity)) + "[" + diagnostic.code +
            "]: " + diagnostic.message;
    for (const Note& note : diagnostic.notes)
      line += "\n//!   " + place(source, note.range, number) + "note: " + note.message;
  }
  std::string text;
  for (const std::string& line : lines) text += line + "\n";
  return text;
}

std::filesystem::path path_of(const std::string& name) {
  return std::filesystem::path(WGSLC_CASES_DIR) / (name + ".wgsl");
}

Lines file_names() {
  Lines names;
  for (const auto& entry : std::filesystem::directory_iterator(WGSLC_CASES_DIR)) {
    if (entry.path().extension() == ".wgsl") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

class Expectations : public testing::TestWithParam<std::string> {};

TEST_P(Expectations, Hold) {
  const std::string expected = read_file(path_of(GetParam()));
  std::string actual;
  std::vector<Lines> cases;
  std::istringstream stream(expected);
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with("// ---")) cases.emplace_back();
    if (cases.empty()) {
      actual += line + "\n";
    } else if (!line.starts_with("//!")) {
      cases.back().push_back(line);
    }
  }
  ASSERT_FALSE(cases.empty());
  for (const Lines& lines : cases) actual += annotate(lines);

  if (std::getenv("WGSLC_UPDATE") != nullptr) {
    ASSERT_TRUE(std::ofstream(path_of(GetParam()), std::ios::binary) << actual << std::flush);
  } else {
    EXPECT_EQ(expected, actual) << "If the change is right, run: WGSLC_UPDATE=1 tools/dev test -R diagnostics";
  }
}

INSTANTIATE_TEST_SUITE_P(Files, Expectations, testing::ValuesIn(file_names()),
                         [](const auto& test) { return test.param; });

// These cannot stand in a UTF-8 text file.
TEST(Encoding, NamesTheCause) {
  using namespace std::string_view_literals;
  const auto messages = [](std::string_view source) { return describe(Module::check(source).report()); };
  EXPECT_EQ(messages("\xff\xfe;\0"sv), "1:1: the text is UTF-16 or UTF-32; save the file as UTF-8\n");
  EXPECT_EQ(messages("\xef\xbb\xbf;"),
            "1:1: WGSL text must not begin with a byte-order mark; remove it when you load the file\n");
  EXPECT_EQ(messages(";\n// caf\xe9\n"), "2:7: the text is not valid UTF-8; save the file as UTF-8\n");
  EXPECT_EQ(messages(";\n// a\0b"sv), "2:5: WGSL text must not contain a NUL character\n");
}

TEST(COptions, NameTheBadField) {
  const auto message = [](const wgslc_pipeline_options& options) {
    wgslc_module* const module = wgslc_module_create("", 0, nullptr);
    const wgslc_result* const result = wgslc_check_pipeline(module, &options);
    std::string text = result->diagnostic_count == 1 ? result->diagnostics[0].message : "";
    wgslc_result_destroy(result);
    wgslc_module_destroy(module);
    return text;
  };
  EXPECT_EQ(message({.target = 5}), "the target is not a WGSLC_TARGET_ value");
  EXPECT_EQ(message({.debug_info = 4}), "debug_info is not a WGSLC_DEBUG_INFO_ value");
}

}  // namespace
}  // namespace wgslc::test
