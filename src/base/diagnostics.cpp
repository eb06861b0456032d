#include "base/diagnostics.hpp"

#include <algorithm>
#include <tuple>

#include "base/excerpt.hpp"
#include "base/limits.hpp"
#include "base/sort.hpp"
#include "base/unicode.hpp"

namespace wgslc {
namespace {

SourceRange unresolved_range(Span span) { return {{.offset = span.offset}, {.offset = span.offset + span.length}}; }

// A message may quote a WESL path, which can span lines.
Diagnostic unresolved(Severity severity, Problem problem, Span span, std::string message) {
  message = printable(message);
  return {.severity = severity,
          .message = std::move(message),
          .range = unresolved_range(span),
          .code = std::string(row_of(problem).code)};
}

// Of the word, or else the one character, that `text` begins with.
uint32_t first_token_length(std::string_view text) {
  uint32_t length = 0;
  for (CodePoint c; is_xid_continue((c = decode_utf8(text.substr(length))).value);) length += c.length;
  return length > 0 ? length : decode_utf8(text).length;
}

// Leads a range back to its place in a file. Returns what explains the way there.
std::vector<Sources::Step> trace(SourceRange& range, const Sources& sources) {
  if (range.begin.offset == kNowhere.offset) return {};
  constexpr uint32_t kLongestWord = 256;
  Span span{range.begin.offset, range.end.offset - range.begin.offset};
  if (span.length == 0) span.length = first_token_length(sources.text({span.offset, kLongestWord}));
  range = unresolved_range(sources.written(span));
  return sources.definitions_behind(span);
}

void trace(Diagnostic& diagnostic, const Sources& sources) {
  const uint32_t offset = diagnostic.range.begin.offset;
  std::vector<Sources::Step> steps = trace(diagnostic.range, sources);
  // Such as a declaration that clashes with itself.
  bool meets_own_copy = false;
  for (Note& note : diagnostic.notes) {
    const bool is_elsewhere = note.range.begin.offset != offset && note.range.begin.offset != kNowhere.offset;
    trace(note.range, sources);
    if (is_elsewhere && note.range.begin.offset == diagnostic.range.begin.offset) meets_own_copy = true;
  }
  if (meets_own_copy && steps.empty()) {
    steps.push_back({kNowhere, "this text is in the shader more than once; '#import' takes a file only once"});
  }
  auto place = diagnostic.notes.begin();
  for (Sources::Step& step : steps) {
    place = diagnostic.notes.insert(place, {std::move(step.message), unresolved_range(step.span)}) + 1;
  }
}

}  // namespace

void Diagnostics::add(Severity severity, Problem problem, Span span, std::string message) {
  const uint32_t count = severity == Severity::error ? ++errors_ : ++warnings_;
  dropped_latest_ = count > limits::kMessages;
  if (!dropped_latest_) {
    list_.push_back(unresolved(severity, problem, span, std::move(message)));
  } else if (severity == Severity::error) {
    stop_at_error_limit();
  } else if (count == limits::kMessages + 1) {
    list_.push_back(unresolved(severity, Problem::limit, kNowhere,
                               format("warnings past the limit of {} are left out", limits::kMessages)));
  }
}

void Diagnostics::note(Span span, std::string message) {
  if (dropped_latest_) return;
  message = printable(message);
  std::vector<Note>& notes = list_.back().notes;
  const bool repeats =
      !notes.empty() && notes.back().range.begin.offset == span.offset && notes.back().message == message;
  if (!repeats) notes.push_back({std::move(message), unresolved_range(span)});
}

void Diagnostics::stop(Problem problem, Span span, std::string message) {
  ++errors_;
  list_.push_back(unresolved(Severity::error, problem, span, std::move(message)));
  throw Stop{};
}

void Diagnostics::stop_at_error_limit() {
  stop(Problem::limit, kNowhere, format("stopped at the limit of {} errors", limits::kMessages));
}

void Diagnostics::absorb(const Diagnostics& of_file, uint32_t start) {
  const auto shift = [&](SourceRange& range) {
    if (range.begin.offset == kNowhere.offset) return;
    range.begin.offset += start;
    range.end.offset += start;
  };
  for (const Diagnostic& diagnostic : of_file.list_) {
    Diagnostic& copy = list_.emplace_back(diagnostic);
    shift(copy.range);
    for (Note& note : copy.notes) shift(note.range);
  }
  errors_ += of_file.errors_;
  if (errors_ > limits::kMessages) stop_at_error_limit();
}

Report Diagnostics::make_report(const Sources& sources) {
  for (Diagnostic& diagnostic : list_) trace(diagnostic, sources);
  sort_by(list_, [](const Diagnostic& d) { return std::tie(d.range.begin.offset, d.message, d.severity); });
  const auto repeats = std::ranges::unique(list_, [](const Diagnostic& a, const Diagnostic& b) {
    return a.range.begin.offset == b.range.begin.offset && a.message == b.message;
  });
  list_.erase(repeats.begin(), repeats.end());

  std::vector<Position*> positions;
  const auto resolve = [&](SourceRange& range) {
    if (range.begin.offset == kNowhere.offset) {
      range = {};
      return;
    }
    const Sources::Entry& entry = sources.entry_at(range.begin.offset);
    range.file = sources.name_at(range.begin.offset);
    range.excerpt =
        excerpt_of(entry.file->text(), range.begin.offset - entry.start, range.end.offset - range.begin.offset);
    positions.insert(positions.end(), {&range.begin, &range.end});
  };
  for (Diagnostic& diagnostic : list_) {
    resolve(diagnostic.range);
    for (Note& note : diagnostic.notes) resolve(note.range);
  }
  sources.locate(positions);
  return {has_errors() ? Status::error : Status::ok, std::move(list_)};
}

}  // namespace wgslc
