// Where attributes may stand, their numeric arguments, and diagnostic filters (§2.3.3, §12).
#pragma once

#include <initializer_list>
#include <map>
#include <utility>

#include "check/expression_checker.hpp"

namespace wgslc {

// The attributes in one place, by kind.
struct Attributes {
  std::array<AttributeId, std::size(kAttributes)> ids{};

  AttributeId operator[](Attribute kind) const { return ids[index_of(kind)]; }
  [[nodiscard]] bool has(Attribute kind) const { return (*this)[kind] != AttributeId::none; }
};

class AttributeChecker : Context {
 public:
  // The filters in one place so far, by the two parts of their rules' names. A place may span joined files.
  struct Filter {
    FilterSeverity severity;
    Span place;
  };
  using Seen = std::map<std::pair<std::string_view, std::string_view>, Filter>;

  explicit AttributeChecker(ExpressionChecker& expressions)
      : Context(expressions.context()), expressions_(expressions) {}

  Attributes find(AttributeId first, std::initializer_list<Attribute> allowed);
  uint32_t integer_argument(AttributeId id, int64_t least);
  void apply_filters(AttributeId first, Filters& filters);
  void apply_filter(ExprId names, Filters& filters, Seen& seen, bool may_repeat);

 private:
  [[noreturn]] void unknown_attribute(TokenId token);

  ExpressionChecker& expressions_;
};

}  // namespace wgslc
