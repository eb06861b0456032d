// WESL's conditional translation: `@if`, `@elif` and `@else` hide nodes before any name is declared.
#pragma once

#include <span>

#include "resolve/resolution.hpp"
#include "wgslc/options.hpp"

namespace wgslc {

class Defines {
 public:
  // Of two with one name, the last holds.
  Defines(std::span<const Define> all, Budget& budget) : by_name_(budget) {
    for (const Define& define : all) by_name_.at(0, KeyedName::of(define.name)) = &define;
  }

  // Null if there is none.
  [[nodiscard]] const Define* find(const KeyedName& name) const { return by_name_.find(0, name); }

 private:
  NameIndex<const Define*, 32> by_name_;
};

// Evaluates a WESL file's conditions, and fills in `file.fates`.
void hide_tokens(ResolvedFile& file, const Defines& defines);

// Makes one declaration's nodes, in the file's own copy of them, what its visible tokens would have parsed to.
void drop_hidden_nodes(ResolvedFile& file, uint32_t declaration);

}  // namespace wgslc
