#include <algorithm>

#include "check/attribute_checker.hpp"
#include "lang/habits.hpp"

namespace wgslc {

void AttributeChecker::unknown_attribute(TokenId token) {
  if (kind(token) == TokenKind::kw_const) {
    fail(Problem::invalid_attribute, token, "'@const' is only for builtin functions");
  }
  const std::string advice = habit_advice(Habit::attribute, text(token));
  fail(Problem::invalid_attribute, token, "unknown attribute '@{}'{}", token,
       advice.empty() ? suggest_name(kAttributes, text(token)) : advice);
}

Attributes AttributeChecker::find(AttributeId first, std::initializer_list<Attribute> allowed) {
  Attributes found;
  for (const AttributeId id : ast_.list(first)) {
    const Attribute kind = ast_[id].kind;
    if (kind == Attribute::unknown) unknown_attribute(ast_[id].token);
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

uint32_t AttributeChecker::integer_argument(AttributeId id, int64_t least) {
  const ExprId argument = ast_[id].arguments;
  const int64_t value =
      expressions_.integer_of(expressions_.integer(argument, Phase::constant, "an attribute's argument"));
  if (value < least) {
    fail(Problem::invalid_attribute, argument, "'@{}' must be at least {}, but is {}", ast_[id].token, least, value);
  }
  return static_cast<uint32_t>(value);
}

void AttributeChecker::apply_filters(AttributeId first, Filters& filters) {
  Seen seen;
  for (const AttributeId id : ast_.list(first)) {
    if (ast_[id].kind == Attribute::diagnostic) {
      expressions_.attempt([&] { apply_filter(ast_[id].arguments, filters, seen, false); });
    }
  }
}

// `names` are a severity and a rule. Directives may repeat themselves, and attributes may not.
void AttributeChecker::apply_filter(ExprId names, Filters& filters, Seen& seen, bool may_repeat) {
  const auto severity = context_name<FilterSeverity>(names, kSeverityNames, Problem::diagnostic_filter, "severity");
  const Expr& rule = ast_[ast_[names].next];
  const bool dotted = rule.right != ExprId::none;
  const std::pair key(text(rule.token), dotted ? text(ast_[rule.right].token) : "");
  const auto [entry, is_first] = seen.try_emplace(key, Filter{severity, span(names)});
  if (const Filter& earlier = entry->second; !is_first && (!may_repeat || earlier.severity != severity)) {
    error(Problem::diagnostic_filter, rule.token, "this rule already has a filter here");
    diagnostics_.note(earlier.place, format("its severity is set to '{}'", kSeverityNames[index_of(earlier.severity)]));
    return;
  }
  // Chrome puts its name before this one.
  const bool is_for_matrices = text(dotted ? ast_[rule.right].token : rule.token) == "subgroup_matrix_uniformity" &&
                               (!dotted || text(rule.token) == "chromium");
  if (is_for_matrices && is_native()) {
    filters[index_of(DiagnosticRule::subgroup_matrix_uniformity)] = severity;
    return;
  }
  if (dotted && text(rule.token) != "wgslc") return;  // Another implementation's rule.
  const std::string whole = dotted ? format("wgslc.{}", text(ast_[rule.right].token)) : format("{}", text(rule.token));
  if (const auto known = find_name<uint32_t>(kDiagnosticRuleNames, whole)) {
    filters[*known] = severity;
  } else {
    diagnostics_.add(Severity::warning, Problem::diagnostic_filter, span(rule.token),
                     format("unknown diagnostic rule '{}'{}", whole, suggest_name(kDiagnosticRuleNames, whole)));
  }
}

}  // namespace wgslc
