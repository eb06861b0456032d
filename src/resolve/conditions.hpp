// WESL's conditional translation: `@if`, `@elif` and `@else` hide nodes before any name is declared.
#pragma once

#include <span>

#include "resolve/resolution.hpp"
#include "wgslc/options.hpp"

namespace wgslc {

// Of two with one name, the last holds. Null if there is none.
const Define* find_define(std::span<const Define> defines, std::string_view name);

// Evaluates a WESL file's conditions, and fills in `file.hidden`.
void hide_tokens(ResolvedFile& file, std::span<const Define> defines);

// Makes one declaration's nodes, in the file's own copy of them, what its visible tokens would have parsed to.
void drop_hidden_nodes(ResolvedFile& file, uint32_t declaration);

}  // namespace wgslc
