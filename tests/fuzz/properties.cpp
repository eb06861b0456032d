// The properties, worked out without the library's own helpers.
#include "fuzz/properties.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <stdexcept>
#include <string>
#include <unordered_set>
#include <utility>

#include <nlohmann/json.hpp>

#include "support/compile.hpp"

namespace wgslc::fuzz {
namespace {

using namespace std::string_view_literals;

constexpr size_t kLongestMessage = 4000;
constexpr std::array kLineBreaks{"\r\n"sv, "\n"sv, "\v"sv, "\f"sv, "\r"sv, "\u0085"sv, "\u2028"sv, "\u2029"sv};

bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

bool is_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return true;
  try {
    return !nlohmann::json(text).dump().empty();
  } catch (const nlohmann::json::type_error&) {
    return false;
  }
}

void check_text(std::string_view text) {
  require(is_utf8(text), "text is UTF-8", text);
  require(std::ranges::none_of(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7f; }),
          "text has no control characters", text);
  for (const std::string_view line_break : std::span(kLineBreaks).last(3)) {
    require(!text.contains(line_break), "text is one line", text);
  }
}

// Moves `at` forward to `offset`, counting lines and columns.
void advance(std::string_view source, Position& at, uint32_t offset) {
  while (at.offset < offset) {
    const std::string_view rest = source.substr(at.offset, offset - at.offset);
    const auto* line_break = kLineBreaks.end();
    if (rest[0] < ' ' || rest[0] > '~') {
      line_break = std::ranges::find_if(kLineBreaks, [&](std::string_view text) { return rest.starts_with(text); });
    }
    if (line_break != kLineBreaks.end()) {
      at = {.offset = at.offset + static_cast<uint32_t>(line_break->size()), .line = at.line + 1, .column = 1};
    } else {
      at.column += is_continuation(rest[0]) ? 0 : 1;
      ++at.offset;
    }
  }
}

void check_positions(std::string_view source, std::vector<Position> positions) {
  std::ranges::sort(positions, {}, &Position::offset);
  Position at{.offset = 0, .line = 1, .column = 1};
  for (const Position& position : positions) {
    require(position.offset == source.size() || !is_continuation(source[position.offset]),
            "a position is at the start of a character");
    advance(source, at, position.offset);
    require(position.line == at.line && position.column == at.column, "a line and column match their offset");
  }
}

void check_reflection(const Reflection& reflection, const PipelineOptions& options) {
  for (const EntryPointInfo& entry : reflection.entry_points) {
    check_text(entry.name);
    uint64_t bytes = 0;
    for (const WorkgroupVariableInfo& variable : entry.workgroup_variables) bytes += variable.bytes.value_or(0);
    require(bytes == entry.workgroup_bytes, "workgroup bytes add up");
    require(bytes <= options.max_workgroup_storage, "workgroup bytes are within the limit");
    const auto slot = [](const BindingInfo& binding) { return std::pair(binding.set, binding.binding); };
    require(std::ranges::adjacent_find(entry.bindings, std::greater_equal(), slot) == entry.bindings.end(),
            "bindings are distinct and in order");
    for (const BindingInfo& binding : entry.bindings) check_text(binding.type);
  }
  for (const StructInfo& structure : reflection.structs) {
    uint64_t end = 0;
    for (const MemberInfo& member : structure.members) {
      require(member.offset >= end, "members do not overlap");
      end = uint64_t{member.offset} + member.size;
    }
    require(end <= structure.size, "members lie within their structure");
  }
}

}  // namespace

void require(bool condition, std::string_view property, std::string_view detail) {
  if (!condition) throw std::runtime_error("violated: " + std::string(property) + "\n" + std::string(detail));
}

void check_report(std::string_view source, const Report& report) {
  require(report.status != Status::out_of_memory, "memory suffices");
  require(report.ok() == (std::ranges::count(report.diagnostics, Severity::error, &Diagnostic::severity) == 0),
          "a step fails exactly if it gives an error");

  std::vector<Position> positions;
  const auto check = [&](const std::string& message, const SourceRange& range) {
    require(!message.empty() && message.size() <= kLongestMessage, "a message is short", message);
    check_text(message);
    if (range.begin.line == 0) return;
    require(range.begin.offset <= range.end.offset && range.end.offset <= source.size(), "a range is in the source",
            message);
    positions.insert(positions.end(), {range.begin, range.end});
  };
  uint32_t previous = 0;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    check(diagnostic.message, diagnostic.range);
    for (const Note& note : diagnostic.notes) check(note.message, note.range);
    if (diagnostic.range.begin.line == 0) continue;
    require(std::exchange(previous, diagnostic.range.begin.offset) <= diagnostic.range.begin.offset,
            "diagnostics are in source order");
  }
  if (!positions.empty() && is_utf8(source)) check_positions(source, std::move(positions));
}

bool validate_once(std::span<const uint32_t> spirv, TargetEnv target) {
  static std::mutex mutex;
  static std::unordered_set<size_t> passed;  // The version word tells the targets apart.
  const size_t hash = std::hash<std::string_view>()({reinterpret_cast<const char*>(spirv.data()), spirv.size_bytes()});
  if (const std::scoped_lock lock(mutex); passed.contains(hash)) return false;
  test::validate(spirv, target);
  const std::scoped_lock lock(mutex);
  return passed.insert(hash).second;
}

Outcome check_pipeline_steps(std::string_view source, const Module& module, const PipelineOptions& options) {
  Outcome outcome{module.check_pipeline(options), module.compile(options), module.reflect(options)};
  const auto& [checked, compiled, reflected] = outcome;
  check_report(source, checked);
  check_report(source, compiled);
  check_report(source, reflected);
  require(compiled.ok() != compiled.spirv.empty(), "there is SPIR-V exactly if compiling succeeds");
  check_reflection(reflected.reflection, options);
  if (!compiled.ok()) return outcome;

  require(checked.ok(), "what compiles passes the check", test::describe(checked));
  require(reflected.ok(), "what compiles can be reflected", test::describe(reflected));
  if (validate_once(compiled.spirv, options.target)) {
    require(module.compile(options).spirv == compiled.spirv, "the same input gives the same words");
  }
  return outcome;
}

}  // namespace wgslc::fuzz
