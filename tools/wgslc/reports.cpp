// Writes each machine-readable format, with paths and messages escaped by its own rules.
#include "reports.hpp"

#include <cctype>

#include "files.hpp"
#include "json.hpp"
#include "wgslc/wgslc.hpp"

namespace wgslc::command {
namespace {

template <typename Predicate>
std::string percent_encode(std::string_view text, Predicate needs_escape) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string out;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (needs_escape(byte)) {
      out += {'%', kDigits[byte >> 4], kDigits[byte & 15]};
    } else {
      out += character;
    }
  }
  return out;
}

const std::string& file_of(const SourceRange& range, const FileReport& report) {
  return range.file.empty() || range.file == source_name(report.path) ? report.path : range.file;
}

/// The message, and a line for each note.
std::string message_with_notes(const Diagnostic& diagnostic) {
  std::string text = spell_out(diagnostic.message);
  for (const Note& note : diagnostic.notes) {
    const Position& at = note.range.begin;
    text += "\n";
    if (at.line != 0 && note.range.file != diagnostic.range.file) text += spell_out(note.range.file) + ":";
    if (at.line != 0) text += std::to_string(at.line) + ":" + std::to_string(at.column) + ": ";
    text += "note: " + spell_out(note.message);
  }
  return text;
}

std::string github_escape(std::string_view text, std::string_view special) {
  return percent_encode(text, [&](unsigned char byte) { return special.contains(static_cast<char>(byte)); });
}

/// GitHub matches an annotation to a file by its path from the repository's root.
std::string in_web_form(const std::string& file) {
  const std::string path = to_path(file).generic_string();
  return path.starts_with("./") ? path.substr(2) : path;
}

std::string github_properties(const std::string& path, const SourceRange& range) {
  std::string text = "file=" + spell_out(github_escape(in_web_form(path), "%\r\n:,"));
  if (range.begin.line == 0) return text;
  text += ",line=" + std::to_string(range.begin.line) + ",endLine=" + std::to_string(range.end.line);
  if (range.begin.line != range.end.line) return text;  // GitHub allows columns only within one line.
  return text + ",col=" + std::to_string(range.begin.column) + ",endColumn=" + std::to_string(range.end.column);
}

/// RFC 3986: a relative reference, or a `file` URI for an absolute path.
std::string uri_of(const std::string& path) {
  const auto is_reserved = [](unsigned char byte) {
    return std::isalnum(byte) == 0 && !std::string_view("-._~/").contains(static_cast<char>(byte));
  };
  std::string encoded = percent_encode(in_web_form(path), is_reserved);
  if (!to_path(path).has_root_directory()) return encoded;
  return (encoded.starts_with('/') ? "file://" : "file:///") + encoded;  // The second is for a drive on Windows.
}

/// SARIF 3.11.5 and 3.11.6: braces mark placeholders, and brackets mark links.
Json sarif_message(std::string_view message) {
  std::string text;
  for (const char character : message) {
    if (character == '{' || character == '}') text += character;
    if (character == '[' || character == ']') text += '\\';
    text += character;
  }
  return {{"text", text}};
}

Json sarif_location(const SourceRange& range, const FileReport& report) {
  Json location;
  Json& physical = location["physicalLocation"];
  physical["artifactLocation"]["uri"] = uri_of(file_of(range, report));
  if (range.begin.line != 0) {
    physical["region"] = {{"startLine", range.begin.line},
                          {"startColumn", range.begin.column},
                          {"endLine", range.end.line},
                          {"endColumn", range.end.column}};
  }
  return location;
}

/// GitHub asks for both descriptions and the help.
Json sarif_rule(const CodeInfo& info) {
  return {{"id", info.code},
          {"shortDescription", sarif_message(info.description)},
          {"fullDescription", sarif_message(std::string(info.description) + ".")},
          {"help", sarif_message(info.help)}};
}

}  // namespace

std::string json_report(const FileReport& report) {
  const auto file = [&](const SourceRange& range) -> const std::string& { return file_of(range, report); };
  Json line = {
      {"file", report.path}, {"ok", report.ok()}, {"diagnostics", JsonTrees::of_diagnostics(report.diagnostics, file)}};
  for (const RaceCheck& check : report.race_checks) {
    line["race_checks"].push_back(
        {{"entry_point", check.entry_point}, {"followed_every_access", check.followed_every_access}});
  }
  return json_text(line);
}

std::string github_report(const FileReport& report) {
  std::string out;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    out += "::";
    out += diagnostic.severity == Severity::info ? "notice" : tools::name_of(diagnostic.severity);
    out += " " + github_properties(file_of(diagnostic.range, report), diagnostic.range) + ",title=" + diagnostic.code +
           "::";
    out += github_escape(message_with_notes(diagnostic), "%\r\n") + "\n";
  }
  return out;
}

std::string sarif_results(const FileReport& report) {
  std::string out;
  for (const Diagnostic& diagnostic : report.diagnostics) {
    Json result;
    result["ruleId"] = diagnostic.code;
    result["level"] = diagnostic.severity == Severity::info ? "note" : tools::name_of(diagnostic.severity);
    result["message"] = sarif_message(message_with_notes(diagnostic));
    result["locations"].push_back(sarif_location(diagnostic.range, report));
    for (const Note& note : diagnostic.notes) {
      if (note.range.begin.line == 0) continue;
      Json location = sarif_location(note.range, report);
      location["id"] = result["relatedLocations"].size();
      location["message"] = sarif_message(note.message);
      result["relatedLocations"].push_back(std::move(location));
    }
    out += json_text(result);
  }
  return out;
}

std::string sarif_log(std::string_view result_lines) {
  Json log = {{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"}, {"version", "2.1.0"}};
  Json& run = log["runs"].emplace_back();
  Json& driver = run["tool"]["driver"] = {{"name", "wgslc"}, {"version", version()}};
  for (size_t index = 0; code_info(index) != nullptr; ++index) driver["rules"].push_back(sarif_rule(*code_info(index)));
  run["columnKind"] = "unicodeCodePoints";
  run["newlineSequences"] = {"\r\n", "\n", "\v", "\f", "\r", "\u0085", "\u2028", "\u2029"};
  Json& results = run["results"] = Json::array();
  while (!result_lines.empty()) {
    const std::string_view line = result_lines.substr(0, result_lines.find('\n') + 1);
    results.push_back(Json::parse(line));
    result_lines.remove_prefix(line.size());
  }
  return json_text(log, 2);
}

}  // namespace wgslc::command
