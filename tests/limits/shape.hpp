// Generated shaders that each grow in one direction, and the outcomes that they must have.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "wgslc/wgslc.hpp"

namespace wgslc::test {

struct Shape {
  std::string name;
  /// Text between backquotes is written `count` times, with `#` counting from 0 and `$` from 1. Elsewhere `#` is the
  /// count itself. It may hold several files (see `FilesInText`), and then is linked too.
  std::string pattern;
  size_t accepted = 0;  ///< A count that compiles, or 0.
  size_t refused = 0;   ///< A count that does not, or 0.
  std::string message;  ///< Part of an error at that count or, if there is none, of a warning at the other.
  PipelineOptions options;

  [[nodiscard]] std::string source(size_t count) const;
  /// The largest count whose source has at most this many bytes.
  [[nodiscard]] size_t count_for(size_t bytes) const;
};

using Shapes = std::vector<Shape>;

/// The size of the part of a shape that does not grow. The defaults are just within the limits.
struct Scale {
  size_t depth = 250;
  size_t width = 16'000;
};

Shapes limit_shapes();
Shapes chain_shapes();
Shapes product_shapes(Scale scale);
Shapes faulty_shapes(Scale scale);
Shapes wesl_shapes(Scale scale);
Shapes all_shapes(Scale scale);

/// A fixed number of copies, with `?` counting from 0 and `'` from 1.
std::string times(size_t count, std::string_view text);

/// A compute shader with the storage array `o`, the varying `i` and the uniform vector `g`.
std::string shader(std::string_view body, std::string_view declarations = "");

/// Runs `work` on a thread with the smallest stack that the library supports.
void on_small_stack(std::function<void()> work);

}  // namespace wgslc::test
