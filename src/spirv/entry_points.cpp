#include "spirv/entry_points.hpp"

#include <algorithm>

namespace wgslc {
namespace {

spv::ExecutionMode execution_mode(EarlyDepthTest test) {
  switch (test) {
    case EarlyDepthTest::force: return spv::ExecutionMode::EarlyFragmentTests;
    case EarlyDepthTest::greater_equal: return spv::ExecutionMode::DepthGreater;
    case EarlyDepthTest::less_equal: return spv::ExecutionMode::DepthLess;
    case EarlyDepthTest::unchanged: return spv::ExecutionMode::DepthUnchanged;
    case EarlyDepthTest::none: break;
  }
  unreachable();
}

spv::ExecutionModel execution_model(Stage stage) {
  switch (stage) {
    case Stage::vertex: return spv::ExecutionModel::Vertex;
    case Stage::fragment: return spv::ExecutionModel::Fragment;
    case Stage::compute: return spv::ExecutionModel::GLCompute;
  }
  unreachable();
}

}  // namespace

EntryFunction EntryPoints::begin(const Pipeline::Entry& entry) {
  const EntryPoint& point = *entry.point;
  EntryFunction function{entry, module_.new_id()};
  if (point.stage == Stage::compute) function.workgroup_size = workgroup_size(entry, function.id);
  if (point.stage == Stage::fragment) {
    module_.execution_modes.op(Op::OpExecutionMode, function.id, spv::ExecutionMode::OriginUpperLeft);
    if (point.early_depth_test != EarlyDepthTest::none) {
      module_.execution_modes.op(Op::OpExecutionMode, function.id, execution_mode(point.early_depth_test));
    }
    if (pipeline_.uses_writable_resource(entry)) module_.needs.add(Need::fragment_stores);
  }
  if (point.subgroup_size) {
    module_.needs.add(Need::subgroup_size);
    module_.needs.add(Need::full_subgroups);
  }
  return function;
}

void EntryPoints::end(const EntryFunction& function, std::span<const Id> stage_variables) {
  const uint32_t first = stage_variables_.size();
  stage_variables_.append(stage_variables);
  written_.add({function.id, {first, stage_variables_.size()}});
}

std::array<Size, 3> EntryPoints::workgroup_size(const Pipeline::Entry& entry, Id function) {
  const Span place = pipeline_.function(entry).span;
  std::array<Size, 3> sizes{};
  std::array<uint32_t, 3> defaults{};
  for (size_t i = 0; i < 3; ++i) {
    const Value size = entry.point->workgroup_size[i];
    sizes[i] = open_values_.size(size, "a workgroup size", place);
    defaults[i] = pipeline_.integer(pipeline_.defaults(), size).value_or(1);
  }
  if (std::ranges::any_of(sizes, &Size::is_open)) {
    const std::array ids{module_.id_of(sizes[0]), module_.id_of(sizes[1]), module_.id_of(sizes[2])};
    if (has_vulkan_1_3(pipeline_.options.target)) {
      module_.needs.add(Need::local_size_id);
      module_.execution_modes.op_with_list(Op::OpExecutionModeId, ids, function, spv::ExecutionMode::LocalSizeId);
      return sizes;
    }
    // Reflection may be how a program finds the entry points to choose from.
    if (pipeline_.purpose == Pipeline::Purpose::compile) check_sole_compute_entry(place);
    const Id composite = module_.unique(Op::OpSpecConstantComposite, module_.type(kVec3u), ids);
    module_.decorate(composite, Decoration::BuiltIn, spv::BuiltIn::WorkgroupSize);
  }
  module_.execution_modes.op(Op::OpExecutionMode, function, spv::ExecutionMode::LocalSize, defaults[0], defaults[1],
                             defaults[2]);
  return sizes;
}

void EntryPoints::check_sole_compute_entry(Span place) const {
  const auto is_compute = [](const Pipeline::Entry& entry) { return entry.point->stage == Stage::compute; };
  if (std::ranges::count_if(pipeline_.entries(), is_compute) == 1) return;
  diagnostics_.stop(Problem::open_workgroup_size, place,
                    "before Vulkan 1.3, an open workgroup size governs every compute entry point in the module; "
                    "choose one, or target Vulkan 1.3");
}

// From SPIR-V 1.4 an entry point lists every global that it uses, which is known only once its callees are written.
void EntryPoints::declare(const Memory& memory) {
  constexpr size_t kOtherWords = 4;  // The opcode, the model, the function, and the word that ends the name.
  for (uint32_t i = 0; i < written_.size(); ++i) {
    const Pipeline::Entry& entry = pipeline_.entries()[i];
    Ids variables;
    variables.append(stage_variables_.slice(written_[i].stage_variables));
    if (minor_version(pipeline_.options.target) >= 2) {
      variables.append(module_.common_variables);
      for (const GlobalId id : pipeline_.globals(entry)) {
        // One with an open initializer is among the common ones.
        if (memory.variable_of(id) != Id::none && !pipeline_.has_open_initializer(id))
          variables.add(memory.variable_of(id));
      }
    }
    const std::string_view name = pipeline_.name(entry);
    module_.check_limit(kOtherWords + name.size() / 4 + variables.size(), limits::kInstructionWords,
                        "words in an entry point's name and variables", pipeline_.function(entry).span);
    module_.entry_points.op_with_text(Op::OpEntryPoint, name, variables, execution_model(entry.point->stage),
                                      written_[i].function);
    module_.check_size(0);
  }
}

}  // namespace wgslc
