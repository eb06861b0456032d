// Entry points: their prologue, execution modes and lists of variables.
#include <algorithm>

#include "spirv/emitter.hpp"
#include "spirv/stage_interface.hpp"
#include "spirv/zeroing.hpp"

namespace wgslc {

void Emitter::entry_point(const Pipeline::Entry& entry) {
  const EntryPoint& point = *entry.point;
  const Function& function = program.functions[point.function];
  const Id id = module.new_id();
  std::array<Size, 3> size{};
  if (point.stage == Stage::compute) size = workgroup_size(point, id);
  guards_writes_ = false;
  if (point.stage == Stage::fragment) {
    module.execution_modes.op(Op::OpExecutionMode, id, spv::ExecutionMode::OriginUpperLeft);
    const auto writable = [&](GlobalId used) { return program.is_writable_resource(used); };
    if (std::ranges::any_of(pipeline.globals(entry), writable)) {
      module.needs.add(Need::fragment_stores);
      guards_writes_ = discarded_ != Id::none && function.discards;
    }
  }
  if (point.subgroup_size) {
    module.needs.add(Need::subgroup_size);
    module.needs.add(Need::full_subgroups);
  }

  memory.begin_function();
  body.begin_function(id, TypeId::none, {});
  module.name(id, function.name);
  const uint32_t first_variable = interfaces_.size();
  StageInterface interface(*this, point, id, size, interfaces_);
  if (set_up_function_ != Id::none) body.op(Op::OpFunctionCall, TypeId::none, set_up_function_);
  for (uint32_t i = 0; i < function.parameters.size(); ++i) {
    results_[InstId{function.code.begin + i}] = index_of(interface.load_parameter(program.parameters_of(function)[i]));
  }
  if (point.stage == Stage::compute && pipeline.options.zero_workgroup_memory) {
    zero_workgroup_memory(*this, entry, size, interface);
  }
  interface_ = &interface;
  function_code(function);
  interface_ = nullptr;
  declared_entries_.add({id, {first_variable, interfaces_.size()}});
}

std::array<Size, 3> Emitter::workgroup_size(const EntryPoint& point, Id function) {
  const Span place = program.functions[point.function].span;
  std::array<Size, 3> sizes{};
  std::array<uint32_t, 3> defaults{};
  for (size_t i = 0; i < 3; ++i) {
    sizes[i] = size(point.workgroup_size[i], "a workgroup size", place);
    defaults[i] = pipeline.integer(pipeline.defaults(), point.workgroup_size[i]).value_or(1);
  }
  if (std::ranges::any_of(sizes, [](Size size) { return size.open != Id::none; })) {
    const std::array ids{module.id_of(sizes[0]), module.id_of(sizes[1]), module.id_of(sizes[2])};
    if (pipeline.options.target == TargetEnv::vulkan1_3) {
      module.needs.add(Need::local_size_id);
      module.execution_modes.op_with_list(Op::OpExecutionModeId, ids, function, spv::ExecutionMode::LocalSizeId);
      return sizes;
    }
    // Reflection may be how a program finds the entry points to choose from.
    if (pipeline.purpose == Pipeline::Purpose::compile &&
        std::ranges::count(entries_, Stage::compute, [](const Pipeline::Entry& entry) { return entry.point->stage; }) >
            1) {
      diagnostics_.stop(Problem::open_workgroup_size, place,
                        "before Vulkan 1.3, an open workgroup size governs every compute entry point in the module; "
                        "choose one, or target Vulkan 1.3");
    }
    module.decorate(module.unique(Op::OpSpecConstantComposite, module.type(kVec3u), ids), Decoration::BuiltIn,
                    spv::BuiltIn::WorkgroupSize);
  }
  module.execution_modes.op(Op::OpExecutionMode, function, spv::ExecutionMode::LocalSize, defaults[0], defaults[1],
                            defaults[2]);
  return sizes;
}

// From SPIR-V 1.4 an entry point lists every global that it uses, which is known only once its callees are written.
void Emitter::declare_entry_points() {
  constexpr spv::ExecutionModel kModels[] = {spv::ExecutionModel::Vertex, spv::ExecutionModel::Fragment,
                                             spv::ExecutionModel::GLCompute};
  for (uint32_t i = 0; i < entries_.size(); ++i) {
    const Pipeline::Entry& entry = entries_[i];
    Ids variables;
    variables.append(interfaces_.slice(declared_entries_[i].interface));
    if (pipeline.options.target != TargetEnv::vulkan1_1) {
      variables.append(memory.own_privates);
      for (const GlobalId id : pipeline.globals(entry)) {
        if (memory.variable_of(id) != Id::none && !has_open_initializer(id)) variables.add(memory.variable_of(id));
      }
    }
    const std::string_view name = pipeline.name(entry);
    module.check_limit(4 + name.size() / 4 + variables.size(), limits::kInstructionWords,
                       "words in an entry point's name and variables", pipeline.function(entry).span);
    module.entry_points.op_with_text(Op::OpEntryPoint, name, variables, kModels[index_of(entry.point->stage)],
                                     declared_entries_[i].function);
    module.check_size(0);
  }
}

}  // namespace wgslc
