// Writes the entry points, then each function that a written call has asked for, so dead code is never visited. Each
// function takes one pass: what other compilers do in passes of their own, the parts below decide as they go.
#include "spirv/emit.hpp"

#include <memory>
#include <optional>

#include "pipeline/reconvergence.hpp"
#include "spirv/accesses.hpp"
#include "spirv/calls.hpp"
#include "spirv/control_flow.hpp"
#include "spirv/debug_scopes.hpp"
#include "spirv/entry_points.hpp"
#include "spirv/operations.hpp"
#include "spirv/specialization.hpp"
#include "spirv/stage_interface.hpp"
#include "spirv/zeroing.hpp"

namespace wgslc {
namespace {

// Owns the parts, and runs them in order. None of them refers back to it.
class Emitter {
 public:
  Emitter(const Pipeline& pipeline, Diagnostics& diagnostics) : pipeline_(pipeline), diagnostics_(diagnostics) {}

  SpirvModule& run() {
    for (const Pipeline::Entry& entry : pipeline_.entries()) write_entry_point(entry);
    while (const std::optional<FunctionCopy> copy = calls_.take_next()) write_copy(*copy);
    specialization_.write_set_up_function();
    entry_points_.declare(memory_);
    if (debug_types_) debug_types_->declare_variables(memory_);
    if (pipeline_.options.debug_info == DebugInfo::source) module_.needs.add(Need::non_semantic);  // For reflection.
    if (pipeline_.options.target == TargetEnv::vulkan1_0) check_vulkan_1_0();
    return module_;
  }

 private:
  EmitContext context_with(WriteGuard guard) {
    return {pipeline_, program_, module_, body_, memory_, operands_, guard};
  }
  WriteGuard guard_if(bool active) { return active ? WriteGuard(discards_) : WriteGuard(); }

  std::optional<SourceLines> embed_sources() {
    if (pipeline_.options.debug_info < DebugInfo::full || pipeline_.purpose != Pipeline::Purpose::compile)
      return std::nullopt;
    return std::optional<SourceLines>(std::in_place, pipeline_, module_);
  }

  std::unique_ptr<DebugTypes> describe_sources() {
    if (!lines_ || pipeline_.options.debug_info != DebugInfo::source) return nullptr;
    return std::make_unique<DebugTypes>(program_, module_, *lines_);
  }

  void check_vulkan_1_0() const {
    const Needs& needs = module_.needs;
    if (!needs.has_subgroups() && !needs.has(Need::ray_query)) return;
    diagnostics_.stop(Problem::invalid_option, kNowhere,
                      format("the shader uses {}, which Vulkan 1.0 does not have; choose a later target",
                             needs.has_subgroups() ? "subgroups" : "ray queries"));
  }

  // In its first block.
  void describe_function(const EmitContext& context, const Function& function, Id id) {
    if (debug_types_) debug_scopes_ = std::make_unique<DebugScopes>(context, *debug_types_, live_, function, id);
  }

  [[gnu::noinline]] void mark_source(InstId id) {
    lines_->mark(program_.code[id], body_);
    if (debug_scopes_) debug_scopes_->mark(id);
  }

  void write_entry_point(const Pipeline::Entry& entry) {
    const EmitContext context = context_with(guard_if(discards_.must_guard(entry)));
    const Function& function = pipeline_.function(entry);
    const EntryFunction written = entry_points_.begin(entry);
    memory_.begin_function(true);
    body_.begin_function(written.id, TypeId::none, {});
    module_.name(written.id, function.name);
    describe_function(context, function, written.id);
    StageInterface interface(context, written);
    specialization_.call_set_up_function();
    for (const GlobalId id : pipeline_.globals(entry)) {
      if (memory_.shares_length(id)) memory_.share_length(operands_.global(id));
    }
    for (uint32_t i = 0; i < function.parameters.size(); ++i) {
      operands_.set(InstId{function.code.begin + i}, interface.load_parameter(program_.parameters_of(function)[i]));
    }
    if (entry.point->stage == Stage::compute && pipeline_.options.zero_workgroup_memory) {
      zero_workgroup_memory(context, written, interface);
    }
    write_code(context, function, {.interface = &interface});
    entry_points_.end(written, interface.variables());
  }

  void write_copy(const FunctionCopy& copy) {
    const EmitContext context = context_with(guard_if(copy.guards_writes));
    calls_.begin_function(context, copy);
    describe_function(context, program_.functions[copy.function], copy.id);
    write_code(context, program_.functions[copy.function], {.single = reconvergence_.needs_single_exit(copy.function)});
  }

  // The parameters already have their results.
  void write_code(const EmitContext& context, const Function& function, FunctionExit exit) {
    operands_.begin_function(function);
    if (debug_scopes_) debug_scopes_->declare_parameters();
    ControlFlow control_flow(context, discards_, live_, function, exit);
    control_flow.walk([&]<class Fields>(InstId id, const Inst& inst, const Fields& fields) {
      if (body_.code.size() > limits::kOutputWords) module_.check_size(body_.code.size());
      operands_.move_to(id);
      if (lines_) mark_source(id);
      if constexpr (HasRole<Fields, Role::operation>) {
        operands_.set(id, emit_operation(context, inst.type, fields));
      } else if constexpr (HasRole<Fields, Role::pointer>) {
        operands_.set(id, emit_pointer(context, inst.type, fields));
      } else if constexpr (HasRole<Fields, Role::memory>) {
        operands_.set(id, emit_access(context, inst.type, fields));
      } else if constexpr (std::is_same_v<Fields, inst::Call>) {
        operands_.set(id, calls_.emit(context, inst, fields));
      } else if constexpr (!std::is_same_v<Fields, inst::Parameter>) {
        control_flow.emit(id, fields);
      }
      if (inst.has_temporary) operands_.make_temporary(id, inst.type);
    });
    if (lines_) name_locals(context, function, live_);
    body_.end_function();
  }

  // Each part uses only those above it.
  const Pipeline& pipeline_;
  const Program& program_ = pipeline_.program;
  Diagnostics& diagnostics_;
  Budget budget_{diagnostics_, "writing its functions, with their copies,"};
  Reconvergence reconvergence_{pipeline_};
  Usage usage_{pipeline_};
  LiveCode live_{pipeline_};
  SpirvModule module_{pipeline_, diagnostics_};
  std::optional<SourceLines> lines_ = embed_sources();
  std::unique_ptr<DebugTypes> debug_types_ = describe_sources();
  std::unique_ptr<DebugScopes> debug_scopes_;
  Body body_{module_};
  Memory memory_{pipeline_, usage_, module_, body_};
  OpenValues open_values_{pipeline_, module_, diagnostics_};
  Operands operands_{pipeline_, usage_, module_, body_, memory_, open_values_, budget_};
  Specialization specialization_{context_with({}), open_values_};
  Discards discards_{pipeline_, usage_, module_, body_};
  Calls calls_{budget_, diagnostics_};
  EntryPoints entry_points_{pipeline_, module_, open_values_, diagnostics_};
};

}  // namespace

// The emitter's inline arrays are too large for a small stack.
std::vector<uint32_t> emit_spirv(const Pipeline& pipeline, Diagnostics& diagnostics) {
  return std::make_unique<Emitter>(pipeline, diagnostics)->run().finish();
}

DeviceNeeds device_needs(const Pipeline& pipeline, Diagnostics& diagnostics) {
  return std::make_unique<Emitter>(pipeline, diagnostics)->run().needs.of_device(pipeline.options.target);
}

}  // namespace wgslc
