// Where attributes may stand, their numeric arguments, and diagnostic filters (§2.3.3, §12).
#include <algorithm>

#include "check/checker.hpp"

namespace wgslc {

Checker::Attributes Checker::attributes(AttributeId first, std::initializer_list<Attribute> allowed) {
  Attributes found;
  for (const AttributeId id : ast_.list(first)) {
    const Attribute kind = ast_[id].kind;
    if (std::ranges::find(allowed, kind) == allowed.end()) {
      error(Problem::invalid_attribute, id, "'@{}' applies only to {}", row_of(kind).name, row_of(kind).applies_to);
    } else if (found.has(kind) && kind != Attribute::diagnostic) {
      error(Problem::invalid_attribute, id, "'@{}' is given twice", row_of(kind).name);
    } else {
      found.ids[index_of(kind)] = id;
    }
  }
  return found;
}

uint32_t Checker::attribute_number(AttributeId id, int64_t least) {
  const ExprId argument = ast_[id].arguments;
  const int64_t number = integer_of(integer(argument, Phase::constant, "an attribute's argument"));
  if (number < least)
    fail(Problem::invalid_attribute, argument, "'@{}' must be at least {}, but is {}", ast_[id].token, least, number);
  return static_cast<uint32_t>(number);
}

void Checker::apply_filters(AttributeId first, bool only_filters) {
  if (only_filters) attributes(first, {Attribute::diagnostic});
  HashMap<ExprId, 8> seen;
  for (const AttributeId id : ast_.list(first)) {
    if (ast_[id].kind == Attribute::diagnostic) attempt([&] { apply_filter(ast_[id].arguments, seen, false); });
  }
}

// `words` are a severity and a rule. Directives may repeat themselves, and attributes may not.
void Checker::apply_filter(ExprId words, HashMap<ExprId, 8>& seen, bool may_repeat) {
  const auto severity = word<FilterSeverity>(words, kSeverityNames, "severity");
  const Expr& rule = ast_[ast_[words].next];
  const bool dotted = rule.right != ExprId::none;
  ExprId& earlier = seen[pair_key(name(rule.token), dotted ? name(ast_[rule.right].token) : NameId::none)];
  if (earlier != ExprId::none && !(may_repeat && name(ast_[earlier].token) == name(ast_[words].token))) {
    error(Problem::diagnostic_filter, rule.token, "this rule already has a filter here");
    diagnostics_.note(span(earlier), format("its severity is set to '{}'", describe(earlier)));
    return;
  }
  earlier = words;
  if (dotted) return;  // Another implementation's rule.
  if (const auto known = find_name<uint32_t>(kDiagnosticRuleNames, text(rule.token))) {
    filters_[*known] = severity;
  } else {
    diagnostics_.add(Severity::warning, Problem::diagnostic_filter, span(rule.token),
                     format("unknown diagnostic rule '{}'{}", text(rule.token),
                            suggest_name(kDiagnosticRuleNames, text(rule.token))));
  }
}

}  // namespace wgslc
