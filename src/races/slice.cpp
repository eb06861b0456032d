// One walk of the code makes a graph in which an edge says "if this is needed, so is that". The slice is what the
// accesses and barriers reach in it. A variable is one node, whatever is stored in it and when.
#include "races/slice.hpp"

#include "ir/walker.hpp"

namespace wgslc::races {

std::optional<MemoryUse> memory_use(const Program& program, const Inst& inst) {
  if (const auto* load = inst.if_is<inst::Load>()) return MemoryUse{load->pointer, AccessKind::read};
  if (const auto* store = inst.if_is<inst::Store>()) return MemoryUse{store->pointer, AccessKind::write};
  if (const auto* store = inst.if_is<inst::StoreSwizzle>()) return MemoryUse{store->pointer, AccessKind::write};
  const auto* call = inst.if_is<inst::CallBuiltin>();
  if (call == nullptr || call->arguments.empty()) return std::nullopt;
  const Value pointer = program.list(call->arguments)[0];
  if (call->builtin == Builtin::workgroupUniformLoad) return MemoryUse{pointer, AccessKind::read};
  if (call->builtin == Builtin::subgroupMatrixLoad) return MemoryUse{pointer, AccessKind::read};
  if (call->builtin == Builtin::subgroupMatrixStore) return MemoryUse{pointer, AccessKind::write};
  if (call->builtin == Builtin::atomicLoad) return MemoryUse{pointer, AccessKind::atomic_load};
  if (call->builtin == Builtin::atomicStore) return MemoryUse{pointer, AccessKind::atomic_store};
  if (row_of(call->builtin).writes) return MemoryUse{pointer, AccessKind::atomic_update};
  return std::nullopt;
}

bool accesses_workgroup_memory(const Program& program, const Inst& inst) {
  const std::optional<MemoryUse> use = memory_use(program, inst);
  return use && region_of(program, use->pointer).space() == AddressSpace::workgroup;
}

bool orders_workgroup_memory(const Inst& inst) {
  const auto* call = inst.if_is<inst::CallBuiltin>();
  return call != nullptr &&
         (call->builtin == Builtin::workgroupBarrier || call->builtin == Builtin::workgroupUniformLoad);
}

class Dependencies {
 public:
  Dependencies(const Program& program, const Slice& slice)
      : program_(program),
        slice_(slice),
        first_function_(slice.first_global_ + program.globals.size()),
        latest_edges_(first_function_ + kAspects * program.functions.size()) {
    for (uint32_t id = 0; id < program.functions.size(); ++id) {
      function_ = FunctionId{id};
      walker_.walk(program.functions[function_].code, [&](InstId at, const Inst& inst, const auto& fields) {
        add_control(at, inst);
        add(at, inst, fields);
      });
    }
  }

  std::vector<bool> find_needed() {
    std::vector<bool> needed(latest_edges_.size());
    while (!pending_.empty()) {
      const Node node = pending_.pop();
      if (needed[node]) continue;
      needed[node] = true;
      for (uint32_t edge = latest_edges_[node]; edge != 0; edge = edges_[edge].previous) pending_.add(edges_[edge].to);
    }
    return needed;
  }

 private:
  using Node = Slice::Node;
  struct NoState {};

  struct Edge {
    Node to = 0;
    uint32_t previous = 0;  // From the same node.
  };

  // Of a function. If it has effects, all calls of it run.
  enum class Aspect : uint8_t { body, result, effects };
  static constexpr uint32_t kAspects = 3;

  static Node running(InstId id) { return Slice::running(id); }
  [[nodiscard]] Node result(Value value) const { return slice_.result(value); }
  [[nodiscard]] Node contents(Value pointer) const { return result(root_of(program_, pointer)); }
  [[nodiscard]] Node of(FunctionId function, Aspect aspect) const {
    return first_function_ + kAspects * index_of(function) + index_of(aspect);
  }

  void connect(Node from, Node to) {
    latest_edges_[from] = static_cast<uint32_t>(edges_.add({to, latest_edges_[from]}));
  }
  void needs_value(Node from, Value value) {
    if (value && value.is_instruction()) connect(from, result(value));
  }
  void needs_address(Node from, Value pointer) {
    if (pointer.is_instruction()) connect(from, running(pointer.instruction()));
  }
  void needs_operands(Node from, const Inst& inst) {
    program_.for_each_operand(inst, [&](Value operand) { needs_value(from, operand); });
  }

  // An instruction runs inside its construct, and a construct needs its conditions and the jumps that lead out of it.
  void add_control(InstId id, const Inst& inst) {
    const Role role = role_of(inst.opcode());
    const uint32_t depth = walker_.depth() - (role == Role::begins ? 1 : 0);
    connect(result(id), running(id));
    connect(running(id), depth == 0 ? of(function_, Aspect::body) : running(walker_.at_depth(depth).begin));
    if (role == Role::divides || role == Role::ends) connect(running(walker_.innermost().begin), running(id));
  }

  template <HasRole<Role::begins, Role::divides, Role::ends> Fields>
  void add(InstId id, const Inst& inst, const Fields& /*fields*/) {
    needs_operands(inst.is<inst::EndShortCircuit>() ? result(id) : running(id), inst);
  }

  template <HasRole<Role::jump> Fields>
  void add(InstId id, const Inst& inst, const Fields& /*fields*/) {
    if (inst.is<inst::Discard>()) return;
    if (inst.is<inst::Return>()) {
      connect(of(function_, Aspect::body), running(id));
      connect(of(function_, Aspect::result), result(id));
      return needs_operands(result(id), inst);
    }
    connect(running((inst.is<inst::Continue>() ? walker_.innermost_loop() : walker_.break_target()).begin),
            running(id));
    needs_operands(running(id), inst);
  }

  template <HasRole<Role::operation> Fields>
  void add(InstId id, const Inst& inst, const Fields& /*fields*/) {
    needs_operands(result(id), inst);
  }

  template <HasRole<Role::memory> Fields>
  void add(InstId id, const Inst& inst, const Fields& fields) {
    add_use(id, *memory_use(program_, inst));
    if constexpr (!std::is_same_v<Fields, inst::Load>) needs_value(result(id), fields.value);
  }

  void add(InstId id, const Inst& inst, const inst::CallBuiltin& call) {
    const BuiltinRow& row = row_of(call.builtin);
    if (row.collective == Collective::barrier) add_root(id);
    if (const std::optional<MemoryUse> use = memory_use(program_, inst)) {
      add_use(id, *use);
      if (row.collective == Collective::subgroup_matrix) {
        for (const MatrixArgument place : {MatrixArgument::offset, MatrixArgument::stride})
          needs_value(running(id), program_.list(call.arguments)[index_of(place)]);
        return;
      }
      for (const Value argument : program_.list(call.arguments).subspan(1)) needs_value(result(id), argument);
    } else if (row.constant) {
      needs_operands(result(id), inst);
    }
  }

  void add(InstId id, const Inst& inst, const inst::Variable& /*fields*/) { needs_operands(result(id), inst); }
  void add(InstId id, const Inst& inst, const inst::Temporary& /*fields*/) { needs_operands(result(id), inst); }
  void add(InstId id, const Inst& /*inst*/, const inst::Member& member) { needs_address(running(id), member.base); }
  void add(InstId id, const Inst& /*inst*/, const inst::View& view) { needs_address(running(id), view.buffer); }
  void add(InstId id, const Inst& /*inst*/, const inst::Descriptor& descriptor) {
    needs_address(running(id), descriptor.array);
  }
  void add(InstId id, const Inst& /*inst*/, const inst::Shrink& shrink) { needs_address(running(id), shrink.buffer); }
  void add(InstId id, const Inst& /*inst*/, const inst::Element& element) {
    needs_address(running(id), element.base);
    needs_value(running(id), element.index);
  }

  void add(InstId /*id*/, const Inst& /*inst*/, const inst::Parameter& /*fields*/) {}
  void add(InstId id, const Inst& /*inst*/, const inst::Call& call) {
    connect(result(id), of(call.callee, Aspect::result));
    connect(of(call.callee, Aspect::effects), running(id));
    connect(of(call.callee, Aspect::effects), of(function_, Aspect::effects));
    uint32_t next = program_.functions[call.callee].code.begin;
    for (const Value argument : program_.list(call.arguments)) {
      const InstId parameter{next++};
      if (program_.types[program_.code[parameter].type].kind == TypeKind::pointer) {
        needs_address(running(parameter), argument);
        connect(result(parameter), contents(argument));
        connect(contents(argument), result(parameter));
      } else {
        needs_value(result(parameter), argument);
      }
    }
  }

  void add_root(InstId id) {
    pending_.add(running(id));
    pending_.add(of(function_, Aspect::effects));
  }

  void add_use(InstId id, const MemoryUse& use) {
    const AddressSpace space = region_of(program_, use.pointer).space();
    needs_address(running(id), use.pointer);
    if (use.reads()) connect(result(id), contents(use.pointer));
    if (use.writes()) {
      // Of a buffer, it matters only that it has been written.
      connect(contents(use.pointer), space == AddressSpace::storage ? running(id) : result(id));
      const Value root = root_of(program_, use.pointer);
      const bool is_local = root.is_instruction() && program_.code[root.instruction()].is<inst::Variable>();
      if (!is_local) connect(running(id), of(function_, Aspect::effects));
    }
    if (space != AddressSpace::workgroup) return;
    add_root(id);
    if (const Fate fate = slice_.fate(id); fate.kind == Fate::Kind::one_arm) {
      pending_.add(running(fate.select));
      needs_value(running(fate.select), condition_of_select(program_, program_.code[fate.select]));
    }
  }

  const Program& program_;
  const Slice& slice_;
  Node first_function_;
  std::vector<uint32_t> latest_edges_;
  Vector<Edge, 256> edges_{1, {}};
  Vector<Node, 64> pending_;
  Walker<NoState> walker_{program_};
  FunctionId function_{};
};

Slice::Slice(const Program& program)
    : first_global_(running(program.code.next_id())),
      fates_(find_fates(program)),
      slots_(program.code.size()),
      slot_count_(program.globals.size()) {
  needed_ = Dependencies(program, *this).find_needed();
  for (uint32_t at = 0; at < slots_.size(); ++at) {
    if (runs(InstId{at})) slots_[at] = slot_count_++;
  }
}

}  // namespace wgslc::races
