// Chooses the functions that need a graph, and reads each one's summary and failures off it (§15.2.3).
//
// Callees come first. From each requirement, a search finds what must be uniform: a varying node is a failure, and the
// function's start or a parameter becomes a demand on its callers. A function with other errors is analysed too, as
// far as its code goes, and what is missing counts as uniform.
#include "uniformity/uniformity.hpp"

#include <utility>

#include "ir/structure.hpp"
#include "uniformity/build.hpp"
#include "uniformity/explain.hpp"

namespace wgslc {
namespace {

class Analysis {
 public:
  // With a `probe`, it explains nothing, and only finds whether a barrier before that instruction would be an error.
  Analysis(const Program& program, UniformIn scope, Diagnostics& diagnostics, std::optional<InstId> probe = {})
      : program_(program), scope_(scope), diagnostics_(diagnostics), probe_(probe) {}

  [[nodiscard]] bool has_error() const { return has_error_; }

  void run() {
    if (!choose_functions()) return;
    summaries_.functions.resize(program_.functions.size());
    summaries_.parameters.resize(program_.parameters.size());
    for (uint32_t id = 0; id < program_.functions.size(); ++id) {
      if (wanted_[id]) analyze(FunctionId{id});
    }
  }

 private:
  struct Mark {
    uint32_t search = 0;
    Term term{};           // If the summary has one for this node.
    InstId branch{};       // The last on the way here, in the latest search.
    bool claimed = false;  // By the search from some term.
  };

  template <class Visit>
  void for_each_call(const Function& function, Visit visit) const {
    for (const InstId call : program_.calls.slice(function.calls)) visit(program_.code[call]);
  }

  [[nodiscard]] uint32_t parameter_place(const Graph::Info& node) const {
    return program_.code[node.inst].as<inst::Parameter>().place;
  }

  // Most entry points have their barriers and derivatives at the top level, after only statements that just go on.
  [[nodiscard]] bool is_plainly_uniform(const Function& function) const {
    if (!function.is_entry_point() || !function.sound) return false;
    InstId at{function.code.begin};
    for (const InstId site : program_.calls.slice(function.calls)) {
      const auto* call = program_.code[site].if_is<inst::CallBuiltin>();
      if (call == nullptr) {
        if (wanted_[index_of(program_.code[site].as<inst::Call>().callee)]) return false;
        continue;
      }
      if (needs_uniform_arguments(call->builtin)) return false;
      for (; at < site; at = after(at)) {
        if (role_of(program_.code[at].opcode()) != Role::begins) continue;
        at = last_of_statement(program_, at);
        if (at > site || behavior_of(program_.code[at]) != kNext) return false;
      }
    }
    return true;
  }

  // A function needs a graph if it leads to a requirement, or if such a function calls it.
  bool choose_functions() {
    bool any = false;
    for (const Function& function : program_.functions) {
      bool wanted = probe_ && function.code.contains(index_of(*probe_));
      for_each_call(function, [&](const Inst& inst) {
        const auto* call = inst.if_is<inst::Call>();
        wanted = wanted || (call != nullptr ? wanted_[index_of(call->callee)]
                                            : needs_uniformity(program_, inst.as<inst::CallBuiltin>(), scope_));
      });
      if (wanted && !probe_ && is_plainly_uniform(function)) wanted = false;
      wanted_.add(wanted);
      any = any || wanted;
    }
    for (uint32_t id = wanted_.size(); any && id-- > 0;) {
      if (!wanted_[id]) continue;
      for_each_call(program_.functions[FunctionId{id}], [&](const Inst& inst) {
        if (const auto* call = inst.if_is<inst::Call>()) wanted_[index_of(call->callee)] = true;
      });
    }
    return any;
  }

  void analyze(FunctionId id) {
    const Function& function = program_.functions[id];
    build_graph(program_, function, scope_, probe_, summaries_, budget_, built_);
    marks_.clear();
    marks_.resize(built_.graph.size());
    const std::span<ParameterSummary> parameters = summaries_.parameters.slice(function.parameters);
    if (!summarize_requirements(summaries_.functions[id].call_site, parameters) && !probe_) {
      explain_failures(program_, function, built_, summaries_, diagnostics_);
    }
    if (!function.is_entry_point()) summarize_results(summaries_.functions[id], parameters);
  }

  // Visits the nodes that `root` reaches and this search has not seen. `visit` says whether to go on past one.
  template <class Visit>
  void search(Node root, Visit visit) {
    InstId branch{};
    const auto enqueue = [&](Node node) {
      budget_.spend(1);
      if (marks_[node].search == search_) return;
      marks_[node].search = search_;
      marks_[node].branch = branch;
      stack_.add(node);
    };
    for (enqueue(root); !stack_.empty();) {
      const Node node = stack_.pop();
      const Graph::Info& info = built_.graph[node];
      branch = info.kind == NodeKind::branch ? info.inst : marks_[node].branch;
      if (visit(node, info)) built_.graph.for_each_edge(node, enqueue);
    }
  }

  // Returns whether they all hold, so far as this function can tell. The most severe demand on a thing counts.
  bool summarize_requirements(Demand& call_site, std::span<ParameterSummary> parameters) {
    bool holds = true;
    ++search_;
    for (const FilterSeverity severity : {FilterSeverity::error, FilterSeverity::warning, FilterSeverity::info}) {
      for (const Requirement& requirement : built_.requirements) {
        if (requirement.demand.severity != severity) continue;
        search(requirement.node, [&](Node id, const Graph::Info& node) {
          if (node.kind == NodeKind::varying) {
            holds = false;
            has_error_ = has_error_ || severity == FilterSeverity::error;
          }
          if (node.kind == NodeKind::start) call_site = requirement.demand;
          if (node.kind == NodeKind::argument || node.kind == NodeKind::contents) {
            ParameterSummary& parameter = parameters[parameter_place(node)];
            Demand& demand = node.kind == NodeKind::argument ? parameter.value : parameter.contents;
            demand = requirement.demand;
            demand.branch = marks_[id].branch;
          }
          return true;
        });
      }
    }
    return holds;
  }

  void summarize_results(Summaries::OfFunction& summary, std::span<ParameterSummary> parameters) {
    Vector<Node, 16> terms;
    const auto term_of = [&](Node node) {
      if (node != Node::uniform && marks_[node].term == Term::none) {
        marks_[node].term = Term{static_cast<uint32_t>(terms.add(node)) + 1};
      }
      return marks_[node].term;
    };
    summary.result = term_of(built_.result);
    for (uint32_t i = 0; i < parameters.size(); ++i) parameters[i].output = term_of(built_.outputs[i]);

    // Where two searches meet is a shared term. Their number is capped, or summaries could grow with each call.
    const uint32_t roots = terms.size();
    const uint32_t most_terms = 2 * roots;
    for (uint32_t i = 0; roots > 1 && i < roots; ++i) {
      ++search_;
      search(terms[i], [&](Node node, const Graph::Info& info) {
        const bool is_shared = info.first_edge != 0 && std::exchange(marks_[node].claimed, true);
        if (is_shared && terms.size() < most_terms) term_of(node);
        return node == terms[i] || marks_[node].term == Term::none;
      });
    }
    summary.terms = {summaries_.terms.size(), summaries_.terms.size() + terms.size()};
    for (const Node node : terms) summaries_.terms.add(dependencies(node));
  }

  Range dependencies(Node root) {
    using Kind = Dependency::Kind;
    auto& list = summaries_.dependencies;
    const uint32_t begin = list.size();
    bool varies = false;
    ++search_;
    search(root, [&](Node id, const Graph::Info& node) {
      if (varies) return false;
      if (id != root && marks_[id].term != Term::none) {
        list.add({Kind::term, index_of(marks_[id].term)});
        return false;
      }
      if (node.kind == NodeKind::argument) list.add({Kind::argument, parameter_place(node)});
      if (node.kind == NodeKind::contents) list.add({Kind::contents, parameter_place(node)});
      if (node.kind == NodeKind::varying) {
        list.truncate(begin);
        list.add({Kind::varying, index_of(node.inst)});
        varies = true;
      }
      return true;
    });
    return {begin, list.size()};
  }

  const Program& program_;
  UniformIn scope_;
  Diagnostics& diagnostics_;
  std::optional<InstId> probe_;
  bool has_error_ = false;
  Budget budget_{diagnostics_, "the uniformity analysis"};
  Vector<bool, 64> wanted_;
  Summaries summaries_;
  FunctionGraph built_{budget_};
  Vector<Mark, 128, Node> marks_;
  Vector<Node, 64> stack_;
  uint32_t search_ = 0;
};

}  // namespace

bool allows_barrier_before(const Program& program, InstId id) {
  Diagnostics unused;
  Analysis analysis(program, UniformIn::workgroup, unused, id);
  try {
    analysis.run();
  } catch (const Stop&) {
    return false;
  }
  return !analysis.has_error();
}

void check_uniformity(const Program& program, Diagnostics& diagnostics) {
  Analysis(program, UniformIn::workgroup, diagnostics).run();
  if (program.extensions.has(Extension::subgroups)) Analysis(program, UniformIn::subgroup, diagnostics).run();
}

}  // namespace wgslc
