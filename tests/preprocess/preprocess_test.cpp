#include <sstream>
#include <string>

#include <gtest/gtest.h>

#include "base/paths.hpp"
#include "preprocess/preprocessed.hpp"

namespace wgslc::test {
namespace {

std::string place(const SourceRange& range) {
  if (range.begin.line == 0) return "";
  return format("{}:{}:{}-{}:{}: ", range.file, range.begin.line, range.begin.column, range.end.line, range.end.column);
}

std::string messages(Preprocessed& done) {
  std::string text;
  for (const Diagnostic& diagnostic : done.diagnostics.finish(done.sources).diagnostics) {
    text += place(diagnostic.range) + diagnostic.message;
    for (const Note& note : diagnostic.notes) text += " | " + place(note.range) + note.message;
  }
  return text;
}

// The text with one space for each run of blankspace, or else the error.
std::string result(const Texts& texts, const ModuleOptions& options = {}) {
  Preprocessed done = run_preprocessor(texts, options);
  if (done.diagnostics.has_errors()) return messages(done);
  std::string text;
  for (const PlacedFile& generated : done.results) {
    std::istringstream words{std::string(generated.file->text())};
    for (std::string word; words >> word;) text += (text.empty() ? "" : " ") + word;
  }
  return text;
}

std::string result(const std::string& text, const ModuleOptions& options = {}) {
  return result(Texts{{"main.wgsl", text}}, options);
}

// How a later step's message about `part` of the result is placed.
std::string traced(const Texts& texts, std::string_view part, const ModuleOptions& options = {}) {
  Preprocessed done = run_preprocessor(texts, options);
  const PlacedFile& generated = done.results.at(0);
  const std::string_view text = generated.file->text();
  for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) {
    const Span span{generated.start + static_cast<uint32_t>(at), static_cast<uint32_t>(part.size())};
    done.diagnostics.error(Problem::syntax, span, "here");
  }
  return messages(done);
}

std::string traced(const std::string& text, std::string_view part, const ModuleOptions& options = {}) {
  return traced(Texts{{"main.wgsl", text}}, part, options);
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i) all += text;
  return all;
}

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text)

TEST(Text, WithNothingToDoIsUnchanged) {
  const std::string text = "/* a /* #if */\r\n#error N */ array<vec2<u32>>= N_ é\u2028// #x /*\n1.N 0xN";
  for (const ModuleOptions& options : {ModuleOptions{}, ModuleOptions{.defines = {{"N", "1"}}}}) {
    EXPECT_EQ(run_preprocessor({{"main.wgsl", text}}, options).results.at(0).file->text(), text);
  }
}

TEST(Text, EveryLineBreakEndsACommentAndADirective) {
  for (const std::string line_break : {"\n", "\r\n", "\r", "\f", "\v", "\u0085", "\u2028", "\u2029"}) {
    const std::string text = result(format("// c{}#define A 1 \\{}2{}A", line_break, line_break, line_break));
    EXPECT_TRUE(text.ends_with("1 2")) << text;
  }
}

TEST(Macros, Expand) {
  EXPECT_EQ(result("#define A B + 1 // c\n#define B 2\nA A_ v.B"), "2 + 1 A_ v.2");
  EXPECT_EQ(result("#define A 1\nA\n#define A 2\nA\n#undef A\nA"), "1 2 A");
  EXPECT_EQ(result("#define größe 1\ngröße größer"), "1 größer");
  EXPECT_EQ(result("#define A (1)\n#define F() 2\nA F() F"), "(1) 2 F");
  EXPECT_EQ(result("#define F(a, b) b - a\nF /* c */\n(g(1, 2), // c\n F(3, 4))"), "4 - 3 - g(1, 2)");
  EXPECT_EQ(result("#define F(a) [a]\n#define G F\nG(1) F()"), "[1] []");
  EXPECT_EQ(result("#define A 1 \\  \r\n + 2 // c \\\n + 3\nA"), "1 + 2 + 3");
}

TEST(Macros, DoNotExpandInsideThemselves) {
  EXPECT_EQ(result("#define A B\n#define B A\nA B"), "A B");
  EXPECT_EQ(result("#define min(a) min(a, 1)\nmin(min(2))"), "min(min(2, 1), 1)");
  EXPECT_EQ(result("#define A 1 + A\n#define F(x) x\nF(F(A))"), "1 + A");
  EXPECT_EQ(result("#define F(a) a * G\n#define G(a) F(a)\nF(2)(9)"), "2 * 9 * G");
}

TEST(Macros, KeepTokensWhole) {
  EXPECT_EQ(result("#define T array<vec2<u32>>\nptr<function, T>"), "ptr<function, array<vec2<u32>> >");
  EXPECT_EQ(result("#define N -1\n#define P *p\n#define E\n-N a/P -E-"), "- -1 a/ *p - -");
  EXPECT_EQ(result("#define F(x) x\nF(a)F(b) F(a >>= 1.e-3f)"), "a b a >>= 1.e-3f");
  EXPECT_EQ(result("#define OP +\na OP= b"), "a += b");
}

TEST(Macros, TakeTemplateListsAsArguments) {
  EXPECT_EQ(result("#define F(t, n) n: t\nF(array<array<u32, 2>, 4>, a)"), "a: array<array<u32, 2>, 4>");
  EXPECT_EQ(result("#define F(a, b) b; a\nF(x < y, z > w)"), "z > w; x < y");
}

TEST(Macros, FromOptionsWin) {
  const ModuleOptions options{.defines = {{"A", "0"}, {"A", "vec2<f32>"}, {"B"}, {"C", ""}, {"F(x)", "x * 2"}}};
  EXPECT_EQ(result("#define A 3\nA B [C] F(4)", options), "vec2<f32> 1 [] 4 * 2");
  EXPECT_EQ(result("#undef B\nB\n#define B 5\nB", options), "B 1");
  EXPECT_EQ(result("", {.defines = {{"a-b"}}}), "expected '=', found '-' | in the definition that is given as 'a-b=1'");
}

TEST(Conditions, ChooseOneBranch) {
  const std::string text = "#if A == 1\na\n#elifdef B\nb\n#elif defined(C) || defined D\nc\n#else\nd\n#endif // A\n";
  EXPECT_EQ(result(text, {.defines = {{"A"}, {"B"}}}), "a");
  EXPECT_EQ(result(text, {.defines = {{"A", "2u"}, {"B"}, {"C"}}}), "b");
  EXPECT_EQ(result(text, {.defines = {{"D"}}}), "c");
  EXPECT_EQ(result(text), "d");
  EXPECT_EQ(result("#if 0\n#if ?\n#error\n#else\n#what\n#endif\n/*\n#endif\n*/ a # b\n#elifndef A\nb\n#endif"), "b");
  EXPECT_EQ(result("  #  ifndef A\na\n#elif 1 / 0\n/* c */ #endif\n#\n#pragma other"), "a");
}

TEST(Conditions, ComputeAsC) {
  for (const char* condition :
       {"1 + 2 * 3 == 7", "7 - 2 - 1 == 4", "-7 / 2 == -3 && -7 % 2 == -1", "(1 << 40) >> 38 == 4", "~0 == -1",
        "(6 & 3 | 8 ^ 1) == 11", "1 < 2 && 2 <= 2 && 3 > 2 && 3 >= 3 && 1 != 2", "0xfFu == 255i", "!unknown",
        "true && !false", "1 || 1 / 0", "!(0 && 1 << 64)", "0 ? 1 / 0 : 0 ? 0 : +1", "TWICE(2) == 4",
        "(-9223372036854775807 - 1) / -1 < 0"}) {
    const std::string text = "#define TWICE(x) (2 * x)\n#if {}({})\nyes\n#else\nno\n#endif";
    EXPECT_EQ(result(format(text, "", condition)), "yes") << condition;
    EXPECT_EQ(result(format(text, "!", condition)), "no") << condition;
  }
}

TEST(Includes, SearchTheirOwnFolderFirst) {
  const Texts texts{{"main.wgsl", "#include <a>\n#include \"b.wgsl\" // c\n#include lib/c\nend"},
                    {"a.wgsl", "a // no line break"},
                    {"one/a.wgsl", "wrong"},
                    {"b.wgsl.wgsl", "wrong"},
                    {"one/b.wgsl", "b"},
                    {"two/b.wgsl", "wrong"},
                    {"two/lib/c.wgsl", "#import ../d.tmpl"},
                    {"two/d.tmpl", "\xef\xbb\xbf#ifndef D\r\nd\r\n#endif\r\n"}};
  EXPECT_EQ(result(texts, {.include_folders = {"./one/", "two"}}), "a // no line break b d end");
}

TEST(Includes, TakeFilesOnce) {
  Texts texts{
      {"a", "a"}, {"once", "#pragma once\no"}, {"guarded", "#ifndef G\n#define G\n#include guarded\ng\n#endif"}};
  texts["main.wgsl"] = "#include a\n#include a\n#include once\n#include once\n#include guarded";
  EXPECT_EQ(result(texts), "a a o g");
  texts["main.wgsl"] = "#import a\n#import x/../a\n#include a\n#import main\nm";
  EXPECT_EQ(result(texts), "a m");
}

TEST(Includes, CarryOnThroughJoinedFiles) {
  const Texts texts{{"main.wgsl", "#import a\n#define M 1"}, {"a", "a"}, {"b", "#import a\nM"}, {"c", "#include b"}};
  EXPECT_EQ(result(texts, {.with = {"a", "b", "c", "b"}}), "a 1");
}

TEST(Includes, ReportTheirFaults) {
  const auto including = [](const std::string& text) {
    return result({{"main.wgsl", "#include a.wgsl\n*/"}, {"a.wgsl", text}, {"b", "#include a"}, {"lib/a.wgsl", ""}},
                  {.include_folders = {"lib"}});
  };
  EXPECT_EQ(including(kUnreadable), "main.wgsl:1:10-1:16: cannot read 'a.wgsl': no permission");
  EXPECT_EQ(including("#import c"),
            "a.wgsl:1:9-1:10: cannot find the file 'c' | tried 'c', 'c.wgsl', 'lib/c', 'lib/c.wgsl'");
  EXPECT_EQ(including({"\xff\xfe#\0", 4}), "a.wgsl:1:1-1:2: the text is UTF-16 or UTF-32; save the file as UTF-8");
  EXPECT_HAS(including("#if 0\n\xe9\n#endif"), "a.wgsl:2:1-2:2: the text is not valid UTF-8");
  EXPECT_EQ(including("/*"), "a.wgsl:1:1-1:3: this comment has no closing '*/'");
  EXPECT_EQ(including("#if 1"), "a.wgsl:1:2-1:4: this '#if' has no '#endif' in its file");
  EXPECT_EQ(including("#include b"),
            "b:1:10-1:11: 'a.wgsl' includes itself; use '#import' or '#pragma once' to take a file only once | "
            "a.wgsl:1:10-1:11: 'b' is included here");
  EXPECT_EQ(result({{"main.wgsl", "#import a"}, {"a", kUnreadable}, {"a.wgsl", "a"}}), "a");
}

TEST(Directives, ReportTheirFaults) {
  const std::pair<const char*, const char*> cases[] = {
      {"#inclde a", "1:2-1:8: unknown directive '#inclde'; did you mean 'include'?"},
      {"a #if", "1:3-1:4: a directive must begin its line"},
      {"#error  Don't \\\n do  it. // c", "1:2-1:7: #error Don't do it."},
      {"#endif", "this '#endif' has no '#if' in its file"},
      {"#if 1\n#else\n#elif 1", "3:2-3:6: '#elif' cannot follow '#else'"},
      {"#if 1\n#else if 1", "expected the end of the line, found 'if'"},
      {"#ifdef A && B", "expected the end of the line, found '&&'"},
      {"#if", "expected an integer, found the end of the line"},
      {"#if 1.5", "expected an integer, found '1.5'"},
      {"#if 010", "no leading zero"},
      {"#if 9223372036854775808", "at most 63 bits"},
      {"#if (1", "expected ')'"},
      {"#if 1 2", "expected an operator"},
      {"#if defined(", "expected a macro's name"},
      {"#if 1 % 0", "1:7-1:8: the condition divides by zero"},
      {"#if 1 << -1", "shifts by -1"},
      {"#define A 1.5\n#if A", "2:5-2:6: expected an integer, found '1.5' | main.wgsl:1:11-1:14: in the macro 'A'"},
      {"#define 1", "expected a macro's name"},
      {"#define F(a, a)", "two parameters named 'a'"},
      {"#define F(...)", "expected a parameter's name"},
      {"#define F(a) a ## b", "'#' and '##' are not supported"},
      {"#define F(a)\nF(1, 2)", "2:1-2:2: the macro 'F' takes 1 argument, not 2"},
      {"#define F(a)\nF((1)", "has no closing ')'"},
      {"#define F(a)\nF(\n#if 1\n)", "before the next directive"},
      {"#include \"a", "expected a file's name"},
      {"#line x", "expected a line's number"},
      {"#import bevy::{a, b}", "'#import a::b' is naga_oil's"},
      {"#import \"a.wgsl\"::b", "naga_oil"},
      {"#define_import_path a", "naga_oil"},
      {"@group(#{GROUP})", "naga_oil"},
  };
  for (const auto& [text, message] : cases) EXPECT_HAS(result(text), message);
}

TEST(Places, AreInTheWrittenFile) {
  const Texts texts{{"main.wgsl", "#define N 1234\n#include a\n#include a\n#if 0\n#endif\nN + é + x\nlast"},
                    {"a", "\xef\xbb\xbf y\r\n z"}};
  EXPECT_EQ(traced(texts, "x"), "main.wgsl:6:9-6:10: here");
  EXPECT_EQ(traced(texts, "y\r\n z"), "a:1:2-2:3: here");
  EXPECT_EQ(traced(texts, "z\n\n1234"), "a:2:2-2:3: here");
  EXPECT_EQ(traced("#define N 1234\nf(N) + N", "f(1234) + 1234"), "main.wgsl:2:1-2:9: here");
}

TEST(Places, InsideMacrosAreShownTwice) {
  const std::string text = "#define INNER 1 + bad\n#define ADD(a, b) (a * b, INNER)\n  ADD(x,\n y)";
  EXPECT_EQ(traced(text, "bad"),
            "main.wgsl:3:3-4:4: here | main.wgsl:1:19-1:22: in the macro 'INNER' | "
            "main.wgsl:2:27-2:32: in the macro 'ADD'");
  EXPECT_EQ(traced(text, "y"), "main.wgsl:4:2-4:3: here");
  EXPECT_EQ(traced(text, "x * y"), "main.wgsl:3:7-4:3: here | main.wgsl:2:22-2:24: in the macro 'ADD'");
  EXPECT_EQ(traced("a: T", "f64", {.defines = {{"T", "f64"}}}),
            "main.wgsl:1:4-1:5: here | in the definition that is given as 'T=f64'");
}

TEST(Places, FollowLineDirectives) {
  const Texts texts{{"main.wgsl", "# 0 \"<built-in>\"\n# 7 \"c:\\\\t.in\" 1 3\r\n\n p\n#include a\nq\n#line 40\nr\ns"},
                    {"a", "u\n#line 90 \"b\"\nv"}};
  EXPECT_EQ(traced(texts, "p"), "c:\\t.in:8:2-8:3: here");
  EXPECT_EQ(traced(texts, "u"), "a:1:1-1:2: here");
  EXPECT_EQ(traced(texts, "v"), "b:90:1-90:2: here");
  EXPECT_EQ(traced(texts, "q\n\nr"), "c:\\t.in:10:1-11:9: here");
  EXPECT_EQ(traced(texts, "s"), "c:\\t.in:41:1-41:2: here");
}

TEST(Limits, StopWhatDoubles) {
  Texts texts{{"main.wgsl", "#include 0"}};
  std::string macros;
  for (int i = 0; i < 40; ++i) {
    texts[std::to_string(i)] = repeated(format("#include {}\n", i + 1), 2);
    macros += format("#define M{} M{} M{}\n", i, i + 1, i + 1);
  }
  texts["40"] = "";
  EXPECT_HAS(result(texts), "limit of 16384 times");
  texts["40"] = repeated("text\n", 10'000);
  EXPECT_HAS(result(texts), "limit of 16777215 bytes");
  texts["40"] = "#if 0\n" + texts["40"] + "#endif";
  EXPECT_HAS(result(texts), "limit of 67108864 bytes");
  EXPECT_HAS(result(macros + "M0"), "main.wgsl:41:1-41:3: macros take and give more than the limit");
  EXPECT_HAS(result(macros + "#define M40\n#if M0"), "limit of 1000000 tokens");
  EXPECT_HAS(result(macros + "#define M40 " + repeated("long", 100'000) + "\nM0"), "limit of 1000000 tokens");
  EXPECT_HAS(result("#define F(x) x x\n" + repeated("F(", 40) + "a" + repeated(")", 40)), "limit of 1000000 tokens");
}

TEST(Limits, StopWhatNests) {
  const auto chain = [](int length) {
    Texts texts{{"main.wgsl", "#include 1"}, {std::to_string(length), "end"}};
    for (int i = 1; i < length; ++i) texts[std::to_string(i)] = format("#include {}", i + 1);
    return result(texts);
  };
  EXPECT_EQ(chain(64), "end");
  EXPECT_HAS(chain(65), "limit of 64");
  const auto calls = [](size_t depth) {
    return result("#define F(x) x\n" + repeated("F(", depth) + "end" + repeated(")", depth));
  };
  EXPECT_EQ(calls(64), "end");
  EXPECT_HAS(calls(65), "limit of 64");
  EXPECT_HAS(result(repeated("#if 1\n", 256)), "limit of 255");
  for (const char* opening : {"(", "!", "1 ? ", "0 ? 0 : "}) {
    EXPECT_HAS(result("#if " + repeated(opening, 10'000)), "limit of 255");
  }
}

TEST(Paths, AreJoinedAsText) {
  EXPECT_EQ(path_in("a/b/", "./../c"), "a/c");
  EXPECT_EQ(path_in("..", "../c"), "../../c");
  EXPECT_EQ(path_in("/", "c"), "/c");
  EXPECT_EQ(path_in("a", "/c"), "/c");
  // Paths are tested sixteen bytes at a time.
  for (size_t before = 1; before < 40; ++before) {
    for (size_t after = 1; after < 20; ++after) {
      for (const std::string separator : {"/", "//", "/./", "\\", "/x/../"}) {
        const auto joined = [&](const std::string& by) {
          return std::string(before, 'a') + by + std::string(after, 'b');
        };
        EXPECT_EQ(path_in("", joined(separator)), joined("/"));
      }
    }
  }
  EXPECT_EQ(path_in("a", "C:\\b\\c"), "C:/b/c");
  EXPECT_EQ(path_in("\\\\server\\a", "c"), "//server/a/c");
}

}  // namespace
}  // namespace wgslc::test
