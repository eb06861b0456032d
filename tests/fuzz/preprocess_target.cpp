// An input is the root's text, and then the files `a`, `b.wgsl` and `lib/c.wgsl` and the value of the macro `D`, with a
// `$` before each.
#include <algorithm>
#include <string>

#include "base/unicode.hpp"
#include "fuzz/properties.hpp"
#include "fuzz/targets.hpp"
#include "preprocess/preprocessed.hpp"

namespace wgslc::fuzz {
namespace {

void check_place(const std::string& message, const SourceRange& range) {
  require(!message.empty() && printable(message) == message, "a message is one line of UTF-8", message);
  if (range.begin.line == 0) return;
  require(!range.file.empty(), "a message is in a file", message);
  require(range.begin.offset <= range.end.offset && range.begin.line <= range.end.line, "a range runs forwards");
}

// Every byte outside blankspace is a copy of its place in a file, or else some macro's definition explains it.
void check_origins(const Sources& sources, const PlacedFile& generated) {
  const std::string_view text = generated.file->text();
  for (uint32_t at = 0; at < text.size(); ++at) {
    if (is_blankspace(decode_utf8(text.substr(at)).value)) continue;
    const Span span{generated.start + at, 1};
    const Span written = sources.written(span);
    require(written.offset != kNowhere.offset && sources.entry_at(written.offset).is_file(), "text comes from a file");
    require(sources.text(written) == text.substr(at, 1) || !sources.definitions_behind(span).empty(),
            "text is a copy, or comes from a macro");
  }
}

// Stands in for the later steps, with messages about spans all over the result.
void add_messages(const PlacedFile& generated, Diagnostics& diagnostics) {
  const std::string_view text = generated.file->text();
  const auto boundary = [&](size_t at) { return static_cast<uint32_t>(utf8_prefix(text, at).size()); };
  constexpr size_t kMessages = 20;
  for (size_t i = 0; i <= kMessages; ++i) {
    const uint32_t begin = boundary(text.size() * i / kMessages);
    const uint32_t end = boundary(begin + i % 4 * i);
    diagnostics.error(Problem::syntax, {generated.start + begin, end - begin}, "a later error");
  }
}

}  // namespace

void fuzz_preprocess(std::string_view input) {
  const auto next_part = [&] {
    const std::string part(input.substr(0, input.find('$')));
    input.remove_prefix(std::min(part.size() + 1, input.size()));
    return part;
  };
  test::Texts texts;
  for (const char* name : {"main.wgsl", "a", "b.wgsl", "lib/c.wgsl"}) texts[name] = next_part();
  if (texts["main.wgsl"] == test::kUnreadable || texts["b.wgsl"] == test::kUnreadable) return;
  ModuleOptions options{.with = {"b.wgsl"}, .include_folders = {"lib"}};
  if (!input.empty()) options.defines.push_back({"D", std::string(input)});

  test::Preprocessed done = test::run_preprocessor(texts, options);
  require(done.diagnostics.has_errors() == (done.results.size() < 2), "there is a result or an error");
  if (!done.results.empty()) {
    const std::string& root = texts["main.wgsl"];
    const bool is_plain = root.find_first_of("#D\xef") == std::string::npos;
    require(!is_plain || done.results[0].file->text() == root, "text with no directive or macro is unchanged");
  }
  constexpr size_t kLongestTraced = 10'000;
  for (const PlacedFile& generated : done.results) {
    if (generated.file->text().size() <= kLongestTraced) check_origins(done.sources, generated);
    add_messages(generated, done.diagnostics);
  }
  for (const Diagnostic& diagnostic : done.diagnostics.finish(done.sources).diagnostics) {
    check_place(diagnostic.message, diagnostic.range);
    for (const Note& note : diagnostic.notes) check_place(note.message, note.range);
  }
}

}  // namespace wgslc::fuzz
