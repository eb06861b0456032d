// How each name is spelled once all modules share one scope.
#pragma once

#include <forward_list>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "resolve/resolution.hpp"

namespace wgslc {

// Declarations already have distinct names. What is left is a name that would capture another's uses: a declaration
// that is named as a builtin that another module uses, and a local that is named as a declaration that was reached by
// an alias or a path. Those get a number.
class Spellings {
 public:
  Spellings(const Resolution& resolution, Diagnostics& diagnostics);

  // For the tokens of one declaration that name something, by their ids.
  std::unordered_map<TokenId, std::string_view> in(DeclarationId id);

 private:
  std::string_view fresh(std::string_view name);

  const Resolution& resolution_;
  std::vector<std::string_view> declarations_;
  std::unordered_set<std::string_view> taken_;  // Every word of every file, once a fresh name is needed.
  std::forward_list<std::string> made_names_;
};

}  // namespace wgslc
