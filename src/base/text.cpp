#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/floats.hpp"
#include "base/unicode.hpp"

namespace wgslc {
namespace {

constexpr size_t kLongestArgument = 200;
constexpr size_t kLongestSuggestion = 48;

char lower_case(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// The insertions, deletions, replacements and swaps that turn `a` into `b`, or `limit` if that is no more.
size_t edit_distance(std::string_view a, std::string_view b, size_t limit) {
  // Only the cells near the diagonal can be under the limit.
  std::array<std::array<uint8_t, kLongestSuggestion + 1>, 3> rows;
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    row.fill(static_cast<uint8_t>(limit));
    size_t least = row[0] = static_cast<uint8_t>(i);
    for (size_t j = i > limit ? i - limit : 1; j <= std::min(b.size(), i + limit); ++j) {
      const int replace = lower_case(a[i - 1]) == lower_case(b[j - 1]) ? 0 : 1;
      int cost = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + replace});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) cost = std::min(cost, rows[(i + 1) % 3][j - 2] + 1);
      row[j] = static_cast<uint8_t>(cost);
      least = std::min<size_t>(least, row[j]);
    }
    if (least >= limit) return limit;
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

Argument::Argument(std::string_view text) : text_(utf8_prefix(text, kLongestArgument)) {
  if (text_.size() < text.size()) text_ += "...";
}

Argument::Argument(float number) : text_(shortest_decimal(number)) {}
Argument::Argument(double number) : text_(shortest_decimal(number)) {}

std::string substitute(std::string_view pattern, std::initializer_list<Argument> arguments) {
  std::string text;
  for (const Argument& argument : arguments) {
    const size_t hole = pattern.find("{}");
    text.append(pattern.substr(0, hole)).append(argument.text());
    pattern.remove_prefix(hole + 2);
  }
  return text.append(pattern);
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const CodePoint c = decode_utf8(text);
    result += is_printable(c.value) ? text.substr(0, c.length) : "?";
    text.remove_prefix(std::max(c.length, 1U));
  }
  return result;
}

std::string replace_all(std::string_view text, std::string_view old, std::string_view replacement) {
  std::string result;
  result.reserve(text.size());
  for (size_t at = text.find(old); at != std::string_view::npos; at = text.find(old)) {
    result.append(text.substr(0, at)).append(replacement);
    text.remove_prefix(at + old.size());
  }
  result.append(text);
  return result;
}

void add_to_list(std::string& list, std::string_view item) { list.append(list.empty() ? "" : ", ").append(item); }

std::string counted(uint64_t count, std::string_view noun) {
  return format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Suggestion::Suggestion(std::string_view word) : word_(word), distance_(std::min<size_t>(word.size() / 3, 3) + 1) {}

void Suggestion::consider(std::string_view candidate) {
  const size_t shorter = std::min(word_.size(), candidate.size());
  const size_t longer = std::max(word_.size(), candidate.size());
  if (longer > kLongestSuggestion || longer - shorter >= distance_ || candidate == word_) return;
  const size_t distance = edit_distance(word_, candidate, distance_);
  if (distance >= distance_) return;
  distance_ = distance;
  best_ = candidate;
}

std::string Suggestion::text() const { return best_.empty() ? "" : format("; did you mean '{}'?", best_); }

}  // namespace wgslc
