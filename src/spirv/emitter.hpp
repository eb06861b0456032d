// Walks checked code from the entry points, and writes each function that it reaches in one pass. What other compilers
// do in passes of their own, this decides as it goes.
#pragma once

#include <span>
#include <vector>

#include "ir/walker.hpp"
#include "pipeline/proofs.hpp"
#include "pipeline/reconvergence.hpp"
#include "spirv/memory.hpp"

namespace wgslc {

class StageInterface;

class Emitter {
 public:
  Emitter(const Pipeline& pipeline, Diagnostics& diagnostics);

  void embed_source();  // Before `run`, which then marks lines and names locals.
  void run();

  // What the lowering of builtins, interfaces and zeroing works with.
  const Pipeline& pipeline;
  const Program& program = pipeline.program;
  SpirvModule module;
  Body body{module};
  Memory memory{pipeline, module, body};
  Proofs proofs{pipeline};

  uint32_t most(Value value);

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
    if (!guards_writes_) return write();
    const Id flag = body.op(Op::OpLoad, kBool, discarded_);
    const Id before = body.block();
    const Id merge = body.begin_selection(flag, false);
    const Id result = write();
    const Id after = body.block();
    body.leave(merge);
    return type == TypeId::none ? Id::none : body.op(Op::OpPhi, type, result, after, otherwise, before);
  }

  Id skipped_atomic_result(TypeId type);

 private:
  // A function, specialized for the shapes of its pointer and texture arguments.
  struct Instance {
    FunctionId function{};
    Id id{};
    Range shapes;
    bool guards_writes = false;
  };

  // The blocks of an open construct.
  struct Blocks {
    Id merge{};
    Id header{};
    Id continuing{};
    uint32_t false_target = 0;  // In the code: the word of an if's branch that `else` redirects.
    uint32_t chained = 0;       // How many of `outer_arms_` are this statement's.
    bool reached = false;       // Something branches to `merge`.
    bool returns = false;       // A return breaks to `merge`, on its way to the single exit.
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
  void function_code(const Function& function, bool single_exit = false);
  [[nodiscard]] bool is_passed_in_memory(TypeId type) const {
    return pipeline.options.mobile && types_[type].has(kHasMatrix);
  }
  Id emit(const Inst& inst, const inst::Call& call);
  PointerId emit(const Inst& inst, const inst::Variable& variable);
  PointerId emit(const Inst& inst, const inst::Temporary& temporary);
  PointerId emit(const Inst& inst, const inst::Member& member);
  PointerId emit(const Inst& inst, const inst::Element& element);
  PointerId emit(const Inst& inst, const inst::View& view);
  PointerId emit(const Inst& inst, const inst::Shrink& shrink);
  Id emit(const Inst& inst, const inst::Load& load);
  void emit(const Inst& inst, const inst::Store& store);
  void emit(const Inst& inst, const inst::StoreSwizzle& store);
  Id instance_of(FunctionId function, std::span<const ShapeId> shapes, const Inst& call);
  PointerId temporary(Value composite);
  PointerId element(PointerId base, Value index);
  template <class Write>
  void write_to(PointerId target, Write write);

  // values.cpp
  Id operation(TypeId type, const inst::CallBuiltin& call);
  Id operation(TypeId type, const inst::Construct& construct);
  Id operation(TypeId type, const inst::Convert& conversion);
  Id operation(TypeId type, const inst::Bitcast& bitcast);
  Id operation(TypeId type, const inst::Swizzle& swizzle);
  Id operation(TypeId type, const inst::Extract& extract);
  Id operation(TypeId type, const inst::Index& index);

  // control_flow.cpp
  void control_flow(InstId id, const inst::If& statement);
  void control_flow(InstId id, const inst::Else& arm);
  void control_flow(InstId id, const inst::ElseIf& arm);
  void control_flow(InstId id, const inst::EndIf& end);
  void control_flow(InstId id, const inst::ShortCircuit& begin);
  void control_flow(InstId id, const inst::EndShortCircuit& end);
  void control_flow(InstId id, const inst::Switch& statement);
  void control_flow(InstId id, const inst::Case& arm);
  void control_flow(InstId id, const inst::EndSwitch& end);
  void control_flow(InstId id, const inst::Loop& statement);
  void control_flow(InstId id, const inst::Continuing& continuing);
  void control_flow(InstId id, const inst::EndLoop& end);
  void control_flow(InstId id, const inst::BreakUnless& test);
  void control_flow(InstId id, const inst::Break& jump);
  void control_flow(InstId id, const inst::Continue& jump);
  void control_flow(InstId id, const inst::Return& jump);
  void control_flow(InstId id, const inst::Discard& discard);
  void begin_arm(Id condition);
  void merge_arms();
  void close_dead_block();
  void begin_single_exit();
  void end_single_exit();
  void go_on_returning();
  void break_towards_exit(uint32_t levels);
  Id compact_selector(Id selector, TypeId type, Ids& targets);
  void end_branches(Behavior statement);
  void return_from_function(Id result);

  // entry_points.cpp
  void entry_point(const Pipeline::Entry& entry);
  std::array<Size, 3> workgroup_size(const EntryPoint& point, Id function);
  void declare_entry_points();

  // specialization.cpp
  void specialize_overrides();
  Id specialization_constant(const Override& item, bool marks_absence);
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
  Vector<ShapeId, 16> shapes_;
  HashMap<uint32_t, 16> instance_places_;  // One more than each index.
  HashMap<uint32_t, 8> copies_;            // By function.
  Budget budget_{diagnostics_, "writing its functions, with their copies,"};
  Reconvergence reconvergence_{pipeline};
  Id skipped_atomics_{};
  bool guards_writes_ = false;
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

  Ids source_files_;                 // In step with the sources. Empty unless they are embedded.
  std::vector<Position> positions_;  // Of each instruction.
  Id line_file_{};
  uint32_t line_ = 0;
  Id line_block_{};

  // The current function.
  const Function* function_ = nullptr;
  StageInterface* interface_ = nullptr;    // If it is an entry point.
  Vector<uint32_t, 512, InstId> results_;  // Ids and PointerIds.
  HashMap<PointerId, 8> temporaries_;      // By the instruction whose value they hold.
  struct SingleExit {
    Id merge{};
    Id result{};
    Id returned{};
  };
  SingleExit exit_;
  Walker<Blocks> walker_{program};
  Vector<Blocks, 8> outer_arms_;  // Each `else if` is a selection inside the one before.
};

}  // namespace wgslc
