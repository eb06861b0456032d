// One declaration's view of the module: the tokens and names of its file, and messages about them.
#pragma once

#include <string>
#include <string_view>

#include "check/module_state.hpp"

namespace wgslc {

class Context {
 public:
  // For a file's directives, there is no declaration.
  Context(ModuleState& module, const ResolvedFile& file, DeclarationId declaration)
      : module_(module), file_(file), declaration_(declaration) {}

 protected:
  static Span span(Span span) { return span; }
  [[nodiscard]] Span span(ExprId id) const { return file_.place(ast_.span(id)); }
  [[nodiscard]] Span span(TokenId id) const { return file_.span(id); }
  [[nodiscard]] Span span(AttributeId id) const { return span(ast_[id].token); }
  [[nodiscard]] std::string_view text(TokenId id) const { return tokens_.text(id); }
  [[nodiscard]] uint32_t offset(TokenId id) const { return file_.start + tokens_[id].offset(); }
  [[nodiscard]] NameId name(TokenId id) const { return tokens_[id].name(); }
  [[nodiscard]] TokenKind kind(TokenId id) const { return tokens_[id].kind(); }

  // The current declaration's name, as the host sees it.
  [[nodiscard]] std::string_view declared_name() const { return module_.resolution.declarations[declaration_].name; }

  // Null unless it names a module-scope declaration. One that is poisoned abandons the statement.
  [[nodiscard]] const Symbol* find_symbol(const Expr& e) const {
    if (e.kind != ExprKind::name || file_.meaning(e) == DeclarationId::none) return nullptr;
    const Symbol& symbol = module_.symbols[file_.meaning(e)];
    if (symbol.kind == Symbol::Kind::poisoned) throw Abandon{};
    return &symbol;
  }

  [[nodiscard]] Predeclared find_predeclared(const Expr& e) const {
    if (e.kind != ExprKind::name || file_.meaning(e) != DeclarationId::none) return {};
    return tokens_.names[e.name].predeclared;
  }

  // A context-dependent name from a table.
  template <class Enum, class Table>
  Enum context_name(ExprId id, const Table& table, Problem problem, std::string_view what) {
    if (const auto found = find_name<Enum>(table, text(ast_[id].token))) return *found;
    fail(problem, id, "unknown {} '{}'{}", what, id, suggest_name(table, text(ast_[id].token)));
  }

  template <class Place>
  void require(Extension extension, Place place) {
    if (!program_.extensions.has(extension)) missing_extension(extension, span(place));
  }

  [[nodiscard]] bool is_native() const { return program_.extensions.has(Extension::native); }

  // Of what WGSL rejects, and the native extensions allow.
  template <class Place>
  [[gnu::cold]] void warn_unportable(Place place, std::string_view message) {
    diagnostics_.add(Severity::warning, Problem::not_portable, span(place), std::string(message));
  }

  // In a message's arguments, a TypeId is spelled out, and a token or expression gives its text. These are out of line
  // so that the strings that they build take no room in their callers' frames.
  template <class Place, class... Arguments>
  [[gnu::cold, gnu::noinline]] void error(Problem problem, Place place, std::string_view pattern,
                                          const Arguments&... arguments) {
    diagnostics_.error(problem, span(place), format(pattern, describe(arguments)...));
    (name_alias(arguments), ...);
    ++module_.failures;
  }

  template <class Place, class... Arguments>
  [[noreturn, gnu::cold, gnu::noinline]] void fail(Problem problem, Place place, std::string_view pattern,
                                                   const Arguments&... arguments) {
    error(problem, place, pattern, arguments...);
    throw Abandon{};
  }

  template <class T>
  static Argument describe(const T& argument) {
    return Argument(argument);
  }
  [[nodiscard]] std::string describe(TypeId type) const { return types_.spell(type); }
  [[nodiscard]] std::string_view describe(TokenId token) const { return text(token); }
  [[nodiscard]] std::string_view describe(ExprId id) const { return source_text(span(id)); }

  // What a name's place needs it to be.
  enum class Wanted : uint8_t { value, type, callee, address_space, access, texel_format, majorness };

  // errors.cpp
  template <class T>
  void name_alias(const T& /*not_a_type*/) {}
  void name_alias(TypeId type);
  [[noreturn]] void misused_name(ExprId id, Wanted wanted);
  [[noreturn]] void wrong_type(const Operand& operand, TypeId wanted, std::string_view what);
  void redeclared(TokenId again, TokenId first);
  void needs_native(Span place);

  ModuleState& module_;
  const ResolvedFile& file_;
  DeclarationId declaration_;
  const Ast& ast_ = file_.ast();
  const Tokens& tokens_ = ast_.tokens;
  Program& program_ = module_.program;
  Diagnostics& diagnostics_ = module_.diagnostics;
  Types& types_ = program_.types;

 private:
  [[nodiscard]] std::string_view source_text(Span span) const;
  void missing_extension(Extension extension, Span place);
  [[noreturn]] void unknown_name(TokenId token, Wanted wanted);
  static bool can_be(DeclarationKind kind, Wanted wanted);
  static bool can_be(Meaning meaning, Wanted wanted);
  [[nodiscard]] std::string suggest_declared(TokenId token, Wanted wanted) const;
};

}  // namespace wgslc
