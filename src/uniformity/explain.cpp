#include "uniformity/explain.hpp"

#include <algorithm>
#include <utility>
#include <vector>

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
    const Inst& builtin = program_.code[requirement.demand.builtin];
    const std::string_view name = row_of(builtin.builtin).name;
    const std::string_view scope = is_subgroup(builtin) ? "subgroup-uniform" : "uniform";
    const bool direct = requirement.demand.site == requirement.demand.builtin;
    diagnostics_.add(static_cast<Severity>(requirement.demand.severity), {builtin.offset},
                     direct && requirement.of == Requirement::Of::argument
                         ? format("argument {} of '{}' must be {}", requirement.argument + 1, name, scope)
                         : format("'{}' must be called in {} control flow", name, scope));
    if (!direct) explain_calls(requirement);

    const Step& first = steps_[index_of(requirement.node)];
    Node node = is_worth_a_note(requirement.node) ? requirement.node : first.next;
    for (uint32_t notes = 0; node != first.source && notes < kLongestChain; ++notes) {
      explain_step(graph_[node]);
      node = steps_[index_of(node)].next;
    }
    const InstId source = graph_[first.source].inst;
    diagnostics_.note(at(source), describe_source(source));
    diagnostics_.note(kNowhere, remedy(builtin, source));
  }

 private:
  // The way from a node to a varying one.
  struct Step {
    Node source{};
    Node next{};  // The next node on the way that is worth a note.
  };

  [[nodiscard]] Span at(InstId inst) const { return {program_.code[inst].offset}; }
  [[nodiscard]] bool is_worth_a_note(Node node) const { return graph_[node].kind >= NodeKind::varying; }
  static bool is_subgroup(const Inst& inst) { return row_of(inst.builtin).collective >= Collective::subgroup_varying; }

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

  [[nodiscard]] const Function& callee(InstId call) const {
    return program_.functions[FunctionId{program_.code[call].number}];
  }

  // The calls from the builtin's function out to this one.
  void explain_calls(const Requirement& requirement) {
    std::vector<InstId> inner;
    const auto demand_of = [&](InstId call) {
      return summaries_.functions[FunctionId{program_.code[call].number}].call_site;
    };
    for (Demand demand = demand_of(requirement.demand.site);
         demand.builtin == requirement.demand.builtin && demand.site != demand.builtin && inner.size() < kLongestChain;
         demand = demand_of(demand.site)) {
      inner.push_back(demand.site);
    }
    for (auto call = inner.rbegin(); call != inner.rend(); ++call) {
      diagnostics_.note(at(*call), format("it is reached through this call to '{}'", callee(*call).name));
    }
    const Function& function = callee(requirement.demand.site);
    if (requirement.of == Requirement::Of::control_flow) {
      diagnostics_.note(at(requirement.demand.site), format("it is reached through this call to '{}'", function.name));
      return;
    }
    const std::string_view parameter = program_.parameters_of(function)[requirement.argument].name;
    diagnostics_.note(program_.span_of(parameter),
                      format(requirement.of == Requirement::Of::argument
                                 ? "that depends on the parameter '{}' of '{}'"
                                 : "that depends on what the parameter '{}' of '{}' points to",
                             parameter, function.name));
    diagnostics_.note(at(requirement.demand.site),
                      format("this call passes argument {} for it", requirement.argument + 1));
  }

  void explain_step(const Graph::Info& node) {
    if (node.kind == NodeKind::branch) {
      diagnostics_.note(at(node.inst), "control flow depends on this condition");
    } else if (node.kind == NodeKind::called) {
      diagnostics_.note(at(node.inst), format("the value comes from this call to '{}'", callee(node.inst).name));
    } else if (program_.code[node.inst].op != Opcode::call) {
      diagnostics_.note(at(node.inst), "the value is assigned here");
    }
  }

  [[nodiscard]] const Parameter& parameter_of(InstId id) const {
    const auto* owner =
        std::ranges::upper_bound(program_.functions, index_of(id), {}, [](const Function& f) { return f.code.end; });
    return program_.parameters_of(*owner)[program_.code[id].number];
  }

  [[nodiscard]] AddressSpace loaded_space(const Inst& load) const {
    const Value root = program_.root_of(program_.code.operand(load));
    return root.is_global() ? program_.globals[root.global()].space : program_.types[program_.type_of(root)].space;
  }

  [[nodiscard]] std::string describe_source(InstId id) const {
    const Inst& inst = program_.code[id];
    if (inst.op == Opcode::builtin)
      return format("the result of '{}' may differ between invocations", row_of(inst.builtin).name);
    if (inst.op == Opcode::parameter) {
      const Parameter& parameter = parameter_of(id);
      const bool whole = program_.types[parameter.type].kind == TypeKind::structure;
      return format(
          "the input '{}' may differ between invocations{}", parameter.name,
          whole ? "; a structure counts as a whole, so give uniform built-in values parameters of their own" : "");
    }
    const Value root = program_.root_of(program_.code.operand(inst));
    const std::string_view name =
        root.is_global() ? program_.globals[root.global()].name : parameter_of(root.instruction()).name;
    return format("'{}' is writable {} memory, so this read may differ between invocations", name,
                  name_of(loaded_space(inst)));
  }

  [[nodiscard]] std::string remedy(const Inst& builtin, InstId source) const {
    if (is_subgroup(builtin))
      return "move the call out of the branch, or allow it with 'diagnostic(off, subgroup_uniformity);'";
    if (row_of(builtin.builtin).collective == Collective::derivative) {
      std::string_view instead = "use 'textureSampleLevel', ";
      if (builtin.builtin == Builtin::textureSampleCompare) instead = "use 'textureSampleCompareLevel', ";
      if (builtin.builtin < Builtin::textureSample) instead = "";
      return format("move the call before the branch, {}or allow it with 'diagnostic(off, derivative_uniformity);'",
                    instead);
    }
    const Inst& inst = program_.code[source];
    if (inst.op == Opcode::load && loaded_space(inst) == AddressSpace::workgroup) {
      return "read the value with 'workgroupUniformLoad' to make it uniform";
    }
    return "every invocation must reach the barrier together: move it out of the branch, or share the value through "
           "workgroup memory and read it with 'workgroupUniformLoad'";
  }

  const Program& program_;
  const Graph& graph_;
  const Summaries& summaries_;
  Diagnostics& diagnostics_;
  std::vector<Step> steps_;
};

}  // namespace

void explain_failures(const Program& program, const FunctionGraph& function, const Summaries& summaries,
                      Diagnostics& diagnostics) {
  Explainer explainer(program, function.graph, summaries, diagnostics);
  for (const Requirement& requirement : function.requirements) explainer.explain(requirement);
}

}  // namespace wgslc
