// Messages that many rules share, and recovery from an error.
#include "base/limits.hpp"
#include "base/unicode.hpp"
#include "check/checker.hpp"
#include "lang/habits.hpp"

namespace wgslc {

// A message is one line, so it quotes no more than the first.
std::string_view Checker::source_text(Span span) const {
  const std::string_view text = program_.sources.text(span);
  size_t end = 0;
  for (CodePoint c; end < 400 && is_printable((c = decode_utf8(text.substr(end))).value);) {
    end += c.length;
  }
  return text.substr(0, end);
}

// Adds the user's own name for a type to the latest message, if this declaration or one that it uses has one.
void Checker::name_alias(TypeId type) {
  constexpr size_t kMostMentions = 64;
  const auto for_each_used = [&](uint32_t user, auto visit) {
    const std::span<const TokenId> mentions = ast_.mentions.slice(ast_.declarations[user].mentions);
    for (const TokenId mention : mentions.first(std::min(mentions.size(), kMostMentions))) {
      if (declared_[name(mention)] != 0) visit(declared_[name(mention)] - 1);
    }
  };
  TokenId alias{};
  const auto consider = [&](uint32_t index) {
    const DeclarationNode& node = ast_.declarations[index];
    const bool fits = kind(node.keyword) == TokenKind::kw_alias && symbols_[index].operand.type == type;
    if (fits && alias == TokenId{}) alias = ast_[node.binding].name;
  };
  for_each_used(current_declaration_, consider);
  for_each_used(current_declaration_, [&](uint32_t used) { for_each_used(used, consider); });
  if (alias != TokenId{}) {
    diagnostics_.note(span(alias), format("'{}' is the type named '{}' here", describe(type), text(alias)));
  }
}

void Checker::recover() {
  sound_ = false;
  chain_.clear();
  arguments_.clear();
  unevaluated_ = 0;
  evaluator_.fault.take();
  if (++abandoned_ > limits::kAbandonedStatements) {
    diagnostics_.stop(
        Problem::limit, kNowhere,
        format("stopped at the limit of {} statements that depend on errors", limits::kAbandonedStatements));
  }
}

void Checker::report_fault(ExprId place) {
  const std::string message = evaluator_.fault.take();
  if (unevaluated_ == 0) fail(evaluator_.fault.problem(), place, "{}", message);
}

void Checker::missing_extension(Extension extension, Span place) {
  std::string subject = format("'{}'", source_text(place));
  if (extension == Extension::pointer_composite_access) {
    subject = "reaching into the pointer " + subject + " without '*'";
  }
  if (extension == Extension::texture_and_sampler_let) subject = "a 'let' of a texture or sampler";
  if (extension == Extension::swizzle_assignment) subject = "assigning to " + subject;
  if (disabled_.has(extension)) {
    diagnostics_.error(Problem::missing_extension, place,
                       subject + format(" needs the feature '{}', which is disabled", name_of(extension)));
  } else {
    diagnostics_.error(Problem::missing_extension, place,
                       subject + format(" needs 'enable {};' at the top of the file", name_of(extension)));
  }
  throw Abandon{};
}

void Checker::redeclared(TokenId again, TokenId first) {
  error(Problem::redeclared_name, again, "'{}' is already declared in this scope", again);
  diagnostics_.note(span(first), "the first declaration is here");
}

void Checker::unknown_name(TokenId token) {
  constexpr uint64_t kMostComparisons = 200'000;
  const bool called = kind(TokenId{index_of(token) + 1}) == TokenKind::left_paren;
  std::string advice = habit_advice(Habit::type, text(token));
  if (advice.empty()) advice = habit_advice(called ? Habit::function : Habit::value, text(token));
  suggestion_work_ += ast_.bindings.size();
  if (advice.empty() && suggestion_work_ < kMostComparisons) {
    Suggestion suggestion(text(token));
    const DeclarationNode& current = ast_.declarations[current_declaration_];
    const bool wants_type = kind(TokenId{index_of(token) - 1}) == TokenKind::colon;
    for (uint32_t id = index_of(current.binding) + 1; in_function_ && !wants_type && id < ast_.bindings.size(); ++id) {
      const TokenId local = ast_[BindingId{id}].name;
      if (local >= token || local < current.keyword) break;
      if (text(local) == text(token)) advice = "; the local of that name is not in scope here";
      suggestion.consider(text(local));
    }
    for (const DeclarationNode& node : ast_.declarations) {
      if (kind(node.keyword) != TokenKind::kw_const_assert) suggestion.consider(text(ast_[node.binding].name));
    }
    for (const PredeclaredName& row : predeclared_names()) {
      if (row.meaning.meaning > Meaning::reserved) suggestion.consider(row.name);
    }
    if (advice.empty()) advice = suggestion.text();
  }
  fail(Problem::undeclared_name, token, "'{}' is not declared{}", token, advice);
}

void Checker::misused_name(ExprId id, std::string_view wanted) {
  const Expr& e = ast_[id];
  if (e.kind != ExprKind::name && e.kind != ExprKind::local)
    fail(Problem::misused_name, id, "expected {}, found an expression", wanted);
  std::string_view is = "a value";
  TokenId declared{};
  if (e.kind == ExprKind::local) {
    declared = ast_[e.local].name;
    if (locals_[e.local].in_memory()) is = "a variable";
  } else if (const Symbol* symbol = find_symbol(e)) {
    declared = ast_[ast_.declarations[declared_[name(e.token)] - 1].binding].name;
    if (symbol->operand.in_memory()) is = "a variable";
    if (symbol->kind == Symbol::Kind::type) is = "a type";
    if (symbol->kind == Symbol::Kind::function) is = "a function";
  } else {
    switch (find_predeclared(e).meaning) {
      case Meaning::none: unknown_name(e.token);
      case Meaning::address_space: is = "an address space"; break;
      case Meaning::access: is = "an access mode"; break;
      case Meaning::texel_format: is = "a texel format"; break;
      case Meaning::function: is = "a builtin function"; break;
      default: is = "a type";
    }
  }
  const bool callable = wanted == "a value" && is.ends_with("function");
  error(Problem::misused_name, e.token, "expected {}, but '{}' is {}{}", wanted, e.token, is,
        callable ? "; add '(...)' to call it" : "");
  if (declared != TokenId{}) diagnostics_.note(span(declared), format("'{}' is declared here", text(declared)));
  throw Abandon{};
}

void Checker::too_late(const Operand& operand, Phase latest, std::string_view what) {
  error(Problem::not_constant, operand.source, "{} must be {}", what,
        latest == Phase::constant ? "a const-expression" : "a const-expression or an override-expression");
  const ExprId culprit = last_of_phase_[index_of(operand.phase)];
  const std::string_view when = operand.phase == Phase::runtime ? "at run time" : "when a pipeline is created";
  if (culprit != ExprId::none) {
    diagnostics_.note(span(culprit), format("'{}' is known only {}", describe(culprit), when));
  }
  throw Abandon{};
}

void Checker::wrong_type(const Operand& operand, TypeId wanted, std::string_view what) {
  std::string advice;
  const Type& have = types_[operand.type];
  const Type& want = types_[wanted];
  if (is_numeric(wanted) && is_numeric(operand.type) && with_scalar(operand.type, want.scalar) == wanted) {
    advice = wanted == kBool ? "; compare it, as in 'x != 0'" : format("; convert it with '{}(...)'", describe(wanted));
  } else if (is_vector(wanted) && is_scalar(operand.type) && converts(have.scalar, want.scalar)) {
    advice = format("; repeat it in a vector with '{}(...)'", describe(wanted));
  } else if (wanted == kBool && have.kind == TypeKind::vector && have.scalar == Scalar::boolean) {
    advice = "; reduce it with 'all(...)' or 'any(...)'";
  } else if (want.kind == TypeKind::pointer && want.element == operand.type) {
    advice = "; take its address with '&'";
  } else if (have.kind == TypeKind::pointer && have.element == wanted) {
    advice = "; dereference it with '*'";
  }
  fail(Problem::type_mismatch, operand.source, "{} must be '{}', but is '{}'{}", what, wanted, operand.type, advice);
}

}  // namespace wgslc
