// Several files written as one text, in which a line `// file: NAME` begins each. The first is the root. A text with no
// such line is one nameless file of WGSL.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "wgslc/project.hpp"

namespace wgslc::test {

class FilesInText {
 public:
  /// The text must outlive this.
  explicit FilesInText(std::string_view text);

  [[nodiscard]] bool has(const std::string& name) const { return parts_.contains(name); }
  [[nodiscard]] Module check(const ModuleOptions& options = {}) const;

  /// A nameless file is only checked.
  [[nodiscard]] Linked link(const ModuleOptions& options = {}) const;

  /// Moves each place from its file to the whole text, and sorts the diagnostics by those.
  [[nodiscard]] Report in_whole_text(const Report& in_files) const;

 private:
  struct Part {
    std::string_view text;
    uint32_t lines_before = 0;
  };

  [[nodiscard]] Project project() const;

  std::string_view text_;
  std::string root_;
  std::map<std::string, Part> parts_;
};

}  // namespace wgslc::test
