// One search from the varying nodes, against the edges, gives every node its shortest way to one. A failed requirement
// is told along that way: the builtin, the calls that lead to it, each condition and assignment, the source, and what
// to do.
#include "uniformity/explain.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "base/hash_map.hpp"
#include "ir/walker.hpp"

namespace wgslc {
namespace {

constexpr uint32_t kLongestChain = 12;  // In notes.

// The jump that takes some invocations out of the if or switch statement of `branch`, if `site` is outside it.
InstId find_early_exit(const Program& program, InstId branch, InstId site) {
  constexpr uint32_t kFarthest = 10'000;  // In instructions, so that many errors in a huge function stay cheap.
  const Inst& test = program.code[branch];
  if (!test.is<inst::If>() && !test.is<inst::ElseIf>() && !test.is<inst::Switch>()) return InstId::none;
  InstId exit{};
  // Up to these, a `continue` or a `break` stays inside the statement.
  InstId loop_end{};
  InstId switch_end = test.is<inst::Switch>() ? test.as<inst::Switch>().end : InstId::none;
  for (uint32_t distance = 1, depth = 1; depth > 0; ++distance) {
    const InstId id{index_of(branch) + distance};
    if (id == site || distance == kFarthest) return InstId::none;
    const Inst& inst = program.code[id];
    if (role_of(inst.opcode()) == Role::begins) ++depth;
    if (role_of(inst.opcode()) == Role::ends) --depth;
    if (const auto* loop = inst.if_is<inst::Loop>()) loop_end = std::max(loop_end, loop->end);
    if (const auto* inner = inst.if_is<inst::Switch>()) switch_end = std::max(switch_end, inner->end);
    const bool leaves = inst.is<inst::Return>() || (inst.is<inst::Continue>() && id > loop_end) ||
                        (inst.is<inst::Break>() && id > loop_end && id > switch_end);
    if (leaves && exit == InstId::none) exit = id;
  }
  return exit;
}

std::string_view keyword_of(const Inst& jump) {
  if (jump.is<inst::Return>()) return "return";
  return jump.is<inst::Break>() ? "break" : "continue";
}

class Explainer {
 public:
  Explainer(const Program& program, const Function& function, const Graph& graph, const Summaries& summaries,
            Diagnostics& diagnostics)
      : program_(program), graph_(graph), summaries_(summaries), diagnostics_(diagnostics), steps_(graph.size()) {
    find_paths();
    count_calls(function);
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
    early_exit_ = InstId::none;
    told_of_structure_ = false;
    for (size_t i = chain.size() - 1; i > 0; --i) explain_call(chain[i - 1], chain[i]);

    const Step& first = steps_[index_of(requirement.node)];
    Node node = is_worth_a_note(requirement.node) ? requirement.node : first.next;
    if (graph_[node].kind == NodeKind::branch) explain_early_exit(graph_[node].inst, requirement.demand.site);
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
           kind == NodeKind::called || kind == NodeKind::gathered;
  }

  void count_calls(const Function& function) {
    for (const InstId id : program_.calls.slice(function.calls)) {
      if (program_.code[id].is<inst::Call>()) place_of_call_[index_of(id)] = ++calls_to_[index_of(callee_at(id))];
    }
  }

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

  // The diagnostic is at the builtin (§15.2), so the words tell apart the calls that misuse one helper.
  [[nodiscard]] std::string headline(std::span<const Demand> chain, bool of_argument) const {
    const Builtin builtin = builtin_at(chain[0].builtin);
    const std::string_view name = row_of(builtin).name;
    const std::string_view scope = is_subgroup(builtin) ? "subgroup-uniform" : "uniform";
    // The checker has put the arguments of a matrix function in an order of its own.
    const std::string argument = row_of(builtin).collective == Collective::subgroup_matrix
                                     ? "each argument"
                                     : format("argument {}", chain.back().argument + 1);
    std::string rule = of_argument ? format("{} of '{}' must be {}", argument, name, scope)
                                   : format("'{}' must be called in {} control flow", name, scope);
    if (chain.size() == 1) return rule;
    const InstId call = chain[0].site;
    if (calls_to_.find(index_of(callee_at(call))) == 1) {
      return format("{}, and may not be when '{}' calls '{}'", rule, owner(call).name, callee(call).name);
    }
    return format("{}, and may not be at call {} from '{}' to '{}'", rule, place_of_call_.find(index_of(call)),
                  owner(call).name, callee(call).name);
  }

  void explain_early_exit(InstId branch, InstId site) {
    if (early_exit_ != InstId::none) return;
    early_exit_ = find_early_exit(program_, branch, site);
    if (early_exit_ == InstId::none) return;
    diagnostics_.note(at(early_exit_),
                      format("some invocations may take this '{}', and leave the others to go on alone",
                             keyword_of(program_.code[early_exit_])));
  }

  // The analysis does not tell members apart, which surprises those who keep a flag beside a varying value.
  void explain_structure(TypeId type, Span place) {
    if (program_.types[type].kind == TypeKind::pointer) type = program_.types[type].element;
    if (program_.types[type].kind != TypeKind::structure || std::exchange(told_of_structure_, true)) return;
    diagnostics_.note(place, format("if one member of a '{}' varies, the whole structure does; keep uniform values, "
                                    "such as flags, apart from it",
                                    program_.types.spell(type)));
  }

  void explain_call(const Demand& call, const Demand& inside) {
    const Function& function = callee(call.site);
    if (call.of == Demand::Of::control_flow) {
      diagnostics_.note(at(call.site), format("it is reached through this call to '{}'", function.name));
      return;
    }
    if (inside.branch != InstId::none) {
      explain_early_exit(inside.branch, inside.site);
      diagnostics_.note(at(inside.branch), "control flow depends on this condition");
    }
    const Parameter& parameter = program_.parameters_of(function)[call.argument];
    diagnostics_.note(at(call.site),
                      format(call.of == Demand::Of::argument
                                 ? "that depends on '{}', which is argument {} of this call to '{}'"
                                 : "that depends on '*{}', which argument {} points to in this call to '{}'",
                             parameter.name, call.argument + 1, function.name));
    explain_structure(parameter.type, kNowhere);
  }

  void explain_step(const Graph::Info& node, const Graph::Info& next) {
    const Inst& inst = program_.code[node.inst];
    if (node.kind == NodeKind::branch) {
      diagnostics_.note(at(node.inst), "control flow depends on this condition");
    } else if (node.kind == NodeKind::gathered) {
      explain_structure(inst.type, at(node.inst));
    } else if (node.kind == NodeKind::called) {
      diagnostics_.note(at(node.inst), format("the value comes from this call to '{}'", callee(node.inst).name));
      explain_structure(inst.type, kNowhere);
    } else if (!inst.is<inst::Call>()) {
      diagnostics_.note(at(node.inst), "the value is assigned here");
      for_each_exposed_pointer(program_, inst, [&](Value pointer) {
        const Value variable = root_of(program_, pointer);
        if (variable != pointer) explain_structure(program_.type_of(variable), kNowhere);
      });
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
    if (row_of(builtin).collective == Collective::subgroup_matrix) {
      return "compute it from 'subgroup_id' and uniform values, or allow it with 'diagnostic(off, "
             "subgroup_matrix_uniformity);'";
    }
    if (of_argument && is_subgroup(builtin)) {
      return "use 'subgroupShuffle', which lets each invocation choose its source";
    }
    if (is_subgroup(builtin)) {
      return "move the call before the branch, or allow it with 'diagnostic(off, subgroup_uniformity);'";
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
    if (early_exit_ != InstId::none) {
      return format(
          "every invocation must reach the barrier together: in place of the '{}', guard the work with 'if', and leave "
          "the barrier outside it",
          keyword_of(program_.code[early_exit_]));
    }
    return "every invocation must reach the barrier together: move it out of the branch, or share the value through "
           "workgroup memory and read it with 'workgroupUniformLoad'";
  }

  const Program& program_;
  const Graph& graph_;
  const Summaries& summaries_;
  Diagnostics& diagnostics_;
  std::vector<Step> steps_;
  HashMap<uint32_t> calls_to_;       // By callee.
  HashMap<uint32_t> place_of_call_;  // Among those to its callee, from 1.

  // Of the latest message.
  std::pair<InstId, InstId> explained_;  // The call, and its builtin.
  InstId early_exit_{};
  bool told_of_structure_ = false;
};

}  // namespace

[[gnu::cold]] void explain_failures(const Program& program, const Function& function, const FunctionGraph& built,
                                    const Summaries& summaries, Diagnostics& diagnostics) {
  Explainer explainer(program, function, built.graph, summaries, diagnostics);
  for (const Requirement& requirement : built.requirements) explainer.explain(requirement);
}

}  // namespace wgslc
