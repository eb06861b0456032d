// WESL's conditional translation: `@if`, `@elif` and `@else` hide nodes before any name is declared.
#pragma once

#include <span>
#include <unordered_map>

#include "resolve/resolution.hpp"
#include "wgslc/options.hpp"

namespace wgslc {

class Defines {
 public:
  // Of two with one name, the last holds.
  explicit Defines(std::span<const Define> all) {
    for (const Define& define : all) by_name_[define.name] = &define;
  }

  // Null if there is none.
  [[nodiscard]] const Define* find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
  }

 private:
  std::unordered_map<std::string_view, const Define*> by_name_;
};

// Evaluates a WESL file's conditions, and fills in `file.excluded` and `file.hidden`.
void hide_tokens(ResolvedFile& file, const Defines& defines);

// Makes one declaration's nodes, in the file's own copy of them, what its visible tokens would have parsed to.
void drop_hidden_nodes(ResolvedFile& file, uint32_t declaration);

}  // namespace wgslc
