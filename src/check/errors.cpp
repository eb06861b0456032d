// Messages that many rules share.
#include "base/unicode.hpp"
#include "check/advice.hpp"
#include "check/context.hpp"
#include "lang/habits.hpp"
#include "resolve/declared_names.hpp"

namespace wgslc {

// A message is one line, so it quotes no more than the first.
std::string_view Context::source_text(Span span) const {
  const std::string_view text = program_.sources.text(span);
  constexpr size_t kLongest = 400;  // More than `format` shows.
  size_t end = 0;
  for (CodePoint c; end < kLongest && is_printable((c = decode_utf8(text.substr(end))).value);) {
    end += c.length;
  }
  return text.substr(0, end);
}

// Adds the user's own name for a type to the latest message, if this declaration or one that it uses has one.
void Context::name_alias(TypeId type) {
  constexpr size_t kMostMentions = 64;
  const Resolution& resolution = module_.resolution;
  const auto for_each_used = [&](DeclarationId user, auto visit) {
    const ResolvedFile& file = *resolution.declarations[user].file;
    const std::span<const Mention> mentions = file.ast().mentions.slice(resolution.node(user).mentions);
    for (const Mention mention : mentions.first(std::min(mentions.size(), kMostMentions))) {
      if (is_declaration(file.names[mention.name])) visit(file.names[mention.name]);
    }
  };
  DeclarationId alias = DeclarationId::none;
  const auto consider = [&](DeclarationId id) {
    const bool fits = resolution.node(id).kind == DeclarationKind::alias && module_.symbols[id].operand.type == type;
    if (fits && alias == DeclarationId::none) alias = id;
  };
  for_each_used(declaration_, consider);
  for_each_used(declaration_, [&](DeclarationId used) { for_each_used(used, consider); });
  if (alias == DeclarationId::none) return;
  diagnostics_.note(resolution.span(alias),
                    format("'{}' is the type named '{}' here", describe(type), resolution.declarations[alias].name));
}

// One option mends them all, so only a file's first is reported.
void Context::needs_native(Span place) {
  if (std::exchange(module_.told_of_native[file_.start], true)) return;
  error(Problem::needs_native, place, "'{}' is a native extension, which WGSL does not have", source_text(place));
}

// It returns only if the extension is turned on after all.
void Context::missing_extension(Extension extension, Span place) {
  if (wgslc::is_native(extension) && !is_native()) {
    needs_native(place);
    throw Abandon{};
  }
  if (extension == Extension::subgroups && is_native() && !module_.disabled.has(extension)) {
    warn_unportable(place,
                    format("in WGSL, '{}' needs 'enable subgroups;' at the top of the file", source_text(place)));
    program_.extensions.add(extension);
    return;
  }

  std::string subject = format("'{}'", source_text(place));
  if (extension == Extension::pointer_composite_access) {
    subject = "reaching into the pointer " + subject + " without '*'";
  }
  if (extension == Extension::texture_and_sampler_let) subject = "a 'let' of a texture or sampler";
  if (extension == Extension::swizzle_assignment) subject = "assigning to " + subject;
  if (module_.disabled.has(extension)) {
    diagnostics_.error(Problem::missing_extension, place,
                       subject + format(" needs the feature '{}', which is disabled", name_of(extension)));
  } else {
    diagnostics_.error(Problem::missing_extension, place,
                       subject + format(" needs 'enable {};' at the top of the file", name_of(extension)));
  }
  throw Abandon{};
}

void Context::redeclared(TokenId again, TokenId first) {
  report_redeclaration(diagnostics_, text(again), span(again), span(first));
  ++module_.failures;
}

void Context::unknown_name(TokenId token, Wanted wanted) {
  std::string advice = habit_advice(Habit::type, text(token));
  if (advice.empty()) advice = habit_advice(wanted == Wanted::callee ? Habit::function : Habit::value, text(token));
  const size_t candidates = ast_.declarators.size() + file_.syntax->wesl.imports.size();
  if (advice.empty() && module_.affords_advice(candidates)) advice = suggest_declared(token, wanted);
  fail(Problem::undeclared_name, token, "'{}' is not declared{}", token, advice);
}

bool Context::can_be(DeclarationKind kind, Wanted wanted) {
  switch (kind) {
    case DeclarationKind::const_:
    case DeclarationKind::override_:
    case DeclarationKind::variable: return wanted == Wanted::value;
    case DeclarationKind::alias:
    case DeclarationKind::structure: return wanted == Wanted::type || wanted == Wanted::callee;
    case DeclarationKind::function: return wanted == Wanted::callee;
    case DeclarationKind::const_assert:
    case DeclarationKind::broken: return false;
  }
  unreachable();
}

bool Context::can_be(Meaning meaning, Wanted wanted) {
  switch (wanted) {
    case Wanted::value: return meaning == Meaning::ray_constant;
    case Wanted::type: return is_type(meaning);
    case Wanted::callee: return is_type(meaning) || meaning == Meaning::function;
    case Wanted::address_space: return meaning == Meaning::address_space;
    case Wanted::access: return meaning == Meaning::access;
    case Wanted::texel_format: return meaning == Meaning::texel_format;
    case Wanted::majorness: return meaning == Meaning::majorness;
  }
  unreachable();
}

// Only a name that is in scope, and of the kind that the place needs.
std::string Context::suggest_declared(TokenId token, Wanted wanted) const {
  Suggestion suggestion(text(token));
  const DeclarationNode& current = module_.resolution.node(declaration_);
  const bool in_body = current.kind == DeclarationKind::function && token > ast_[current.body].token;
  for (const Declarator& local : ast_.declarators.slice(current.declarators).subspan(1)) {
    if (!in_body || wanted != Wanted::value || local.name > token) break;
    if (text(local.name) == text(token)) {
      return file_.hides(local.name) ? "; the local of that name is under a condition that is false"
                                     : "; the local of that name is not in scope here";
    }
    if (local.scope_start <= token && token < local.scope_end && !file_.hides(local.name)) {
      suggestion.consider(text(local.name));
    }
  }
  for (const DeclarationNode& node : ast_.declarations) {
    if (!node.has_name()) continue;
    const std::string_view declared = text(ast_[node.declarator].name);
    if (declared == text(token)) return "; its declaration is under a condition that is false";
    if (!file_.hides(node.keyword) && &node != &current && can_be(node.kind, wanted)) suggestion.consider(declared);
  }
  for (const Import& import : file_.syntax->wesl.imports) {
    if (import.bound != NameId::none && !file_.hides(import.token)) suggestion.consider(tokens_.text(import.bound));
  }
  for (const PredeclaredName& row : predeclared_names()) {
    if (wgslc::is_native(row.meaning.extension) && !is_native()) continue;
    if (can_be(row.meaning.meaning, wanted)) suggestion.consider(row.name);
  }
  if (wanted == Wanted::value) {
    for (const TokenKind literal : {TokenKind::kw_true, TokenKind::kw_false}) suggestion.consider(spelling(literal));
  }
  return suggestion.text();
}

void Context::misused_name(ExprId id, Wanted wanted) {
  constexpr std::string_view kWanted[] = {
      "a value",        "a type",         "a function or a type",      "an address space",
      "an access mode", "a texel format", "'row_major' or 'col_major'"};
  const std::string_view expected = kWanted[index_of(wanted)];
  const Expr& e = ast_[id];
  if (e.kind != ExprKind::name && e.kind != ExprKind::local) {
    fail(Problem::misused_name, id, "expected {}, found an expression", expected);
  }
  const Symbol* symbol = find_symbol(e);
  const Meaning meaning = find_predeclared(e).meaning;
  std::string_view is = "a value";
  Span declared = kNowhere;
  if (e.kind == ExprKind::local) {
    declared = span(ast_[e.local].name);
    if (ast_[e.local].is_variable) is = "a variable";
  } else if (symbol != nullptr) {
    declared = module_.resolution.span(file_.meaning(e.token));
    if (symbol->operand.in_memory()) is = "a variable";
    if (symbol->kind == Symbol::Kind::type) is = "a type";
    if (symbol->kind == Symbol::Kind::function) is = "a function";
  } else {
    if (meaning == Meaning::none) unknown_name(e.token, wanted);
    if (const Extension needed = find_predeclared(e).extension; wgslc::is_native(needed)) require(needed, e.token);
    if (meaning == Meaning::majorness) is = "a layout of a subgroup matrix";
    if (meaning == Meaning::byte_component) is = "only for the components of a subgroup matrix";
    if (meaning == Meaning::address_space) is = "an address space";
    if (meaning == Meaning::access) is = "an access mode";
    if (meaning == Meaning::texel_format) is = "a texel format";
    if (meaning == Meaning::function) is = "a builtin function";
    if (is_type(meaning)) is = "a type";
  }
  const bool is_function =
      meaning == Meaning::function || (symbol != nullptr && symbol->kind == Symbol::Kind::function);
  std::string advice;
  if (wanted == Wanted::value && is_function) advice = "; add '(...)' to call it";
  if (wanted == Wanted::callee && e.left != ExprId::none) advice = comparison_advice(text(e.token));
  error(Problem::misused_name, e.token, "expected {}, but '{}' is {}{}", expected, e.token, is, advice);
  if (declared.offset != kNowhere.offset) diagnostics_.note(declared, format("'{}' is declared here", text(e.token)));
  throw Abandon{};
}

void Context::wrong_type(const Operand& operand, TypeId wanted, std::string_view what) {
  fail(Problem::type_mismatch, operand.source, "{} must be '{}', but is '{}'{}", what, wanted, operand.type,
       Adviser(*this).for_conversion(operand, wanted));
}

}  // namespace wgslc
