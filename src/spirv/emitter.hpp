// Walks checked code from the entry points, and writes each function that it reaches in one pass. What other compilers
// do in passes of their own, this decides as it goes.
#pragma once

#include <span>
#include <vector>

#include "pipeline/proofs.hpp"
#include "spirv/memory.hpp"

namespace wgslc {

class StageInterface;

class Emitter {
 public:
  Emitter(const Pipeline& pipeline, std::span<const Pipeline::Entry> entries, Diagnostics& diagnostics);

  void embed_source();  // Before `run`, which then marks lines and names locals.
  void run();
  [[nodiscard]] size_t instructions_visited() const { return copied_code_; }

  // What the lowering of builtins, interfaces and zeroing works with.
  const Pipeline& pipeline;
  const Program& program = pipeline.program;
  SpirvModule module;
  Body body{module};
  Memory memory{pipeline, module, body};
  Proofs proofs{pipeline};

  Id value(Value value) { return value.is_instruction() ? Id{results_[value.instruction()]} : early_value(value); }
  PointerId pointer(Value value) {
    return value.is_global() ? global(value.global()) : PointerId{results_[value.instruction()]};
  }
  PointerId global(GlobalId id) {
    if (memory.variable_of(id) == Id::none) declare_global(id);
    return memory.global(id);
  }

  // None unless the SPIR-V can rely on the value.
  [[nodiscard]] ConstantId known(Value value) const { return pipeline.fixed()[value]; }

  // A scalar or vector of integers, as unsigned ones.
  Id unsigned_value(Value operand);

  // A scalar as a vector, or a value that already has the type.
  Id splat(Value operand, TypeId type);
  Id convert(Id operand, TypeId from, TypeId to);
  void barrier(spv::MemorySemanticsMask memory);

  // specialization.cpp. For a count or size, which SPIR-V needs as a constant.
  Size size(Value count, std::string_view what, Span place);

  // Runs `write` unless the invocation is discarded. If it gives a value, a discarded invocation gets `otherwise`.
  template <class Write>
  Id unless_discarded(Write write, TypeId type = TypeId::none, Id otherwise = Id::none) {
    if (discarded_ == Id::none) return write();
    const Id flag = body.op(Op::OpLoad, kBool, discarded_);
    const Id before = body.block();
    const Id merge = body.begin_selection(flag, false);
    const Id result = write();
    const Id after = body.block();
    body.leave(merge);
    return type == TypeId::none ? Id::none : body.op(Op::OpPhi, type, result, after, otherwise, before);
  }

 private:
  // A function, specialized for the shapes of its pointer and texture arguments.
  struct Instance {
    FunctionId function{};
    Id id{};
    Range shape;
  };

  // An open if, switch or loop statement, or the right side of `&&` or `||`.
  struct Construct {
    Opcode op{};
    Id merge{};
    Id header{};
    Id continuing{};
    uint32_t false_target = 0;  // In the code: the word of an if's branch that `else` redirects.
    uint32_t arms = 0;          // Of its else-if chain that are nested so far.
    bool chained = false;       // `end_if` also ends the construct around it.
    bool reached = false;       // Something branches to `merge`.
  };

  // An override-expression that is left open.
  struct OpenValue {
    Id given{};     // Of an override that follows its initializer unless this specialization constant is set.
    Id constant{};  // If SPIR-V can compute it as a specialization constant.
    Id computed{};  // Or else its value in the function that sets such values up,
    Id variable{};  // and the private variable that holds it for other functions.
  };

  // emitter.cpp
  Id early_value(Value value);
  void declare_global(GlobalId id);
  void function(const Instance& instance);
  void function_code(const Function& function);
  uint32_t instruction(InstId id, const Inst& inst);
  Id call(const Inst& inst);
  Id instance_of(FunctionId function, std::span<const uint32_t> shape, const Inst& call);
  PointerId temporary(Value composite);
  PointerId element(PointerId base, Value index);
  PointerId view(const Inst& inst);
  void store(const Inst& inst);

  // values.cpp
  Id operation(const Inst& inst, std::span<const Value> operands);
  Id construct(TypeId type, std::span<const Value> operands);
  Id index(TypeId type, Value composite, Value index);

  // control_flow.cpp
  Id control_flow(InstId id, const Inst& inst);
  void begin_if(Id condition, bool chained, uint32_t arms);
  void begin_else();
  void end_construct();
  void begin_switch(InstId id, const Inst& inst);
  void begin_loop(InstId id);
  void end_loop(const Inst& inst);
  void jump(bool breaks);
  void return_from_function(Id result);

  // entry_points.cpp
  void entry_point(const Pipeline::Entry& entry);
  std::array<Size, 3> workgroup_size(const EntryPoint& point, Id function);
  void declare_entry_points();

  // specialization.cpp
  void specialize_overrides();
  Id specialization_constant(const Inst& inst, bool marks_absence);
  [[nodiscard]] bool can_specialize(const Inst& inst) const;
  Id open_value(OverrideInstId id);
  Id compute_open_value(const Inst& inst, const OpenValue& open);
  [[nodiscard]] bool has_open_initializer(GlobalId id) const;
  void set_up_open_values();

  // debug_info.cpp

  void mark_line(InstId id);
  void name_locals(const Function& function);

  std::span<const Pipeline::Entry> entries_;
  Diagnostics& diagnostics_;
  const decltype(Program::code)& code_ = program.code;
  const Types& types_ = program.types;

  Vector<Instance, 16> instances_;
  Vector<uint32_t, 32> shapes_;
  HashMap<uint32_t, 16> instance_places_;  // One more than each index.
  HashMap<uint32_t, 8> copies_;            // By function.
  size_t copied_code_ = 0;
  Id discarded_{};  // Before Vulkan 1.3, `discard` sets this private variable, and OpKill waits for the end.

  struct DeclaredEntry {
    Id function;
    Range interface;
  };
  Vector<DeclaredEntry, 4> declared_entries_;
  Ids interfaces_;

  Vector<OpenValue, 8, OverrideInstId> open_values_;
  Id set_up_function_{};
  bool setting_up_ = false;

  Id source_file_{};
  std::vector<Position> positions_;  // Of each instruction.
  uint32_t line_ = 0;
  Id line_block_{};

  // The current function.
  const Function* function_ = nullptr;
  StageInterface* interface_ = nullptr;    // If it is an entry point.
  Vector<uint32_t, 512, InstId> results_;  // Ids and PointerIds.
  HashMap<PointerId, 8> temporaries_;      // By the instruction whose value they hold.
  Vector<Construct, 16> constructs_;
};

}  // namespace wgslc
