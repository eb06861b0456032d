// One file, parsed. It does not depend on who imports it, and is immutable, so modules and threads can share it.
#pragma once

#include <memory>

#include "base/diagnostics.hpp"
#include "syntax/ast.hpp"
#include "syntax/wesl.hpp"

namespace wgslc {

enum class Dialect : uint8_t { wgsl, wesl };

// Offsets here count from the start of the file.
struct Syntax {
  Syntax(SharedFile file, Dialect dialect);

  SharedFile file;
  Dialect dialect;
  Tokens tokens;
  Ast ast{tokens};
  WeslSyntax wesl;
  Diagnostics errors;

  // Whether the errors, if any, leave a fair picture of what the file declares. If not, checking what uses it would
  // bring only errors that follow from these.
  bool is_usable = true;
};

}  // namespace wgslc
