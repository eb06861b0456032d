// Copies each C++ result's fields into its C twin.
#include "api/c_api_views.hpp"

#include <algorithm>
#include <memory>
#include <span>

namespace wgslc::c_api {

// Each pair of enumerations lists the same things in the same order, so a cast converts them.
static_assert(WGSLC_STATUS_OUT_OF_MEMORY == static_cast<int>(Status::out_of_memory));
static_assert(WGSLC_SEVERITY_INFO == static_cast<int>(Severity::info));

template <typename Range>
auto Views::view_each(const Range& items) {
  using View = decltype(view(items.front()));
  View* const array = items.empty() ? nullptr : std::pmr::polymorphic_allocator<View>(&arrays_).allocate(items.size());
  for (size_t index = 0; index < items.size(); ++index) std::construct_at(array + index, view(items[index]));
  return array;
}

wgslc_source_range Views::view(const SourceRange& range) {
  return {{range.begin.offset, range.begin.line, range.begin.column},
          {range.end.offset, range.end.line, range.end.column},
          view(range.file)};
}

wgslc_note Views::view(const Note& note) { return {.message = view(note.message), .range = view(note.range)}; }

wgslc_diagnostic Views::view(const Diagnostic& diagnostic) {
  return {.severity = static_cast<wgslc_severity>(diagnostic.severity),
          .message = view(diagnostic.message),
          .range = view(diagnostic.range),
          .notes = view_each(diagnostic.notes),
          .note_count = diagnostic.notes.size(),
          .code = view(diagnostic.code)};
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define WGSLC_STRUCT(type, c_type) c_type Views::view(const type& info) { c_type result{};
#define WGSLC_TEXT(name) result.name = view(info.name);
#define WGSLC_VALUE(type, name, initial) result.name = info.name;
#define WGSLC_MAYBE_VALUE(type, name) result.has_##name = info.name.has_value(); result.name = info.name.value_or(0);
#define WGSLC_VALUES(type, name, count) std::ranges::copy(info.name, result.name);
#define WGSLC_CHOICE(type, c_type, name, initial) result.name = static_cast<c_type>(info.name);
#define WGSLC_MAYBE_STRUCT(type, c_type, name) if (info.name) result.name = view_each(std::span(&*info.name, 1));
#define WGSLC_LIST(type, c_type, name, count) result.name = view_each(info.name); result.count = info.name.size();
#define WGSLC_END_STRUCT(c_type) return result; }
#include "wgslc/reflection.def"
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

wgslc_result Views::view(const Report& report) {
  return {.status = static_cast<wgslc_status>(report.status),
          .diagnostics = view_each(report.diagnostics),
          .diagnostic_count = report.diagnostics.size(),
          .wgsl = ""};
}

wgslc_race_check Views::view(const RaceCheck& check) { return {view(check.entry_point), check.followed_every_access}; }

wgslc_result Views::view(const Checked& checked) {
  wgslc_result result = view(static_cast<const Report&>(checked));
  result.race_checks = view_each(checked.race_checks);
  result.race_check_count = checked.race_checks.size();
  return result;
}

wgslc_result Views::view(const Linked& linked) {
  wgslc_result result = view(linked.module.report());
  result.files = view_each(linked.module.files());
  result.file_count = linked.module.files().size();
  result.wgsl = view(linked.wgsl);
  result.wgsl_size = linked.wgsl.size();
  return result;
}

wgslc_result Views::view(const Varied& varied) {
  wgslc_result result = view(static_cast<const Report&>(varied));
  result.files = view_each(varied.files);
  result.file_count = varied.files.size();
  return result;
}

wgslc_result Views::view(const Compiled& compiled) {
  wgslc_result result = view(static_cast<const Report&>(compiled));
  result.spirv = compiled.spirv.data();
  result.spirv_word_count = compiled.spirv.size();
  return result;
}

wgslc_result Views::view(const Reflected& reflected) {
  wgslc_result result = view(static_cast<const Report&>(reflected));
  result.reflection = view(reflected.reflection);
  result.entry_points = result.reflection.entry_points;
  result.entry_point_count = result.reflection.entry_point_count;
  result.structs = result.reflection.structs;
  result.struct_count = result.reflection.struct_count;
  return result;
}

}  // namespace wgslc::c_api
