// What the preprocessor gives: text with the segments that lead back to the files, or an error.
#pragma once

#include <string>
#include <vector>

#include "preprocess/scanner.hpp"

namespace wgslc::preprocess {

class Output {
 public:
  // Adds text that is spelled at `origin`.
  void append(std::string_view text, uint32_t origin, ExpansionId expansion = {});
  void append(const Token& token);

  [[nodiscard]] size_t size() const { return text_.size(); }

  // Hands the text over to `sources`. Its end stands for the place `end`.
  PlacedFile finish(Sources& sources, uint32_t end);

 private:
  std::string text_;
  std::vector<Segment> segments_;
};

// The first error ends the work, as the text that would follow it is not what its author meant.
struct Errors {
  Sources& sources;
  Diagnostics& diagnostics;

  [[noreturn]] void stop(Problem problem, const Token& token, std::string message) const;

  // As "expected `what`, found 'x'".
  [[noreturn]] void expected(std::string_view what, const Token& found) const;
};

}  // namespace wgslc::preprocess
