// Everything in the root counts, and in other modules whatever that reaches. One depth-first search over the mentions
// of names loads the modules, fills in each file's table, finds cycles and gives the order for checking.
#include "resolve/resolve.hpp"

#include <algorithm>
#include <utility>

#include "resolve/conditions.hpp"
#include "resolve/modules.hpp"
#include "resolve/unique_names.hpp"
#include "resolve/visibility.hpp"

namespace wgslc {
namespace {

class Resolver {
 public:
  Resolver(const ResolveInput& input, Resolution& resolution, Diagnostics& diagnostics)
      : input_(input), resolution_(resolution), diagnostics_(diagnostics) {}

  void run() {
    for (const ParsedFile& parsed : input_.roots) resolution_.add_file(parsed, ModuleId::root);
    if (!resolution_.is_usable) return;
    const bool stands_alone = input_.roots.size() == 1 && input_.roots[0].syntax->dialect == Dialect::wgsl;
    if (stands_alone) {
      declare_names(*resolution_.files[0]);
    } else {
      modules_ = std::make_unique<Modules>(input_, resolution_, diagnostics_);
    }

    for (size_t i = 0; i < input_.roots.size(); ++i) reach_file(*resolution_.files[i]);
    const std::vector<Export> exports = modules_ ? modules_->exports() : std::vector<Export>();
    for (const Export& item : exports) pending_.add(item.declaration);
    // NOLINTNEXTLINE(modernize-loop-convert): each search may add more.
    for (uint32_t i = 0; i < pending_.size(); ++i) search(pending_[i]);
    if (modules_) check_visibility(resolution_, diagnostics_);
    if (resolution_.module_paths.size() > 1) make_names_unique(resolution_, exports, input_.made_names);
  }

 private:
  struct Visit {
    Range mentions;      // Those still to follow.
    uint32_t depth = 0;  // In `path_`, from 1.
    bool done = false;
  };

  // One file needs no other table than that of its own names.
  void declare_names(ResolvedFile& file) {
    for_each_declared_name(file, [&](TokenId token, DeclarationId id) {
      DeclarationId& meaning = file.names[file.tokens()[token].name()];
      if (is_declaration(meaning) && is_declaration(id)) {
        report_redeclaration(diagnostics_, file.tokens().text(token), file.span(token), resolution_.span(meaning));
      } else if (!is_declaration(meaning)) {
        meaning = id;
      }
    });
  }

  // Of another module than the root, only the assertions count by themselves.
  void reach_file(ResolvedFile& file) {
    file.is_reached = true;
    if (modules_) modules_->reach(file.module);
    for (uint32_t i = 0; i < file.ast().declarations.size(); ++i) {
      const DeclarationNode& node = file.ast().declarations[i];
      const bool counts = file.module == ModuleId::root || node.kind == DeclarationKind::const_assert;
      if (counts && node.kind != DeclarationKind::broken && !file.hides(node.keyword)) {
        pending_.add(DeclarationId{index_of(file.first) + i});
      }
    }
  }

  Visit& visit(DeclarationId id) {
    if (index_of(id) >= visits_.size()) [[unlikely]]
      visits_.resize(resolution_.declarations.size());
    return visits_[id];
  }

  void enter(DeclarationId id) {
    ResolvedFile& file = *resolution_.declarations[id].file;
    if (!file.is_reached) reach_file(file);
    if (resolution_.node(id).has_conditions) drop_hidden_nodes(file, index_of(id) - index_of(file.first));
    path_.add(id);
    visit(id).mentions = resolution_.node(id).mentions;
    visit(id).depth = path_.size();
  }

  // It has a stack of its own, since a chain of declarations may be of any length.
  void search(DeclarationId root) {
    if (!visit(root).done) enter(root);
    while (!path_.empty()) {
      ResolvedFile& file = *resolution_.declarations[path_.back()].file;
      const std::optional<TokenId> mention = next_unfinished_mention(path_.back(), file);
      if (!mention) {
        visits_[path_.back()].done = true;
        resolution_.order.add(path_.pop());
      } else if (const DeclarationId used = file.meaning(*mention); visit(used).depth == 0) {
        enter(used);
      } else {
        report_cycle(path_.from(visit(used).depth - 1), file.span(*mention));
      }
    }
  }

  // Most names are predeclared, or are declared above their uses, and so are done.
  std::optional<TokenId> next_unfinished_mention(DeclarationId user, ResolvedFile& file) {
    const Mention* const mentions = file.ast().mentions.begin();
    for (Range rest = visits_[user].mentions; !rest.empty();) {
      const Mention mention = mentions[rest.begin++];
      DeclarationId& used = file.names[mention.name];
      if (modules_ && used == DeclarationId::none) used = modules_->find(file, mention.token);
      if (visit(used).done) continue;
      visits_[user].mentions = rest;
      return mention.token;
    }
    return std::nullopt;
  }

  // The declaration of a cycle that is checked first finds the next one still poisoned, so nothing more is said.
  void report_cycle(std::span<const DeclarationId> cycle, Span mention) {
    constexpr size_t kShown = 10;
    const std::string_view name = resolution_.declarations[cycle[0]].name;
    std::string chain;
    for (const DeclarationId id : cycle.first(std::min(cycle.size(), kShown))) {
      chain += format("{} -> ", resolution_.declarations[id].name);
    }
    if (cycle.size() > kShown) chain += "... -> ";
    const bool is_function = resolution_.node(cycle[0]).kind == DeclarationKind::function;
    const std::string_view fault = is_function ? "is recursive, which WGSL does not allow" : "depends on itself";
    diagnostics_.error(Problem::dependency_cycle, mention, format("'{}' {}: {}{}", name, fault, chain, name));
  }

  const ResolveInput& input_;
  Resolution& resolution_;
  Diagnostics& diagnostics_;
  std::unique_ptr<Modules> modules_;  // Null for one plain file.
  Vector<DeclarationId, 32> pending_;
  Vector<DeclarationId, 16> path_;
  Vector<Visit, 32, DeclarationId> visits_{index_of(DeclarationId::first), {.done = true}};
};

}  // namespace

ResolvedFile& Resolution::add_file(ParsedFile parsed, ModuleId module) {
  ResolvedFile& file = *files.emplace_back(std::make_unique_for_overwrite<ResolvedFile>());
  static_cast<ParsedFile&>(file) = std::move(parsed);
  file.module = module;
  file.first = declarations.next_id();
  file.first_name = name_count;
  name_count += file.tokens().names.size();
  file.names.resize(file.tokens().names.size(), DeclarationId::none);
  for (const DeclarationNode& node : file.ast().declarations) {
    declarations.add({&file, node.has_name() ? file.tokens().text(file.ast()[node.declarator].name) : ""});
  }
  is_usable = is_usable && file.syntax->is_usable;
  return file;
}

void resolve(const ResolveInput& input, Resolution& resolution, Diagnostics& diagnostics) {
  Resolver(input, resolution, diagnostics).run();
}

}  // namespace wgslc
