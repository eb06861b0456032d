// Gives each distinct word and number of a file its id, through an open-addressed hash table.
#pragma once

#include <span>

#include "base/budget.hpp"
#include "syntax/tokens.hpp"

namespace wgslc {

class Interner {
 public:
  Interner(Tokens& tokens, Diagnostics& diagnostics);

  // These tokens have only their lengths so far. It gives them their names and their true kinds.
  void name(std::span<const TokenId> unnamed);

 private:
  void find_or_add(std::span<const TokenId> unnamed);
  NameId find_or_add_slowly(Token token);
  void classify(uint32_t first_new);
  void give_kinds(std::span<const TokenId> named);
  Token without_name(Token token);
  size_t next_slot(size_t at);
  void set_slots(size_t count);

  Tokens& tokens_;
  Diagnostics& diagnostics_;
  Budget budget_{diagnostics_, "telling names apart"};
  Vector<NameId, 2048> slots_;
  uint32_t shift_ = 0;  // A hash's top bits choose its slot.
};

}  // namespace wgslc
