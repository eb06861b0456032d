// The module as a whole: directives, module-scope names, and the order of declarations (§4, §5).
#include <algorithm>

#include "check/checker.hpp"

namespace wgslc {

Checker::Checker(const Ast& ast, Extensions disabled, Program& program, Diagnostics& diagnostics)
    : ast_(ast),
      disabled_(disabled),
      program_(program),
      diagnostics_(diagnostics),
      declared_(ast.tokens.names.size(), 0),
      symbols_(ast.declarations.size(), {}),
      locals_(ast.bindings.size(), {}) {
  program_.declarations.resize(ast.declarations.size());
  program_.code.reserve(ast.expressions.size() / 2 + ast.statements.size());
  program_.lists.reserve(ast.expressions.size() / 2);
  emit(inst::Return{});  // Id 0 is `none`.
}

void Checker::run() {
  directives();
  declare_names();
  check_in_dependency_order();
  number_overrides();
  aliasing_.check(program_, ast_, diagnostics_);
  check_resources();
}

void Checker::directives() {
  program_.extensions.add(Extension::none);
  for (uint32_t index = kEnableExtensions; index < std::size(kExtensionNames); ++index) {
    const auto extension = static_cast<Extension>(index);
    if (!disabled_.has(extension)) program_.extensions.add(extension);
  }
  HashMap<ExprId, 8> filters;
  for (const Directive& directive : ast_.directives) {
    if (kind(directive.keyword) == TokenKind::kw_diagnostic) {
      attempt([&] { apply_filter(directive.words, filters, true); });
    } else {
      extension_directive(directive);
    }
  }
}

void Checker::extension_directive(const Directive& directive) {
  const bool enables = kind(directive.keyword) == TokenKind::kw_enable;
  for (const ExprId id : ast_.list(directive.words)) {
    const std::string_view word = text(ast_[id].token);
    const auto extension = find_name<Extension>(kExtensionNames, word);
    if (!extension) {
      const std::span<const std::string_view> names(kExtensionNames);
      error(Problem::unknown_extension, id, "unknown extension '{}'{}", word,
            suggest_name(enables ? names.first(kEnableExtensions) : names.subspan(kEnableExtensions), word));
      continue;
    }
    const Extension implied = *extension == Extension::subgroup_size_control ? Extension::subgroups : *extension;
    if (needs_enable(*extension) != enables) {
      error(Problem::unknown_extension, id, "'{}' goes after '{}', not '{}'", word, enables ? "requires" : "enable",
            directive.keyword);
    } else if (disabled_.has(*extension) || disabled_.has(implied)) {
      error(Problem::missing_extension, id, "the feature '{}' is disabled",
            name_of(disabled_.has(implied) ? implied : *extension));
    }
    program_.extensions.add(*extension);
    program_.extensions.add(implied);
  }
}

void Checker::declare_names() {
  for (uint32_t index = 0; index < ast_.declarations.size(); ++index) {
    const DeclarationNode& node = ast_.declarations[index];
    if (kind(node.keyword) == TokenKind::kw_const_assert) continue;
    const TokenId token = ast_[node.binding].name;
    if (const uint32_t first = declared_[name(token)]; first != 0) {
      redeclared(token, ast_[ast_.declarations[first - 1].binding].name);
    } else {
      declared_[name(token)] = index + 1;
    }
  }
}

const Checker::Symbol* Checker::find_symbol(const Expr& name) const {
  const uint32_t index = name.kind == ExprKind::name ? declared_[this->name(name.token)] : 0;
  if (index == 0) return nullptr;
  if (symbols_[index - 1].kind == Symbol::Kind::poisoned) throw Abandon{};
  return &symbols_[index - 1];
}

Predeclared Checker::find_predeclared(const Expr& name) const {
  if (name.kind != ExprKind::name || declared_[this->name(name.token)] != 0) return {};
  return ast_.tokens.names[this->name(name.token)].predeclared;
}

// A depth-first search with a stack of its own, since a chain of declarations may be of any length. In a cycle, the
// declaration that is checked first finds the next one still poisoned.
void Checker::check_in_dependency_order() {
  struct Visit {
    uint32_t next_mention = 0;
    uint32_t depth = 0;  // In `path`, from 1.
    bool done = false;
  };
  Vector<Visit, 32> visits(ast_.declarations.size(), {});
  Vector<uint32_t, 16> path;
  const auto enter = [&](uint32_t index) {
    path.add(index);
    visits[index] = {ast_.declarations[index].mentions.begin, path.size()};
  };
  for (uint32_t root = 0; root < ast_.declarations.size(); ++root) {
    if (!visits[root].done) enter(root);
    while (!path.empty()) {
      const uint32_t index = path.back();
      if (visits[index].next_mention == ast_.declarations[index].mentions.end) {
        declaration(path.pop());
        visits[index].done = true;
        continue;
      }
      const TokenId mention = ast_.mentions[visits[index].next_mention++];
      const uint32_t used = declared_[name(mention)];
      if (used == 0 || visits[used - 1].done) continue;
      if (visits[used - 1].depth == 0) {
        enter(used - 1);
      } else {
        report_cycle(path.from(visits[used - 1].depth - 1), mention);
      }
    }
  }
}

void Checker::report_cycle(std::span<const uint32_t> cycle, TokenId mention) {
  constexpr size_t kShown = 10;
  std::string chain;
  for (const uint32_t index : cycle.first(std::min(cycle.size(), kShown))) {
    chain += format("{} -> ", text(ast_[ast_.declarations[index].binding].name));
  }
  if (cycle.size() > kShown) chain += "... -> ";
  const bool function = kind(ast_.declarations[cycle[0]].keyword) == TokenKind::kw_fn;
  error(Problem::dependency_cycle, mention,
        function ? "'{}' is recursive, which WGSL does not allow: {}{}" : "'{}' depends on itself: {}{}", mention,
        chain, mention);
}

void Checker::declaration(uint32_t index) {
  const DeclarationNode& node = ast_.declarations[index];
  const Binding& binding = ast_[node.binding];
  const TokenKind keyword = kind(node.keyword);
  Declaration& declaration = program_.declarations[DeclarationId{index}];
  Symbol& symbol = symbols_[index];
  current_declaration_ = index;
  declaration.override_code.begin = program_.override_code.size();
  if (keyword != TokenKind::kw_fn && keyword != TokenKind::kw_var && keyword != TokenKind::kw_override) {
    attributes(binding.attributes, {});
  }
  attempt([&] {
    using Kind = Symbol::Kind;
    switch (keyword) {
      case TokenKind::kw_const: symbol = {Kind::value, {}, initializer(binding, true)}; break;
      case TokenKind::kw_override: symbol = {Kind::value, {}, override_declaration(binding, declaration)}; break;
      case TokenKind::kw_var: symbol = {Kind::value, {}, global_variable(binding, node.keyword, declaration)}; break;
      case TokenKind::kw_alias: symbol = {Kind::type, {}, {type(binding.type)}}; break;
      case TokenKind::kw_struct: symbol = {Kind::type, {}, {structure(node)}}; break;
      case TokenKind::kw_const_assert: const_assertion(binding.initializer); break;
      default:
        if (function(node, DeclarationId{index})) symbol = {Kind::function, FunctionId{program_.functions.size() - 1}};
    }
  });
  declaration.override_code.end = program_.override_code.size();
  record_mentions(index);
}

// Keeps only the mentions that lead somewhere, and cuts out the middle of chains, so that finding what an entry point
// uses stays cheap when there are many.
void Checker::record_mentions(uint32_t index) {
  auto& mentions = program_.mentions;
  const uint32_t begin = mentions.size();
  for (const TokenId token : ast_.mentions.slice(ast_.declarations[index].mentions)) {
    if (declared_[name(token)] == 0) continue;
    const DeclarationId id{declared_[name(token)] - 1};
    const Declaration& used = program_.declarations[id];
    if (used.kind != Declaration::Kind::other || !used.override_code.empty() || used.mentions.size() > 1) {
      mentions.add(id);
    } else if (!used.mentions.empty()) {
      const DeclarationId only = mentions[used.mentions.begin];
      if (mentions.size() == begin || mentions.back() != only) mentions.add(only);
    }
  }
  program_.declarations[DeclarationId{index}].mentions = {begin, mentions.size()};
}

// In source order, so that the numbers do not depend on how the overrides use each other.
void Checker::number_overrides() {
  uint32_t free_id = 0;
  for (const Declaration& declaration : program_.declarations) {
    if (declaration.kind != Declaration::Kind::override_) continue;
    Override& item = program_.overrides[OverrideId{declaration.index}];
    if (item.has_id) continue;
    while (override_ids_.find(free_id) != TokenId{}) ++free_id;
    item.id = free_id++;
  }
}

}  // namespace wgslc
