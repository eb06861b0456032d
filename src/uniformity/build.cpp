// The spec gives every expression an edge to the control flow around it. Here only assignments, conditions and
// requirements get one: an expression is used under its own control flow or under one that depends on it.
#include "uniformity/build.hpp"

#include "uniformity/variables.hpp"

namespace wgslc {
namespace {

class GraphBuilder {
 public:
  GraphBuilder(const Program& program, const Function& function, UniformIn scope, const Summaries& summaries,
               Budget& budget, FunctionGraph& out)
      : program_(program), function_(function), scope_(scope), summaries_(summaries), budget_(budget), out_(out) {}

  void run() {
    graph_.clear();
    out_.requirements.clear();
    out_.result = Node::uniform;
    out_.outputs.clear();
    out_.outputs.resize(function_.parameters.size());
    flow_ = graph_.add(NodeKind::start);
    nodes_.extend(function_.code.size());
    for (uint32_t at = function_.code.begin; at < function_.code.end; ++at) {
      nodes_[at - function_.code.begin] = instruction(InstId{at}, code_[InstId{at}]);
    }
  }

 private:
  // An if, switch or loop statement, or the right side of `&&` or `||`.
  struct Construct {
    Opcode op{};
    Node outer_flow{};
    Node arm_flow{};  // At the start of an arm, or of each iteration.
    Node escapes{};   // The control flow at the ends of arms that do not just go on.
    uint32_t arm_start = 0;
    bool arm_open = false;  // Control may reach the end of the arm by an edge that is not yet in `after`.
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
    return value.is_instruction() ? nodes_[index_of(value.instruction()) - function_.code.begin] : Node::uniform;
  }

  Node join_operands(const Inst& inst) {
    Node result = Node::uniform;
    for (const Value operand : code_.operands(inst)) result = graph_.join(result, node(operand));
    return result;
  }

  // The function-scope variable that a pointer points into, if any.
  [[nodiscard]] InstId variable_of(Value pointer) const {
    const Value root = program_.root_of(pointer);
    if (!root.is_instruction()) return InstId::none;
    const Inst& inst = code_[root.instruction()];
    const bool local = inst.op == Opcode::variable || (inst.op == Opcode::parameter && is_function_pointer(inst.type));
    return local ? root.instruction() : InstId::none;
  }

  [[nodiscard]] bool is_function_pointer(TypeId type) const {
    return program_.types[type].kind == TypeKind::pointer && program_.types[type].space == AddressSpace::function;
  }

  // What a load at `reader` gives.
  Node contents(Value pointer, InstId reader) {
    if (const InstId variable = variable_of(pointer); variable != InstId::none) {
      return graph_.join(node(pointer), variables_.get(variable));
    }
    const Value root = program_.root_of(pointer);
    Access access = Access::read;
    if (root.is_global()) {
      access = program_.globals[root.global()].access;
    } else if (code_[root.instruction()].op == Opcode::parameter) {
      access = program_.types[program_.type_of(root)].access;
    }
    return access == Access::read ? node(pointer) : graph_.add(NodeKind::varying, reader);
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

  Node instruction(InstId id, const Inst& inst) {
    switch (inst.op) {
      case Opcode::builtin: return builtin(id, inst);
      case Opcode::parameter: return parameter(id, inst);
      case Opcode::call: return call(id, inst);
      case Opcode::member: return node(code_.operand(inst));
      case Opcode::element: return graph_.join(node(code_.operand(inst)), node(code_.operand(inst, 1)));
      case Opcode::load: return contents(code_.operand(inst), id);
      case Opcode::variable:
        variables_.declare(id, graph_.add(NodeKind::assigned, id, flow_, join_operands(inst)));
        break;
      case Opcode::store: assign(code_.operand(inst), node(code_.operand(inst, 1)), true, id); break;
      case Opcode::store_swizzle:
        assign(code_.operand(inst), node(code_.operand(inst, 1)), program_.type_of(code_.operand(inst, 1)) == inst.type,
               id);
        break;
      case Opcode::end_short_circuit: {
        const Node result = graph_.join(flow_, join_operands(inst));
        end_arm(kNext);
        end_branches(kNext);
        return result;
      }
      default:
        if (inst.op < Opcode::if_) return join_operands(inst);
        control_flow(id, inst);
    }
    return Node::uniform;
  }

  Node parameter(InstId id, const Inst& inst) {
    if (!function_.is_entry_point()) {
      if (is_function_pointer(inst.type)) variables_.declare(id, graph_.add(NodeKind::contents, id));
      return graph_.add(NodeKind::argument, id);
    }
    const Parameter& parameter = program_.parameters_of(function_)[inst.number];
    bool uniform = program_.entry_points[function_.entry_point].stage == Stage::compute;
    program_.for_each_io({}, parameter.type, parameter.io, [&](std::string_view, TypeId, const Io& io) {
      uniform = uniform && io.builtin != BuiltinValue::none && row_of(io.builtin).uniform_in >= scope_;
    });
    return uniform ? Node::uniform : graph_.add(NodeKind::varying, id);
  }

  Node builtin(InstId id, const Inst& inst) {
    const Collective collective = row_of(inst.builtin).collective;
    if (collective == Collective::none) {
      return reads_mutable_texels(inst) ? graph_.add(NodeKind::varying, id) : join_operands(inst);
    }
    if (needs_uniformity(program_, inst, scope_)) {
      const Demand demand{inst.severity, id};
      require(demand, id, Node::uniform, Demand::Of::control_flow);
      if (collective == Collective::subgroup_shuffle || inst.builtin == Builtin::workgroupUniformLoad) {
        const uint32_t last = inst.operands.size() - 1;
        require(demand, id, node(code_.operand(inst, last)), Demand::Of::argument, last);
      }
    }
    if (collective == Collective::barrier) return Node::uniform;
    const bool uniform = collective == Collective::subgroup_uniform && scope_ == UniformIn::subgroup;
    return uniform ? join_operands(inst) : graph_.add(NodeKind::varying, id);
  }

  [[nodiscard]] bool reads_mutable_texels(const Inst& inst) const {
    return inst.builtin == Builtin::textureLoad &&
           program_.types[program_.type_of(code_.operand(inst))].access == Access::read_write;
  }

  Node call(InstId id, const Inst& inst) {
    const Function& callee = program_.functions[FunctionId{inst.number}];
    const Summaries::OfFunction& summary = summaries_.functions[FunctionId{inst.number}];
    const std::span<const ParameterSummary> parameters = summaries_.parameters.slice(callee.parameters);
    const std::span<const Parameter> declared = program_.parameters_of(callee);
    const std::span<const Value> arguments = code_.operands(inst);

    require(summary.call_site, id, Node::uniform, Demand::Of::control_flow);
    Vector<Node, 16> inputs(arguments.size(), Node::uniform);

    for (uint32_t i = 0; i < arguments.size(); ++i) {
      require(parameters[i].value, id, node(arguments[i]), Demand::Of::argument, i);
      if (!is_function_pointer(declared[i].type)) continue;
      inputs[i] = contents(arguments[i], id);
      require(parameters[i].contents, id, inputs[i], Demand::Of::contents, i);
    }

    const uint32_t before_terms = graph_.size() - 1;
    const auto term_node = [&](uint32_t term) { return Node{before_terms + term}; };
    for (uint32_t i = 0; i < summary.terms.size(); ++i) graph_.add();
    for (uint32_t i = 0; i < summary.terms.size(); ++i) {
      for (const auto [kind, index] : summaries_.dependencies.slice(summaries_.terms[summary.terms.begin + i])) {
        Node on = term_node(index);
        if (kind == Dependency::Kind::varying) on = graph_.add(NodeKind::varying, InstId{index});
        if (kind == Dependency::Kind::argument) on = node(arguments[index]);
        if (kind == Dependency::Kind::contents) on = inputs[index];
        graph_.connect(term_node(i + 1), on);
      }
    }
    const auto given = [&](Term term) {
      return term == Term::none ? Node::uniform : graph_.add(NodeKind::called, id, term_node(index_of(term)));
    };
    for (uint32_t i = 0; i < arguments.size(); ++i) {
      if (is_function_pointer(declared[i].type)) assign(arguments[i], given(parameters[i].output), true, id);
    }
    return given(summary.result);
  }

  void control_flow(InstId id, const Inst& inst) {
    switch (inst.op) {
      case Opcode::if_:
      case Opcode::short_circuit:
      case Opcode::switch_:
        constructs_.add({.op = inst.op, .outer_flow = flow_, .after = variables_.begin_join(id)});
        [[fallthrough]];
      case Opcode::else_if:
        branch(id, inst);
        constructs_.back().arm_flow = flow_;
        constructs_.back().arm_start = variables_.now();
        constructs_.back().arm_open = inst.op != Opcode::switch_;
        break;
      case Opcode::else_:
        end_arm(static_cast<Behavior>(inst.number));
        constructs_.back().arm_open = false;
        break;
      case Opcode::end_if:
        end_arm(static_cast<Behavior>(inst.number >> kBehaviorBits));
        end_branches(static_cast<Behavior>(inst.number));
        break;
      case Opcode::case_:
      case Opcode::end_switch:
        // A case that would fall off its end has a `break_` there.
        end_arm(kBreak);
        if (inst.op == Opcode::end_switch) end_branches(static_cast<Behavior>(inst.number));
        break;
      case Opcode::loop: begin_loop(id, inst); break;
      case Opcode::continuing:
        if ((inst.number & kNext) != 0) variables_.arrive(constructs_.back().continuing);
        variables_.leave(constructs_.back().continuing);
        break;
      case Opcode::end_loop: end_loop(id, inst); break;
      case Opcode::break_unless: branch(id, inst); [[fallthrough]];
      case Opcode::break_: variables_.arrive(innermost(true).after); break;
      case Opcode::continue_: variables_.arrive(innermost(false).continuing); break;
      case Opcode::return_: return_statement(inst); break;
      default: break;
    }
  }

  void branch(InstId id, const Inst& inst) {
    const Node condition = node(code_.operand(inst));
    if (condition != Node::uniform) flow_ = graph_.add(NodeKind::branch, id, flow_, condition);
  }

  Construct& innermost(bool or_switch) {
    Construct* construct = &constructs_.back();
    while (construct->op != Opcode::loop && !(or_switch && construct->op == Opcode::switch_)) --construct;
    return *construct;
  }

  void end_arm(Behavior behavior) {
    Construct& construct = constructs_.back();
    if ((behavior & kNext) != 0) variables_.arrive(construct.after);
    if (behavior != kNext) construct.escapes = graph_.join(construct.escapes, flow_);
    variables_.rewind(construct.arm_start, construct.after.construct);
    construct.arm_start = variables_.now();
    flow_ = construct.arm_flow;
  }

  void end_branches(Behavior behavior) {
    Construct construct = constructs_.pop();
    if (construct.arm_open) variables_.arrive(construct.after);  // The missing `else`.
    variables_.leave(construct.after);
    flow_ = behavior == kNext ? construct.outer_flow : construct.escapes;
  }

  void begin_loop(InstId id, const Inst& loop) {
    Construct construct{.op = Opcode::loop, .outer_flow = flow_, .carried = carried_.size()};
    flow_ = construct.arm_flow = graph_.add(NodeKind::plain, {}, flow_);
    const auto carry = [&](Value pointer) {
      const InstId variable = variable_of(pointer);
      if (variable == InstId::none || variable > id || variables_.get(variable) > flow_) return;
      const Node node = graph_.add(NodeKind::plain, {}, variables_.get(variable));
      variables_.set(variable, node);
      carried_.add({variable, node});
    };
    budget_.spend((loop.number - index_of(id)) / 4);
    for (uint32_t at = index_of(id); at < loop.number; ++at) {
      const Inst& inst = code_[InstId{at}];
      if (inst.op == Opcode::store || inst.op == Opcode::store_swizzle) carry(code_.operand(inst));
      if (inst.op != Opcode::call) continue;
      const std::span<const Parameter> parameters = program_.parameters_of(program_.functions[FunctionId{inst.number}]);
      for (uint32_t i = 0; i < parameters.size(); ++i) {
        if (is_function_pointer(parameters[i].type)) carry(code_.operand(inst, i));
      }
    }
    construct.after = variables_.begin_join(id);
    construct.continuing = variables_.begin_join(InstId{loop.number});
    constructs_.add(construct);
  }

  void end_loop(InstId id, const Inst& inst) {
    Construct construct = constructs_.pop();
    if (!inst.operands.empty()) {
      branch(id, inst);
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
    if ((inst.number & kReturn) == 0) flow_ = construct.outer_flow;
  }

  void return_statement(const Inst& inst) {
    if (!inst.operands.empty()) out_.result = graph_.join(out_.result, graph_.join(flow_, node(code_.operand(inst))));
    const std::span<const Parameter> parameters = program_.parameters_of(function_);
    budget_.spend(parameters.size() / 4);
    for (uint32_t i = 0; i < parameters.size(); ++i) {
      if (!is_function_pointer(parameters[i].type)) continue;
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
  Vector<Construct, 16> constructs_;
  Vector<Carried, 16> carried_;
  Node flow_{};
};

}  // namespace

bool needs_uniformity(const Program& program, const Inst& inst, UniformIn scope) {
  const Collective collective = row_of(inst.builtin).collective;
  if (collective <= Collective::varying || inst.severity == FilterSeverity::off) return false;
  const bool in_subgroup =
      collective >= Collective::subgroup_varying && program.extensions.has(Extension::subgroup_uniformity);
  return in_subgroup == (scope == UniformIn::subgroup);
}

void build_graph(const Program& program, const Function& function, UniformIn scope, const Summaries& summaries,
                 Budget& budget, FunctionGraph& out) {
  GraphBuilder(program, function, scope, summaries, budget, out).run();
}

}  // namespace wgslc
