// Runs the preprocessor on files in memory.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/diagnostics.hpp"
#include "wgslc/options.hpp"

namespace wgslc::test {

/// By name. A text of `kUnreadable` stands for a file that cannot be read.
using Texts = std::map<std::string, std::string>;
inline constexpr char kUnreadable[] = "<unreadable>";

struct Preprocessed {
  Sources sources;
  Diagnostics diagnostics;
  std::vector<PlacedFile> results;  ///< For the root and then each joined file, up to the first error.
};

/// The root is "main.wgsl".
Preprocessed run_preprocessor(const Texts& texts, const ModuleOptions& options);

}  // namespace wgslc::test
