// Shows diagnostics to a person, as the command does.
#pragma once

#include <string>
#include <string_view>

#include "wgslc/diagnostic.hpp"
#include "wgslc/export.h"

namespace wgslc {

struct RenderOptions {
  std::string_view name = "shader";  ///< Stands for the file where a message has none.
  bool colour = false;               ///< With a terminal's escape sequences.
};

/// Each diagnostic and note as `file:line:column: severity: message`, above its source line and a caret. If memory ran
/// out, here or in the step, the text says only that.
WGSLC_API std::string render(const Report& report, const RenderOptions& options = {}) noexcept;

/// Spells out whatever could move a cursor, restyle or reorder text: `<U+001B>`, or `<FF>` for a stray byte.
/// `render` does this to all that it shows.
WGSLC_API std::string spell_out(std::string_view text) noexcept;

}  // namespace wgslc
