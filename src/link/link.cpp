// The text is copied token by token, with the blanks and comments between, so it stays as its authors laid it out.
// Hidden tokens are left out, and a name is respelled where it must be. A comment goes with the token that it is
// about, so it is lost only if that is under a false condition or in a declaration that nothing uses.
#include "link/link.hpp"

#include <algorithm>
#include <map>

#include "base/limits.hpp"
#include "base/sort.hpp"
#include "link/comments.hpp"
#include "link/spellings.hpp"

namespace wgslc {
namespace {

// A rule and its severity, as they are written.
using Severities = std::map<std::string, std::string_view>;

std::string rule_of(const Ast& ast, ExprId names) {
  const Expr& rule = ast[ast[names].next];
  const std::string name(ast.tokens.text(rule.token));
  return rule.right == ExprId::none ? name : name + "." + std::string(ast.tokens.text(ast[rule.right].token));
}

// The attributes that give resources the numbers that were chosen for them.
std::unordered_map<DeclarationId, std::string> automatic_bindings(const Program& program) {
  std::unordered_map<DeclarationId, std::string> attributes;
  for (uint32_t at = 0; at < program.declarations.size(); ++at) {
    const DeclarationId id{at};
    if (program.declarations[id].kind != Declaration::Kind::global) continue;
    const Global& global = program.globals[GlobalId{program.declarations[id].index}];
    if (!global.has_own_group) attributes[id] += format("@group({}) ", global.group);
    if (!global.has_own_binding) attributes[id] += format("@binding({}) ", global.binding);
  }
  return attributes;
}

// Likewise the locations of vertex inputs, by the offsets of their names.
std::unordered_map<uint32_t, uint32_t> automatic_locations(const Program& program) {
  std::unordered_map<uint32_t, uint32_t> locations;
  for (const EntryPoint& entry : program.entry_points) {
    program.for_each_input(program.functions[entry.function], [&](const StageValue& input) {
      if (input.io.is_numbered) locations[input.span.offset] = input.io.location;
    });
  }
  return locations;
}

class Writer {
 public:
  Writer(const Resolution& resolution, const Program& program, Diagnostics& diagnostics)
      : resolution_(resolution),
        bindings_(automatic_bindings(program)),
        locations_(automatic_locations(program)),
        diagnostics_(diagnostics),
        spellings_(resolution, diagnostics),
        filters_(resolution.files.size()) {}

  std::string run() {
    std::vector<DeclarationId> declarations(resolution_.order.begin(), resolution_.order.end());
    sort_by(declarations);
    const ResolvedFile* file = resolution_.files[0].get();
    heading(*file);
    for (const auto& other : resolution_.files) {
      if (other->is_reached) directives(*other);
    }
    // A directive would now cover the other modules too, so beside any of their functions it becomes attributes.
    const bool has_other_functions = std::ranges::any_of(declarations, [&](DeclarationId id) {
      return resolution_.declarations[id].file->module != ModuleId::root &&
             resolution_.node(id).kind == DeclarationKind::function;
    });
    if (!has_other_functions) {
      for (const auto& [rule, severity] : std::exchange(filters_[index_of(ModuleId::root)], {})) {
        write("diagnostic(" + std::string(severity) + ", " + rule + ");\n");
      }
    }
    for (const DeclarationId id : declarations) {
      if (resolution_.declarations[id].file != file) {
        file = resolution_.declarations[id].file;
        empty_line();
        heading(*file);
      }
      declaration(id);
    }
    return std::move(text_);
  }

 private:
  void write(std::string_view text) {
    if (text.empty()) return;
    if (std::exchange(in_line_comment_, false) && !ends_line(text.substr(0, text.find_first_not_of(" \t\r\n")))) {
      text_ += '\n';
    }
    if (text_.size() + text.size() > limits::kSourceBytes) {
      diagnostics_.stop(Problem::limit, kNowhere,
                        format("the linked text is longer than the limit of {} bytes", limits::kSourceBytes));
    }
    text_ += text;
  }

  void write(std::span<const Comment> comments) {
    for (const Comment& comment : comments) {
      const bool begins_line = text_.empty() || text_.ends_with('\n');
      if (!begins_line) write(comment.blank.empty() ? " " : comment.blank);
      write(comment.text);
      in_line_comment_ = comment.text.starts_with("//");
    }
  }

  void end_line() {
    if (!text_.empty() && !text_.ends_with('\n')) write("\n");
  }

  void empty_line() {
    end_line();
    if (!text_.empty() && !text_.ends_with("\n\n")) write("\n");
  }

  // The comments that open a file and are about no declaration, such as its licence.
  void heading(const ResolvedFile& file) {
    const Gap gap(file.tokens(), 0);
    const auto& declarations = file.ast().declarations;
    write(gap.trailing());
    if (declarations.empty() || declarations[0].tokens.begin != 0) write(gap.leading());
    empty_line();
  }

  void directives(const ResolvedFile& file) {
    const Ast& ast = file.ast();
    for (const Directive& directive : ast.directives) {
      if (file.hides(directive.keyword)) continue;
      if (ast.tokens[directive.keyword].kind() == TokenKind::kw_diagnostic) {
        filters_[index_of(file.module)][rule_of(ast, directive.names)] = ast.tokens.text(ast[directive.names].token);
        continue;
      }
      for (const ExprId name : ast.list(directive.names)) {
        const std::string_view extension = ast.tokens.text(ast[name].token);
        if (extensions_.insert(extension).second)
          write(format("{} {};\n", ast.tokens.text(directive.keyword), extension));
      }
    }
  }

  void filter_attributes(const ResolvedFile& file, const DeclarationNode& function) {
    const Ast& ast = file.ast();
    Severities filters = filters_[index_of(file.module)];
    for (const AttributeId id : ast.list(ast[function.declarator].attributes)) {
      if (ast[id].kind == Attribute::diagnostic) filters.erase(rule_of(ast, ast[id].arguments));
    }
    for (const auto& [rule, severity] : filters) write("@diagnostic(" + std::string(severity) + ", " + rule + ")\n");
  }

  // Stands for the text around the hidden tokens in `hidden`: the comments that still apply, and then one blank.
  void bridge(const ResolvedFile& file, Range hidden) {
    std::string_view blank;
    for (uint32_t at = hidden.begin; at <= hidden.end; ++at) {
      const Gap gap(file.tokens(), at);
      if (!file.excludes(TokenId{at - 1})) write(gap.trailing());
      if (!file.excludes(TokenId{at})) write(gap.leading());
      const bool keeps_layout = at == hidden.end && ends_line(gap.blank());
      if (at == hidden.begin || keeps_layout) blank = gap.blank();
    }
    if (!text_.ends_with('\n')) write(blank.empty() ? " " : blank);
  }

  void declaration(DeclarationId id) {
    const ResolvedFile& file = *resolution_.declarations[id].file;
    const Tokens& tokens = file.tokens();
    const DeclarationNode& node = resolution_.node(id);
    const Gap above(tokens, node.tokens.begin);
    if (has_empty_line(above.leading().empty() ? above.blank() : above.leading()[0].blank)) empty_line();
    write(above.leading());
    end_line();
    if (node.kind == DeclarationKind::function) filter_attributes(file, node);
    if (const auto added = bindings_.find(id); added != bindings_.end()) write(added->second);

    const std::unordered_map<TokenId, std::string_view> spellings = spellings_.in(id);
    Range hidden{node.tokens.begin + 1};  // Since the last token that was written.
    for (uint32_t at = node.tokens.begin; at < node.tokens.end; ++at) {
      if (file.hides(TokenId{at})) continue;
      hidden.end = at;
      if (hidden.begin == at && !file.hides(TokenId{at - 1})) {
        write(text_before(tokens, at));
      } else if (at != node.tokens.begin) {
        bridge(file, hidden);
      }
      if (const auto added = locations_.find(file.span(TokenId{at}).offset); added != locations_.end()) {
        write(format("@location({}) ", added->second));
      }
      const auto spelling = spellings.find(TokenId{at});
      write(spelling != spellings.end() ? spelling->second : tokens.text(TokenId{at}));
      hidden.begin = at + 1;
    }
    write(Gap(tokens, node.tokens.end).trailing());
    end_line();
  }

  const Resolution& resolution_;
  std::unordered_map<DeclarationId, std::string> bindings_;
  std::unordered_map<uint32_t, uint32_t> locations_;
  Diagnostics& diagnostics_;
  Spellings spellings_;
  std::vector<Severities> filters_;  // By module.
  std::unordered_set<std::string_view> extensions_;
  std::string text_;
  bool in_line_comment_ = false;  // The text ends with one, so anything more needs a new line.
};

}  // namespace

std::string link(const Resolution& resolution, const Program& program, Diagnostics& diagnostics) {
  return Writer(resolution, program, diagnostics).run();
}

}  // namespace wgslc
