// The module as a whole: its directives, and each declaration in turn (§4, §5).
#include "check/check.hpp"
#include "check/declaration_checker.hpp"
#include "check/function_checker.hpp"

namespace wgslc {
namespace {

// An extension holds for the whole shader, and a filter for its own module.
class DirectiveChecker : Context {
 public:
  using Context::Context;

  void run(AttributeChecker::Seen& seen) {
    ExpressionChecker expressions(module_, file_, declaration_);
    for (const Directive& directive : ast_.directives) {
      if (file_.hides(directive.keyword)) continue;
      if (kind(directive.keyword) == TokenKind::kw_diagnostic) {
        expressions.attempt([&] {
          AttributeChecker(expressions).apply_filter(directive.names, module_.filters[file_.module], seen, true);
        });
      } else {
        extension_directive(directive);
      }
    }
  }

 private:
  void extension_directive(const Directive& directive) {
    const Directed directed =
        kind(directive.keyword) == TokenKind::kw_enable ? Directed::by_enable : Directed::by_requires;
    for (const ExprId id : ast_.list(directive.names)) {
      const std::string_view written = text(ast_[id].token);
      const auto extension = find_name<Extension>(kExtensions, written);
      if (!extension) {
        error(Problem::unknown_extension, id, "unknown extension '{}'{}", written,
              suggest_name(choices(directed), written));
        continue;
      }
      const ExtensionRow& row = row_of(*extension);
      if (row.is_native && !is_native()) {
        needs_native(span(id));
      } else if (row.directed != directed) {
        error(Problem::unknown_extension, id, "'{}' goes after '{}', not '{}'", written,
              row.directed == Directed::by_enable ? "enable" : "requires", directive.keyword);
      } else if (module_.disabled.has(*extension) || module_.disabled.has(row.implies)) {
        error(Problem::missing_extension, id, "the feature '{}' is disabled",
              name_of(module_.disabled.has(row.implies) ? row.implies : *extension));
      }
      program_.extensions.add(*extension);
      program_.extensions.add(row.implies);
    }
  }

  [[nodiscard]] std::vector<std::string_view> choices(Directed directed) const {
    std::vector<std::string_view> names;
    for (const ExtensionRow& row : kExtensions) {
      if (row.directed == directed && (is_native() || !row.is_native)) names.push_back(row.name);
    }
    return names;
  }
};

// §14.3
Stages stages_for(const Program& program, GlobalId id) {
  if (program.globals[id].space == AddressSpace::workgroup) return kCompute;
  return program.is_writable_resource(id) ? kFragment | kCompute : kAllStages;
}

Symbol check_declaration(ExpressionChecker& expressions, const Ast& ast, const DeclarationNode& node, Program& program,
                         Declaration& declaration) {
  using Kind = Symbol::Kind;
  if (node.kind == DeclarationKind::function) {
    const FunctionId id = program.functions.next_id();
    return {FunctionChecker(expressions).run() ? Kind::function : Kind::poisoned, id};
  }
  const Declarator& declarator = ast[node.declarator];
  const bool takes_attributes = node.kind == DeclarationKind::variable || node.kind == DeclarationKind::override_;
  if (!takes_attributes && declarator.attributes != AttributeId::none) {
    AttributeChecker(expressions).find(declarator.attributes, {});
  }
  DeclarationChecker checker(expressions);
  switch (node.kind) {
    case DeclarationKind::const_: return {Kind::value, {}, checker.initializer(declarator, true)};
    case DeclarationKind::override_: return {Kind::value, {}, checker.override_declaration(declarator, declaration)};
    case DeclarationKind::variable: {
      const Operand variable = checker.global_variable(declarator, node.keyword, declaration);
      return {Kind::value, {}, variable, stages_for(program, variable.value.global())};
    }
    case DeclarationKind::alias: return {Kind::type, {}, {expressions.type_checker().type(declarator.type)}};
    case DeclarationKind::structure: return {Kind::type, {}, {checker.structure(node)}};
    case DeclarationKind::const_assert: checker.const_assertion(declarator.initializer); break;
    case DeclarationKind::function:
    case DeclarationKind::broken: break;
  }
  return {};
}

// Keeps only the mentions that lead somewhere, and cuts out the middle of chains, so that finding what an entry point
// uses stays cheap when there are many.
void record_mentions(ModuleState& module, DeclarationId id) {
  const ResolvedFile& file = *module.resolution.declarations[id].file;
  auto& mentions = module.program.mentions;
  Declaration& declaration = module.program.declarations[id];
  declaration.mentions.begin = mentions.size();
  DeclarationId latest{};
  for (const Mention mention : file.ast().mentions.slice(module.resolution.node(id).mentions)) {
    const DeclarationId used = module.symbols[file.names[mention.name]].leads_to;
    const DeclarationId newest = either(used == DeclarationId::none, latest, used);
    mentions.add_if(newest != std::exchange(latest, newest), used);
  }
  declaration.mentions.end = mentions.size();

  const bool matters = declaration.kind != Declaration::Kind::other || !declaration.override_code.empty();
  module.symbols[id].leads_to = matters || declaration.mentions.size() > 1 ? id : latest;
}

// In source order, so that the ids do not depend on how the overrides use each other.
void assign_override_ids(const ModuleState& module, Program& program) {
  uint32_t free_id = 0;
  for (const Declaration& declaration : program.declarations) {
    if (declaration.kind != Declaration::Kind::override_) continue;
    Override& item = program.overrides[OverrideId{declaration.index}];
    if (item.has_id) continue;
    while (module.override_ids.find(free_id) != DeclarationId::none) ++free_id;
    item.id = free_id++;
  }
}

// In source order, each gets the lowest binding that is free in its group.
void assign_bindings(Program& program) {
  HashMap<bool> taken;
  for (const Global& global : program.globals) {
    if (global.is_resource() && global.has_own_binding) taken[pair_key(global.group, global.binding)] = true;
  }
  HashMap<uint32_t, 8> next_in_group;
  for (const Declaration& declaration : program.declarations) {
    if (declaration.kind != Declaration::Kind::global) continue;
    Global& global = program.globals[GlobalId{declaration.index}];
    if (global.has_own_binding) continue;
    uint32_t& next = next_in_group[global.group];
    while (taken.find(pair_key(global.group, next))) ++next;
    global.binding = next++;
  }
}

void reserve(const Resolution& resolution, Program& program) {
  uint32_t expressions = 0;
  uint32_t statements = 0;
  for (const DeclarationId id : resolution.order) {
    expressions += resolution.node(id).expressions.size();
    statements += resolution.node(id).statements.size();
  }
  // About half of a real shader's expressions become instructions, and half become their operands.
  program.code.reserve(expressions / 2 + statements);
  program.lists.reserve(expressions / 2);
  program.declarations.resize(resolution.declarations.size());
}

}  // namespace

void check(const Resolution& resolution, Allowed allowed, Program& program, Diagnostics& diagnostics) {
  ModuleState module(resolution, allowed.disabled, program, diagnostics);
  module.auto_bind = allowed.auto_bind;
  reserve(resolution, program);
  program.code.add(inst::Return{});  // Id 0 is `none`.
  program.extensions = allowed.at_first;
  program.extensions.remove(allowed.disabled);
  Filters defaults = kDefaultFilters;
  if (program.extensions.has(Extension::native)) {
    defaults[index_of(DiagnosticRule::derivative_uniformity)] = FilterSeverity::warning;
    defaults[index_of(DiagnosticRule::subgroup_uniformity)] = FilterSeverity::warning;
  }
  module.filters.resize(resolution.files.size(), defaults);
  AttributeChecker::Seen seen;
  for (const auto& file : resolution.files) {
    if (!file->is_reached || file->ast().directives.empty()) continue;
    if (file->module != ModuleId::root) seen.clear();  // The root's files come first, and only it has several.
    DirectiveChecker(module, *file, DeclarationId::none).run(seen);
  }

  for (const DeclarationId id : resolution.order) {
    const ResolvedFile& file = *resolution.declarations[id].file;
    const DeclarationNode& node = resolution.node(id);
    Declaration& declaration = program.declarations[id];
    declaration.override_code.begin = program.override_code.size();
    ExpressionChecker expressions(module, file, id);
    expressions.attempt(
        [&] { module.symbols[id] = check_declaration(expressions, file.ast(), node, program, declaration); });
    declaration.override_code.end = program.override_code.size();
    record_mentions(module, id);
    if (node.kind == DeclarationKind::const_ && !node.is_private) {
      program.named_constants.emplace(id, module.symbols[id].operand.value.constant(),
                                      resolution.declarations[id].name);
    }
  }

  assign_override_ids(module, program);
  if (allowed.auto_bind) assign_bindings(program);
  module.aliasing.check(program, diagnostics);
  check_resources(program, diagnostics);
}

}  // namespace wgslc
