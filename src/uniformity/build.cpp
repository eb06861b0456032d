// One scan keeps three things: the node for the current control flow, a node for each instruction's value, and in
// `Variables` a node for each variable's value. A branch on a value that may vary gives the control flow a new node,
// which lasts to the end of the statement, or past it if an arm jumps out.
//
// The spec gives every expression an edge to the control flow around it. Here only assignments, conditions and
// requirements get one: an expression is used under its own control flow or under one that depends on it.
#include "uniformity/build.hpp"

#include "ir/walker.hpp"
#include "uniformity/variables.hpp"

namespace wgslc {
namespace {

constexpr uint32_t kScansPerStep = 4;  // Looking at an item costs a quarter of what adding an edge does.

class GraphBuilder {
 public:
  GraphBuilder(const Program& program, const Function& function, UniformIn scope, const Summaries& summaries,
               Budget& budget, FunctionGraph& out)
      : program_(program), function_(function), scope_(scope), summaries_(summaries), budget_(budget), out_(out) {}

  void run(std::optional<InstId> probe) {
    graph_.clear();
    out_.requirements.clear();
    out_.result = Node::uniform;
    out_.outputs.clear();
    out_.outputs.resize(function_.parameters.size());
    flow_ = graph_.add(NodeKind::start);
    nodes_.extend(function_.code.size());
    walker_.walk(function_.code, [&](InstId id, const Inst& /*inst*/, const auto& fields) {
      if (id == probe) require({FilterSeverity::error, id}, id, Node::uniform, Demand::Of::control_flow);
      nodes_[index_of(id) - function_.code.begin] = this->add(id, fields);
    });
  }

 private:
  struct Construct {
    Node outer_flow{};
    Node arm_flow{};  // At the start of an arm, or of each iteration.
    Node escapes{};   // The control flow at the ends of arms that do not just go on.
    uint32_t arm_start = 0;
    bool may_skip_arms = false;  // So far it has no `else` or `default`.
    Variables::Join after;
    Variables::Join continuing;
    uint32_t carried = 0;  // Where its entries in `carried_` begin.
  };

  // A variable's value at the start of each iteration.
  struct Carried {
    InstId variable;
    Node node;
  };

  [[nodiscard]] Node node(Value value) const {
    return value && value.is_instruction() ? nodes_[index_of(value.instruction()) - function_.code.begin]
                                           : Node::uniform;
  }

  template <class Fields>
  Node join_operands(const Fields& fields) {
    Node result = Node::uniform;
    program_.for_each_operand(fields, [&](Value operand) { result = graph_.join(result, node(operand)); });
    return result;
  }

  // The function-scope variable that a pointer points into, if any.
  [[nodiscard]] InstId variable_of(Value pointer) const {
    const Value root = root_of(program_, pointer);
    if (!root.is_instruction()) return InstId::none;
    const Inst& inst = code_[root.instruction()];
    const bool local = inst.is<inst::Variable>() || (inst.is<inst::Parameter>() && is_function_pointer(inst.type));
    return local ? root.instruction() : InstId::none;
  }

  [[nodiscard]] bool is_function_pointer(TypeId type) const {
    return program_.types[type].kind == TypeKind::pointer && program_.types[type].space == AddressSpace::function;
  }

  // What a load at `reader` gives.
  Node contents(Value pointer, InstId reader) {
    if (const InstId variable = variable_of(pointer); variable != InstId::none) {
      // A statement with an error has left no code, and might have given the variable a uniform value.
      return function_.sound ? graph_.join(node(pointer), variables_.get(variable)) : node(pointer);
    }
    const bool read_only = region_of(program_, pointer).access() == Access::read;
    return read_only ? node(pointer) : graph_.add(NodeKind::varying, reader);
  }

  void assign(Value pointer, Node value, bool all_components, InstId writer) {
    const InstId variable = variable_of(pointer);
    if (variable == InstId::none) return;
    const Node result = graph_.add(NodeKind::assigned, writer, flow_, value);
    if (pointer != Value(variable) || !all_components) {
      graph_.connect(result, node(pointer));
      graph_.connect(result, variables_.get(variable));
    }
    variables_.set(variable, result);
  }

  void require(const Demand& demand, InstId site, Node value, Demand::Of of, uint32_t argument = 0) {
    if (demand.severity == FilterSeverity::off) return;
    out_.requirements.add({{demand.severity, demand.builtin, site, of, argument}, graph_.join(flow_, value)});
  }

  // Each `add` returns the node of the instruction's result.
  template <HasRole<Role::operation, Role::pointer> Fields>
  Node add(InstId /*id*/, const Fields& fields) {
    return join_operands(fields);
  }

  Node add(InstId id, const inst::Construct& construct) {
    const Node parts = join_operands(construct);
    const bool is_structure = parts != Node::uniform && program_.types[code_[id].type].kind == TypeKind::structure;
    return is_structure ? graph_.add(NodeKind::gathered, id, parts) : parts;
  }

  Node add(InstId id, const inst::Load& load) { return contents(load.pointer, id); }

  Node add(InstId id, const inst::Variable& variable) {
    variables_.declare(id, graph_.add(NodeKind::assigned, id, flow_, node(variable.initializer)));
    return Node::uniform;
  }

  Node add(InstId id, const inst::Store& store) {
    assign(store.pointer, node(store.value), true, id);
    return Node::uniform;
  }

  Node add(InstId id, const inst::StoreSwizzle& store) {
    assign(store.pointer, node(store.value), program_.type_of(store.value) == code_[id].type, id);
    return Node::uniform;
  }

  Node add(InstId id, const inst::Parameter& parameter) {
    if (!function_.is_entry_point()) {
      if (is_function_pointer(code_[id].type)) variables_.declare(id, graph_.add(NodeKind::contents, id));
      return graph_.add(NodeKind::argument, id);
    }
    bool uniform = program_.entry_points[function_.entry_point].stage == Stage::compute;
    program_.for_each_io(program_.parameters_of(function_)[parameter.place], [&](const StageValue& input) {
      const BuiltinValue builtin = input.io.builtin;
      uniform = uniform && builtin != BuiltinValue::none && covers(row_of(builtin).uniform_in, scope_);
    });
    return uniform ? Node::uniform : graph_.add(NodeKind::varying, id);
  }

  Node add(InstId id, const inst::CallBuiltin& call) {
    const Collective collective = row_of(call.builtin).collective;
    if (collective == Collective::none) {
      return reads_mutable_texels(call) ? graph_.add(NodeKind::varying, id) : join_operands(call);
    }
    if (needs_uniformity(program_, call, scope_)) {
      const Demand demand{call.severity, id};
      require(demand, id, Node::uniform, Demand::Of::control_flow);
      // Of a shuffle or a load, only the last.
      const uint32_t first = collective == Collective::subgroup_matrix ? 0 : call.arguments.size() - 1;
      for (uint32_t i = first; needs_uniform_arguments(call.builtin) && i < call.arguments.size(); ++i) {
        require(demand, id, node(program_.list(call.arguments)[i]), Demand::Of::argument, i);
      }
    }
    if (collective == Collective::barrier) return Node::uniform;
    const bool is_shared = collective == Collective::subgroup_uniform || collective == Collective::subgroup_matrix;
    const bool uniform = is_shared && scope_ == UniformIn::subgroup;
    return uniform ? join_operands(call) : graph_.add(NodeKind::varying, id);
  }

  [[nodiscard]] bool reads_mutable_texels(const inst::CallBuiltin& call) const {
    return call.builtin == Builtin::textureLoad &&
           program_.types[program_.type_of(program_.list(call.arguments)[0])].access == Access::read_write;
  }

  Node add(InstId id, const inst::Call& call) {
    const Function& callee = program_.functions[call.callee];
    const Summaries::OfFunction& summary = summaries_.functions[call.callee];
    const std::span<const ParameterSummary> parameters = summaries_.parameters.slice(callee.parameters);
    const std::span<const Parameter> declared = program_.parameters_of(callee);
    const std::span<const Value> arguments = program_.list(call.arguments);

    require(summary.call_site, id, Node::uniform, Demand::Of::control_flow);
    Vector<Node, 16> inputs(arguments.size(), Node::uniform);
    for (uint32_t i = 0; i < arguments.size(); ++i) {
      require(parameters[i].value, id, node(arguments[i]), Demand::Of::argument, i);
      if (!is_function_pointer(declared[i].type)) continue;
      inputs[i] = contents(arguments[i], id);
      require(parameters[i].contents, id, inputs[i], Demand::Of::contents, i);
    }

    const Node first_term = instantiate_terms(summary.terms, arguments, inputs);
    const auto given = [&](Term term) {
      return term == Term::none ? Node::uniform : graph_.add(NodeKind::called, id, term_node(first_term, term));
    };
    for (uint32_t i = 0; i < arguments.size(); ++i) {
      if (is_function_pointer(declared[i].type)) assign(arguments[i], given(parameters[i].output), true, id);
    }
    return given(summary.result);
  }

  static Node term_node(Node first, Term term) { return Node{index_of(first) + index_of(term) - 1}; }

  // Gives each of a callee's terms a node, with edges to what it depends on at this call. Returns the first.
  Node instantiate_terms(Range terms, std::span<const Value> arguments, std::span<const Node> pointees) {
    const Node first{graph_.size()};
    for (uint32_t i = 0; i < terms.size(); ++i) graph_.add();
    const auto node_of = [&](Dependency on) {
      switch (on.kind) {
        case Dependency::Kind::varying: return graph_.add(NodeKind::varying, InstId{on.index});
        case Dependency::Kind::argument: return node(arguments[on.index]);
        case Dependency::Kind::contents: return pointees[on.index];
        case Dependency::Kind::term: return term_node(first, Term{on.index});
      }
      unreachable();
    };
    for (uint32_t i = 0; i < terms.size(); ++i) {
      for (const Dependency on : summaries_.dependencies.slice(summaries_.terms[terms.begin + i])) {
        graph_.connect(term_node(first, Term{i + 1}), node_of(on));
      }
    }
    return first;
  }

  Node add(InstId /*id*/, const inst::EndShortCircuit& end) {
    const Node result = graph_.join(flow_, join_operands(end));
    end_arm(kNext);
    end_branches(kNext);
    return result;
  }

  template <HasRole<Role::begins, Role::divides, Role::ends, Role::jump> Fields>
  Node add(InstId id, const Fields& fields) {
    control_flow(id, fields);
    return Node::uniform;
  }

  void control_flow(InstId id, const inst::If& statement) { begin_branches(id, statement.condition); }
  void control_flow(InstId id, const inst::ShortCircuit& begin) { begin_branches(id, begin.left); }
  void control_flow(InstId id, const inst::ElseIf& arm) { begin_arm(id, arm.condition); }

  void control_flow(InstId /*id*/, const inst::Else& next) {
    end_arm(next.arm);
    walker_.innermost().may_skip_arms = false;
  }

  void control_flow(InstId /*id*/, const inst::EndIf& end) {
    end_arm(end.last_arm);
    end_branches(end.statement);
  }

  void control_flow(InstId id, const inst::Switch& statement) {
    begin_branches(id, statement.selector);
    walker_.innermost().may_skip_arms = false;  // There is always a default.
  }

  // A case that would fall off its end has a `Break` there.
  void control_flow(InstId /*id*/, const inst::Case& /*arm*/) { end_arm(kBreak); }

  void control_flow(InstId /*id*/, const inst::EndSwitch& end) {
    end_arm(kBreak);
    end_branches(end.statement);
  }

  void control_flow(InstId /*id*/, const inst::Continuing& continuing) {
    if ((continuing.body & kNext) != 0) variables_.arrive(walker_.innermost().continuing);
    variables_.leave(walker_.innermost().continuing);
  }

  void control_flow(InstId id, const inst::BreakUnless& test) {
    branch(id, test.condition);
    variables_.arrive(walker_.innermost().after);
  }

  void control_flow(InstId /*id*/, const inst::Break& /*jump*/) { variables_.arrive(walker_.break_target().after); }
  void control_flow(InstId /*id*/, const inst::Continue& /*jump*/) {
    variables_.arrive(walker_.innermost_loop().continuing);
  }

  // The invocation goes on as a helper, so control flow stays as it is.
  static void control_flow(InstId /*id*/, const inst::Discard& /*discard*/) {}

  void branch(InstId id, Value condition) {
    if (node(condition) != Node::uniform) flow_ = graph_.add(NodeKind::branch, id, flow_, node(condition));
  }

  void begin_branches(InstId id, Value condition) {
    walker_.innermost().outer_flow = flow_;
    walker_.innermost().after = variables_.begin_join(id);
    begin_arm(id, condition);
  }

  void begin_arm(InstId id, Value condition) {
    branch(id, condition);
    Construct& construct = walker_.innermost();
    construct.arm_flow = flow_;
    construct.arm_start = variables_.now();
    construct.may_skip_arms = true;
  }

  void end_arm(Behavior behavior) {
    Construct& construct = walker_.innermost();
    if ((behavior & kNext) != 0) variables_.arrive(construct.after);
    if (behavior != kNext) construct.escapes = graph_.join(construct.escapes, flow_);
    variables_.rewind(construct.arm_start, construct.after.construct);
    construct.arm_start = variables_.now();
    flow_ = construct.arm_flow;
  }

  void end_branches(Behavior behavior) {
    Construct& construct = walker_.innermost();
    if (construct.may_skip_arms) variables_.arrive(construct.after);  // The missing `else`.
    variables_.leave(construct.after);
    flow_ = behavior == kNext ? construct.outer_flow : construct.escapes;
  }

  // Each variable from outside that the loop may assign gets a node for its value at the start of an iteration.
  void control_flow(InstId id, const inst::Loop& loop) {
    Construct& construct = walker_.innermost();
    construct.outer_flow = flow_;
    construct.carried = carried_.size();
    flow_ = graph_.add(NodeKind::plain, {}, flow_);
    construct.arm_flow = flow_;
    const auto carry = [&](Value pointer) {
      const InstId variable = variable_of(pointer);
      const bool from_outside = variable != InstId::none && variable < id;
      if (!from_outside) return;
      const bool already_carried = variables_.get(variable) > flow_;  // Only those have a newer node than the loop's.
      if (already_carried) return;
      const Node node = graph_.add(NodeKind::plain, {}, variables_.get(variable));
      variables_.set(variable, node);
      carried_.add({variable, node});
    };
    const Range extent = extent_of_loop(program_, id);
    budget_.spend(extent.size() / kScansPerStep);
    for (const Inst& inst : code_.slice(extent)) for_each_exposed_pointer(program_, inst, carry);
    construct.after = variables_.begin_join(id);
    construct.continuing = variables_.begin_join(loop.end);
  }

  void control_flow(InstId id, const inst::EndLoop& end) {
    Construct& construct = walker_.innermost();
    if (end.break_if) {
      branch(id, end.break_if);
      variables_.arrive(construct.after);
    }
    if (construct.continuing.reached) {
      graph_.connect(construct.arm_flow, flow_);
      for (const Carried& carried : carried_.from(construct.carried)) {
        graph_.connect(carried.node, variables_.get(carried.variable));
      }
    }
    carried_.truncate(construct.carried);
    variables_.leave(construct.after);
    if ((end.statement & kReturn) == 0) flow_ = construct.outer_flow;
  }

  void control_flow(InstId /*id*/, const inst::Return& jump) {
    if (jump.value) out_.result = graph_.join(out_.result, graph_.join(flow_, node(jump.value)));
    const std::span<const Parameter> parameters = program_.parameters_of(function_);
    budget_.spend(parameters.size() / kScansPerStep);
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      if (!is_function_pointer(parameters[i].type) || !function_.sound) continue;
      out_.outputs[i] = graph_.join(out_.outputs[i], variables_.get(InstId{function_.code.begin + i}));
    }
  }

  const Program& program_;
  const Function& function_;
  UniformIn scope_;
  const Summaries& summaries_;
  Budget& budget_;
  FunctionGraph& out_;
  const decltype(Program::code)& code_ = program_.code;
  Graph& graph_ = out_.graph;
  Variables variables_{graph_, budget_, function_.code};
  Vector<Node, 256> nodes_;  // For each instruction. A pointer's node is that of its indices.
  Walker<Construct> walker_{program_};
  Vector<Carried, 16> carried_;
  Node flow_{};
};

}  // namespace

bool needs_uniformity(const Program& program, const inst::CallBuiltin& call, UniformIn scope) {
  const Collective collective = row_of(call.builtin).collective;
  if (!needs_uniform_control_flow(collective) || call.severity == FilterSeverity::off) return false;
  const bool in_subgroup = is_subgroup_operation(collective) && program.extensions.has(Extension::subgroup_uniformity);
  return in_subgroup == (scope == UniformIn::subgroup);
}

void build_graph(const Program& program, const Function& function, UniformIn scope, std::optional<InstId> probe,
                 const Summaries& summaries, Budget& budget, FunctionGraph& out) {
  GraphBuilder(program, function, scope, summaries, budget, out).run(probe);
}

}  // namespace wgslc
