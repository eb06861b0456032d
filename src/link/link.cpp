// The text is copied token by token, with the blanks and comments between, so it stays as its authors laid it out.
// Hidden tokens are left out, and a name is respelled where it must be.
#include "link/link.hpp"

#include <algorithm>
#include <map>

#include "link/spellings.hpp"

namespace wgslc {
namespace {

// A rule and its severity, as they are written.
using Filters = std::map<std::string, std::string_view>;

std::string rule_of(const Ast& ast, ExprId words) {
  const Expr& rule = ast[ast[words].next];
  const std::string name(ast.tokens.text(rule.token));
  return rule.right == ExprId::none ? name : name + "." + std::string(ast.tokens.text(ast[rule.right].token));
}

class Writer {
 public:
  Writer(const Resolution& resolution, Diagnostics& diagnostics)
      : resolution_(resolution), spellings_(resolution, diagnostics), filters_(resolution.files.size()) {}

  std::string run() {
    std::vector<DeclarationId> declarations(resolution_.order.begin(), resolution_.order.end());
    std::ranges::sort(declarations);
    for (const auto& file : resolution_.files) {
      if (file->is_reached) directives(*file);
    }
    // A directive would now cover the other modules too, so beside any of their functions it becomes attributes.
    const bool has_other_functions = std::ranges::any_of(declarations, [&](DeclarationId id) {
      return resolution_.declarations[id].file->module != ModuleId::root &&
             resolution_.node(id).kind == DeclarationKind::function;
    });
    if (!has_other_functions) {
      for (const auto& [rule, severity] : std::exchange(filters_[index_of(ModuleId::root)], {})) {
        text_.append("diagnostic(").append(severity).append(", " + rule + ");\n");
      }
    }
    for (const DeclarationId id : declarations) declaration(id);
    return std::move(text_);
  }

 private:
  void directives(const ResolvedFile& file) {
    const Ast& ast = file.ast();
    for (const Directive& directive : ast.directives) {
      if (file.hides(directive.keyword)) continue;
      if (ast.tokens[directive.keyword].kind() == TokenKind::kw_diagnostic) {
        filters_[index_of(file.module)][rule_of(ast, directive.words)] = ast.tokens.text(ast[directive.words].token);
        continue;
      }
      for (const ExprId word : ast.list(directive.words)) {
        const std::string_view extension = ast.tokens.text(ast[word].token);
        if (!extensions_.insert(extension).second) continue;
        text_.append(ast.tokens.text(directive.keyword)).append(" ").append(extension).append(";\n");
      }
    }
  }

  // The text from the end of the token before.
  static std::string_view gap_before(const Tokens& tokens, uint32_t token) {
    const Span before = token == 0 ? Span{0, 0} : tokens.span(TokenId{token - 1});
    const uint32_t begin = before.offset + before.length;
    return tokens.source.substr(begin, tokens[TokenId{token}].offset() - begin);
  }

  // The whole lines of comment above a declaration, after a blank line if it had one or begins a file.
  void introduce(const Tokens& tokens, uint32_t token) {
    std::string_view gap = gap_before(tokens, token);
    const size_t line_end = gap.find('\n');
    if (token == 0) {
      if (!text_.empty()) text_ += '\n';
    } else if (line_end == std::string_view::npos) {
      return;
    } else if (gap.substr(0, line_end).find("/*") == std::string_view::npos) {
      gap.remove_prefix(line_end + 1);
    }
    const size_t first = std::min(gap.find_first_not_of(" \t\r\n"), gap.size());
    if (gap.substr(0, first).find('\n') != std::string_view::npos && !text_.empty() && !text_.ends_with("\n\n"))
      text_ += '\n';
    text_ += gap.substr(first);
  }

  void filter_attributes(const ResolvedFile& file, const DeclarationNode& function) {
    const Ast& ast = file.ast();
    Filters filters = filters_[index_of(file.module)];
    for (const AttributeId id : ast.list(ast[function.binding].attributes)) {
      if (ast[id].kind == Attribute::diagnostic) filters.erase(rule_of(ast, ast[id].arguments));
    }
    for (const auto& [rule, severity] : filters)
      text_.append("@diagnostic(").append(severity).append(", " + rule + ")\n");
  }

  void declaration(DeclarationId id) {
    const ResolvedFile& file = *resolution_.declarations[id].file;
    const Tokens& tokens = file.tokens();
    const DeclarationNode& node = resolution_.node(id);
    const std::unordered_map<TokenId, std::string_view> spellings = spellings_.in(id);
    introduce(tokens, node.tokens.begin);
    if (node.kind == DeclarationKind::function) filter_attributes(file, node);

    uint32_t after_last = node.tokens.begin;  // The token after the last one that was written.
    for (uint32_t at = node.tokens.begin; at < node.tokens.end; ++at) {
      if (file.hides(TokenId{at})) continue;
      if (after_last != node.tokens.begin) {
        // Around hidden tokens there are two gaps. One that ends a line keeps the layout.
        const std::string_view gap = gap_before(tokens, at);
        const bool keeps_own = at == after_last || gap.find('\n') != std::string_view::npos;
        const std::string_view chosen = keeps_own ? gap : gap_before(tokens, after_last);
        text_ += chosen.empty() && at != after_last ? " " : chosen;
      }
      const auto spelling = spellings.find(TokenId{at});
      text_ += spelling != spellings.end() ? spelling->second : tokens.text(TokenId{at});
      after_last = at + 1;
    }
    text_ += '\n';
  }

  const Resolution& resolution_;
  Spellings spellings_;
  std::vector<Filters> filters_;  // By module.
  std::unordered_set<std::string_view> extensions_;
  std::string text_;
};

}  // namespace

std::string link(const Resolution& resolution, Diagnostics& diagnostics) {
  return Writer(resolution, diagnostics).run();
}

}  // namespace wgslc
