#include "base/sources.hpp"

#include <algorithm>
#include <utility>

#include "base/sort.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

namespace wgslc {
namespace {

void advance(std::string_view text, Position& at, uint32_t offset) {
  while (at.offset < offset) {
    const char byte = text[at.offset];
    const CodePoint c = byte >= ' ' && byte <= '~' ? CodePoint{' ', 1} : decode_utf8(text.substr(at.offset));
    at.offset += std::max(c.length, 1U);
    ++at.column;
    if (is_line_break(c.value) && !(byte == '\r' && text.substr(at.offset).starts_with('\n'))) {
      ++at.line;
      at.column = 1;
    }
  }
}

const Segment* segment_at(const Sources::Entry& entry, uint32_t offset) {
  return &*(std::ranges::upper_bound(entry.segments, offset - entry.start, {}, &Segment::start) - 1);
}

uint32_t end_of(Span span) { return span.offset + span.length; }

// Where the part of `span` that lies in one segment is spelled.
Span spelling(const Sources::Entry& entry, const Segment* segment, Span span) {
  const uint32_t segment_start = entry.start + segment->start;
  const uint32_t begin = std::max(span.offset, segment_start);
  uint32_t end = end_of(span);
  if (segment != &entry.segments.back()) end = std::min(end, entry.start + segment[1].start);
  return {segment->origin + (begin - segment_start), end - begin};
}

}  // namespace

SourceFile::SourceFile(std::string name, std::string_view text) : name_(std::move(name)) {
  padded_.reserve(text.size() + kPadding);
  padded_.append(text).append(kPadding, '\0');
}

uint32_t Sources::add(SharedFile file) { return place(std::move(file), Entry::Kind::file).start; }

PlacedFile Sources::add_option(std::string_view text) {
  return place(std::make_shared<SourceFile>("", text), Entry::Kind::option);
}

PlacedFile Sources::add_generated(std::string_view text, std::vector<Segment> segments) {
  return place(std::make_shared<SourceFile>("", text), Entry::Kind::generated, std::move(segments));
}

PlacedFile Sources::place(SharedFile file, Entry::Kind kind, std::vector<Segment> segments) {
  const uint32_t start = size_;
  size_ += static_cast<uint32_t>(file->text().size()) + 1;  // The end of a file is a place too.
  entries_.push_back({file, start, kind, std::move(segments)});
  return {std::move(file), start};
}

ExpansionId Sources::add_expansion(Span name, Span call, ExpansionId outer) {
  expansions_.push_back({.name = name, .call = outer == ExpansionId{} ? call : expansion(outer).call, .outer = outer});
  return static_cast<ExpansionId>(expansions_.size());
}

void Sources::renumber_lines(uint32_t line_end, uint32_t line, std::string_view file_name) {
  Renumbering renumbering{.line = line};
  if (!file_name.empty()) {
    renumbering.file_name = std::make_shared<std::string>(file_name);
  } else if (const Renumbering* before = renumbering_at(line_end)) {
    renumbering.file_name = before->file_name;
  }
  renumberings_.emplace(line_end, std::move(renumbering));
}

const Sources::Entry& Sources::entry_at(uint32_t offset) const {
  return *(std::ranges::upper_bound(entries_, offset, {}, &Entry::start) - 1);
}

std::string_view Sources::text(Span span) const {
  const Entry& entry = entry_at(span.offset);
  return entry.file->text().substr(span.offset - entry.start, span.length);
}

// Only as far as the span's first segment goes.
Span Sources::written_part(const Entry& entry, Span span) const {
  const Segment* segment = segment_at(entry, span.offset);
  return segment->expansion == ExpansionId{} ? spelling(entry, segment, span) : expansion(segment->expansion).call;
}

Span Sources::written(Span span) const {
  if (span.offset == kNowhere.offset) return kNowhere;
  const Entry& entry = entry_at(span.offset);
  if (entry.is_file()) return span;
  if (entry.kind == Entry::Kind::option) return kNowhere;

  const Span first = written_part(entry, span);
  const Entry& file = entry_at(first.offset);
  if (!file.is_file()) return kNowhere;
  // A range has one file and one numbering of lines, so a span that leaves them is cut short.
  uint32_t end = end_of(first);
  if (span.length > 0) {
    const Span last = written_part(entry, {end_of(span) - 1, 1});
    if (&entry_at(last.offset) == &file) end = std::max(end, end_of(last));
  }
  end = std::min(end, file.start + static_cast<uint32_t>(file.file->text().size()));
  const auto renumbering = renumberings_.lower_bound(first.offset);
  if (renumbering != renumberings_.end()) end = std::min(end, renumbering->first);
  return {first.offset, end - first.offset};
}

std::vector<Sources::Step> Sources::definitions_behind(Span span) const {
  if (span.offset == kNowhere.offset) return {};
  const Entry& entry = entry_at(span.offset);
  if (entry.is_file()) return {};

  std::vector<Step> steps;
  const auto add_step = [&](Span spelled, ExpansionId id) {
    const Entry& home = entry_at(spelled.offset);
    if (home.kind == Entry::Kind::option) {
      steps.push_back({kNowhere, printable(format("in the definition that is given as '{}'", home.file->text()))});
    } else if (id != ExpansionId{}) {
      spelled.length = static_cast<uint32_t>(text(spelled).size());
      steps.push_back({spelled, printable(format("in the macro '{}'", text(expansion(id).name)))});
    }
  };
  if (entry.kind == Entry::Kind::option) {
    add_step(span, {});
    return steps;
  }

  // A span that begins in an argument is inside the macro too, if it goes on into the macro's own text.
  const Segment* segment = segment_at(entry, span.offset);
  if (segment->expansion == ExpansionId{} && segment != &entry.segments.back()) {
    const Segment& next = segment[1];
    const bool reaches_macro = entry.start + next.start < end_of(span) && next.expansion != ExpansionId{};
    if (reaches_macro && expansion(next.expansion).call.offset < segment->origin) segment = &next;
  }

  constexpr size_t kMostSteps = 8;
  add_step(spelling(entry, segment, span), segment->expansion);
  for (ExpansionId id = segment->expansion; id != ExpansionId{} && steps.size() < kMostSteps;) {
    const Expansion& use = expansion(id);
    id = use.outer;
    add_step(use.name, id);
  }
  return steps;
}

const Sources::Renumbering* Sources::renumbering_at(uint32_t offset) const {
  auto found = renumberings_.lower_bound(offset);
  if (found == renumberings_.begin()) return nullptr;
  --found;
  return found->first >= entry_at(offset).start ? &found->second : nullptr;
}

const std::string& Sources::name_at(uint32_t offset) const {
  const Renumbering* renumbering = renumbering_at(offset);
  return renumbering != nullptr && renumbering->file_name ? *renumbering->file_name : entry_at(offset).file->name();
}

void Sources::locate(std::vector<Position*>& positions) const {
  sort_by(positions, [](const Position* position) { return position->offset; });
  const Entry* current = nullptr;
  auto renumbering = renumberings_.begin();
  Position at;
  for (Position* position : positions) {
    const Entry& entry = entry_at(position->offset);
    if (std::exchange(current, &entry) != &entry) at = {.offset = 0, .line = 1, .column = 1};
    for (; renumbering != renumberings_.end() && renumbering->first < position->offset; ++renumbering) {
      if (renumbering->first < entry.start) continue;
      // The directive's own line break is still to be counted.
      at = {.offset = renumbering->first - entry.start, .line = renumbering->second.line - 1};
    }
    advance(entry.file->text(), at, position->offset - entry.start);
    *position = at;
  }
}

}  // namespace wgslc
