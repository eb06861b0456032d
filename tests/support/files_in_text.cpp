#include "support/files_in_text.hpp"

#include <algorithm>
#include <utility>

namespace wgslc::test {

FilesInText::FilesInText(std::string_view text) : text_(text) {
  constexpr std::string_view kMarker = "// file: ";
  const auto find_marker = [&](size_t from) {
    size_t at = text.find(kMarker, from);
    while (at != 0 && at != std::string_view::npos && text[at - 1] != '\n') at = text.find(kMarker, at + 1);
    return std::min(at, text.size());
  };
  uint32_t lines = 0;
  size_t counted = 0;
  for (size_t at = find_marker(0); at < text.size();) {
    const size_t name_end = std::min(text.find('\n', at), text.size());
    const std::string name(text.substr(at + kMarker.size(), name_end - at - kMarker.size()));
    const size_t begin = std::min(name_end + 1, text.size());
    at = find_marker(begin);
    lines += std::ranges::count(text.substr(counted, begin - counted), '\n');
    counted = begin;
    if (parts_.empty()) root_ = name;
    parts_.emplace(name, Part{text.substr(begin, at - begin), lines});
  }
}

Project FilesInText::project() const {
  return Project(
      [this](const std::string& name) { return has(name) ? Loaded{std::string(parts_.at(name).text)} : Loaded{}; });
}

Module FilesInText::check(const ModuleOptions& options) const {
  return parts_.empty() ? Module::check(text_, options) : project().check(root_, options);
}

Linked FilesInText::link(const ModuleOptions& options) const {
  return parts_.empty() ? Linked{check(options)} : project().link(root_, options);
}

Report FilesInText::in_whole_text(const Report& in_files) const {
  Report report = in_files;
  if (parts_.empty()) return report;
  const auto move = [&](SourceRange& range) {
    if (range.begin.line == 0) return;
    const Part& part = parts_.at(range.file);
    for (Position* position : {&range.begin, &range.end}) {
      position->offset += part.text.data() - text_.data();
      position->line += part.lines_before;
    }
  };
  std::multimap<uint32_t, Diagnostic> sorted;
  for (Diagnostic& diagnostic : std::exchange(report.diagnostics, {})) {
    move(diagnostic.range);
    for (Note& note : diagnostic.notes) move(note.range);
    const uint32_t key = diagnostic.range.begin.line == 0 ? UINT32_MAX : diagnostic.range.begin.offset;
    sorted.emplace(key, std::move(diagnostic));
  }
  for (auto& [key, diagnostic] : sorted) report.diagnostics.push_back(std::move(diagnostic));
  return report;
}

}  // namespace wgslc::test
