#include "uniformity/explain.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "ir/walker.hpp"

namespace wgslc {
namespace {

constexpr uint32_t kLongestChain = 12;  // In notes.

class Explainer {
 public:
  Explainer(const Program& program, const Graph& graph, const Summaries& summaries, Diagnostics& diagnostics)
      : program_(program), graph_(graph), summaries_(summaries), diagnostics_(diagnostics), steps_(graph.size()) {
    find_paths();
  }

  void explain(const Requirement& requirement) {
    if (steps_[index_of(requirement.node)].source == Node::uniform) return;
    if (requirement.demand.severity != FilterSeverity::error && diagnostics_.drops_warnings()) return;
    // In varying control flow a call's arguments vary too, which is no second mistake.
    const std::pair call(requirement.demand.site, requirement.demand.builtin);
    if (std::exchange(explained_, call) == call) return;

    // The demands of the calls from this function in to the builtin.
    std::vector<Demand> chain{requirement.demand};
    while (chain.back().site != chain.back().builtin && chain.size() < kLongestChain) {
      chain.push_back(callee_demand(chain.back()));
    }
    const Builtin builtin = builtin_at(requirement.demand.builtin);
    const bool of_argument = chain.back().site == chain.back().builtin && chain.back().of == Demand::Of::argument;
    const Severity severity = severity_of(requirement.demand.severity);
    diagnostics_.add(severity, problem_of(builtin), at(requirement.demand.builtin), headline(chain, of_argument));
    for (size_t i = chain.size() - 1; i > 0; --i) explain_call(chain[i - 1], chain[i]);

    const Step& first = steps_[index_of(requirement.node)];
    Node node = is_worth_a_note(requirement.node) ? requirement.node : first.next;
    for (uint32_t notes = 0; node != first.source && notes < kLongestChain; ++notes) {
      const Node next = steps_[index_of(node)].next;
      explain_step(graph_[node], graph_[next]);
      node = next;
    }
    const InstId source = graph_[first.source].inst;
    diagnostics_.note(at(source), describe_source(source));
    diagnostics_.note(kNowhere, remedy(builtin, of_argument, source));
  }

 private:
  // The way from a node to a varying one.
  struct Step {
    Node source{};
    Node next{};  // The next node on the way that is worth a note.
  };

  [[nodiscard]] Span at(InstId inst) const { return {program_.code[inst].offset}; }
  [[nodiscard]] Builtin builtin_at(InstId id) const { return program_.code[id].as<inst::CallBuiltin>().builtin; }
  [[nodiscard]] FunctionId callee_at(InstId id) const { return program_.code[id].as<inst::Call>().callee; }
  static bool is_subgroup(Builtin builtin) { return is_subgroup_operation(row_of(builtin).collective); }

  static Problem problem_of(Builtin builtin) {
    if (is_subgroup(builtin)) return Problem::subgroup_uniformity;
    return row_of(builtin).collective == Collective::derivative ? Problem::derivative_uniformity
                                                                : Problem::barrier_uniformity;
  }

  [[nodiscard]] bool is_worth_a_note(Node node) const {
    const NodeKind kind = graph_[node].kind;
    return kind == NodeKind::varying || kind == NodeKind::branch || kind == NodeKind::assigned ||
           kind == NodeKind::called;
  }

  // A breadth-first search from the varying nodes, against the edges.
  void find_paths() {
    std::vector<uint32_t> first_user(graph_.size());
    std::vector<Graph::Edge> users(1);
    std::vector<Node> queue;
    for (uint32_t from = 1; from < graph_.size(); ++from) {
      graph_.for_each_edge(Node{from}, [&](Node to) {
        users.push_back({Node{from}, std::exchange(first_user[index_of(to)], static_cast<uint32_t>(users.size()))});
      });
      if (graph_[Node{from}].kind != NodeKind::varying) continue;
      steps_[from] = {Node{from}, Node{from}};
      queue.push_back(Node{from});
    }
    for (size_t done = 0; done < queue.size(); ++done) {
      const Node node = queue[done];
      const Step step{steps_[index_of(node)].source, is_worth_a_note(node) ? node : steps_[index_of(node)].next};
      for (uint32_t edge = first_user[index_of(node)]; edge != 0; edge = users[edge].next) {
        if (steps_[index_of(users[edge].to)].source != Node::uniform) continue;
        steps_[index_of(users[edge].to)] = step;
        queue.push_back(users[edge].to);
      }
    }
  }

  [[nodiscard]] const Function& callee(InstId call) const { return program_.functions[callee_at(call)]; }

  // What, inside the callee, gives rise to a call's demand.
  [[nodiscard]] const Demand& callee_demand(const Demand& call) const {
    if (call.of == Demand::Of::control_flow) {
      return summaries_.functions[callee_at(call.site)].call_site;
    }
    const ParameterSummary& parameter = summaries_.parameters.slice(callee(call.site).parameters)[call.argument];
    return call.of == Demand::Of::argument ? parameter.value : parameter.contents;
  }

  // The diagnostic is at the builtin (§15.2), so the words tell apart the functions that misuse one helper.
  [[nodiscard]] std::string headline(std::span<const Demand> chain, bool of_argument) const {
    const Builtin builtin = builtin_at(chain[0].builtin);
    const std::string_view name = row_of(builtin).name;
    const std::string_view scope = is_subgroup(builtin) ? "subgroup-uniform" : "uniform";
    std::string rule = of_argument ? format("argument {} of '{}' must be {}", chain.back().argument + 1, name, scope)
                                   : format("'{}' must be called in {} control flow", name, scope);
    if (chain.size() == 1) return rule;
    return format("{}, and may not be when '{}' calls '{}'", rule, owner(chain[0].site).name,
                  callee(chain[0].site).name);
  }

  void explain_call(const Demand& call, const Demand& inside) {
    const Function& function = callee(call.site);
    if (call.of == Demand::Of::control_flow) {
      diagnostics_.note(at(call.site), format("it is reached through this call to '{}'", function.name));
      return;
    }
    if (inside.branch != InstId::none) diagnostics_.note(at(inside.branch), "control flow depends on this condition");
    const std::string_view parameter = program_.parameters_of(function)[call.argument].name;
    diagnostics_.note(at(call.site),
                      format(call.of == Demand::Of::argument
                                 ? "that depends on '{}', which is argument {} of this call to '{}'"
                                 : "that depends on '*{}', which argument {} points to in this call to '{}'",
                             parameter, call.argument + 1, function.name));
  }

  void explain_step(const Graph::Info& node, const Graph::Info& next) {
    if (node.kind == NodeKind::branch) {
      diagnostics_.note(at(node.inst), "control flow depends on this condition");
    } else if (node.kind == NodeKind::called) {
      diagnostics_.note(at(node.inst), format("the value comes from this call to '{}'", callee(node.inst).name));
    } else if (!program_.code[node.inst].is<inst::Call>()) {
      diagnostics_.note(at(node.inst), "the value is assigned here");
    } else if (next.inst != node.inst) {
      diagnostics_.note(at(node.inst), "this call is given a pointer to the value, which counts as assigning it");
    }
  }

  [[nodiscard]] const Function& owner(InstId id) const {
    return *std::ranges::upper_bound(program_.functions, index_of(id), {},
                                     [](const Function& f) { return f.code.end; });
  }

  [[nodiscard]] const Parameter& parameter_of(InstId id) const {
    return program_.parameters_of(owner(id))[program_.code[id].as<inst::Parameter>().place];
  }

  [[nodiscard]] AddressSpace loaded_space(const Inst& load) const {
    return region_of(program_, load.as<inst::Load>().pointer).space();
  }

  [[nodiscard]] std::string describe_source(InstId id) const {
    const Inst& inst = program_.code[id];
    if (inst.is<inst::CallBuiltin>()) {
      return format("the result of '{}' may differ between invocations", row_of(builtin_at(id)).name);
    }
    if (inst.is<inst::Parameter>()) {
      const Parameter& parameter = parameter_of(id);
      const bool whole = program_.types[parameter.type].kind == TypeKind::structure &&
                         program_.entry_points[owner(id).entry_point].stage == Stage::compute;
      return format(
          "the input '{}' may differ between invocations{}", parameter.name,
          whole ? "; a structure counts as a whole, so give uniform built-in values parameters of their own" : "");
    }
    const Value root = root_of(program_, inst.as<inst::Load>().pointer);
    const std::string_view name =
        root.is_global() ? program_.globals[root.global()].name : parameter_of(root.instruction()).name;
    return format("'{}' {} writable {} memory, so this read may differ between invocations", name,
                  root.is_global() ? "is" : "points to", name_of(loaded_space(inst)));
  }

  [[nodiscard]] std::string remedy(Builtin builtin, bool of_argument, InstId source) const {
    if (of_argument && is_subgroup(builtin)) {
      return "use 'subgroupShuffle', which lets each invocation choose its source";
    }
    if (is_subgroup(builtin)) {
      return "move the call out of the branch, or allow it with 'diagnostic(off, subgroup_uniformity);'";
    }
    if (row_of(builtin).collective == Collective::derivative) {
      std::string_view instead = "use 'textureSampleLevel', ";
      if (builtin == Builtin::textureSampleCompare) instead = "use 'textureSampleCompareLevel', ";
      if (!row_of(builtin).name.starts_with("texture")) instead = "";
      return format("move the call before the branch, {}or allow it with 'diagnostic(off, derivative_uniformity);'",
                    instead);
    }
    const Inst& inst = program_.code[source];
    if (inst.is<inst::Load>() && loaded_space(inst) == AddressSpace::workgroup) {
      return "read the value with 'workgroupUniformLoad' to make it uniform";
    }
    if (of_argument) return "every invocation must load the same element, so choose it with a uniform index";
    return "every invocation must reach the barrier together: move it out of the branch, or share the value through "
           "workgroup memory and read it with 'workgroupUniformLoad'";
  }

  const Program& program_;
  const Graph& graph_;
  const Summaries& summaries_;
  Diagnostics& diagnostics_;
  std::vector<Step> steps_;
  std::pair<InstId, InstId> explained_;  // The latest call, and its builtin.
};

}  // namespace

void explain_failures(const Program& program, const FunctionGraph& function, const Summaries& summaries,
                      Diagnostics& diagnostics) {
  Explainer explainer(program, function.graph, summaries, diagnostics);
  for (const Requirement& requirement : function.requirements) explainer.explain(requirement);
}

}  // namespace wgslc
