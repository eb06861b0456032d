#include "pipeline/pipeline.hpp"

#include <utility>

#include "ir/reach.hpp"
#include "pipeline/device_limits.hpp"
#include "pipeline/stage_pairs.hpp"

namespace wgslc {

Pipeline::Pipeline(const Program& program, const PipelineOptions& options, Purpose purpose, Diagnostics& diagnostics)
    : program(program), options(options), purpose(purpose), diagnostics_(diagnostics) {
  select_entry_points();
  if (!options.binding_remaps.empty()) index_remaps();
  evaluate_overrides();
  // An error in an override leaves values unknown, which is no reason for a warning as well.
  const bool warn_of_unknowns = purpose == Purpose::check && !diagnostics.has_errors();
  Budget budget(diagnostics, "finding the overrides that sizes depend on");
  Budget pairing_budget(diagnostics, "pairing the stages");
  for (const Entry& entry : entries_) {
    check_workgroup_storage(*this, entry, warn_of_unknowns, budget, diagnostics);
    check_workgroup_size(*this, entry, diagnostics);
    if (options.webgpu_limits) check_webgpu_limits(*this, entry, diagnostics);
    if (!options.binding_remaps.empty()) check_remapped_bindings(entry);
    if (options.pair_stages && entry.point->stage == Stage::fragment) {
      check_stage_pair(program, function(entry), pairing_budget, diagnostics);
    }
  }
}

void Pipeline::select_entry_points() {
  Reach reach(program, diagnostics_);
  Vector<bool, 64, DeclarationId> listed(program.declarations.size(), false);
  for (const EntryPoint& point : program.entry_points) {
    if (!options.entry_point.empty() && options.entry_point != program.functions[point.function].name) continue;
    Entry entry{&point, {globals_.size()}, {overrides_.size()}};
    for (const DeclarationId id : reach.from(point.declaration)) {
      const Declaration& declaration = program.declarations[id];
      if (declaration.kind == Declaration::Kind::global) globals_.add(GlobalId{declaration.index});
      if (declaration.kind == Declaration::Kind::override_) overrides_.add(OverrideId{declaration.index});
      if (!declaration.override_code.empty() && !std::exchange(listed[id], true)) override_users_.add(id);
    }
    entry.globals.end = globals_.size();
    entry.overrides.end = overrides_.size();
    entries_.add(entry);
  }
  if (!entries_.empty()) return;
  if (!options.entry_point.empty()) {
    constexpr uint32_t kShown = 8;
    std::string names;
    for (const EntryPoint& point :
         std::span(program.entry_points).first(std::min(program.entry_points.size(), kShown))) {
      names += format(names.empty() ? "; it has '{}'" : ", '{}'", program.functions[point.function].name);
    }
    diagnostics_.stop(Problem::missing_entry_point, kNowhere,
                      format("the shader has no entry point '{}'{}", printable(options.entry_point), names));
  }
  if (purpose == Purpose::compile) {
    diagnostics_.stop(Problem::missing_entry_point, kNowhere,
                      "the shader has no entry point; mark a function '@compute', '@vertex' or '@fragment'");
  }
}

void Pipeline::evaluate_overrides() {
  using enum OverrideValues::Otherwise;
  if (override_users_.empty() && options.overrides.empty()) return;
  Constants& constants = own_constants_.emplace(program.constants);
  GivenValues given;
  convert_given_values(program, options.overrides, constants, given, diagnostics_);
  if (diagnostics_.has_errors()) throw Stop{};
  defaults_.evaluate(program, override_users_, given, use_default, constants, diagnostics_);
  if (diagnostics_.has_errors()) return;
  has_other_values_ = options.spec_constants || purpose == Purpose::reflect;
  if (has_other_values_) {
    other_values_.evaluate(program, override_users_, given, options.spec_constants ? leave_open : guess, constants,
                           diagnostics_);
  } else if (purpose == Purpose::compile) {
    check_missing_values();
  }
}

void Pipeline::check_missing_values() {
  for (const DeclarationId id : override_users_) {
    const Declaration& declaration = program.declarations[id];
    if (declaration.kind != Declaration::Kind::override_) continue;
    const Override& item = program.overrides[OverrideId{declaration.index}];
    if (item.initializer || defaults_[item.value] != ConstantId::none) continue;
    diagnostics_.error(Problem::missing_override, item.span, format("the override '{}' has no value", item.name));
  }
}

std::optional<uint64_t> Pipeline::workgroup_bytes(const Global& global) const {
  constexpr uint64_t kGranule = 16;  // WebGPU counts each variable in multiples of this.
  const Type& type = program.types[global.type];
  if (!type.open_count) return round_up(kGranule, type.size);
  const ConstantId count = defaults_[type.open_count];
  if (count == ConstantId::none) return std::nullopt;
  const auto units = static_cast<uint64_t>(std::max<int64_t>(constants().scalar(count).integer(), 0));
  return round_up(kGranule, type.kind == TypeKind::buffer ? units : units * type.size);
}

bool Pipeline::is_accessed_by_words(const Global& global) const {
  const Type& type = program.types[global.type];
  if (global.space != AddressSpace::uniform || type.kind == TypeKind::buffer) return type.kind == TypeKind::buffer;
  // Vulkan 1.1 cannot describe the tight layouts. In a structure the emitter gives just those members other forms,
  // where there is room for more members. Qualcomm's drivers misread a matrix of three rows.
  return program.types.has_tight_stride(global.type) || (type.has(kTightMatrix) && type.has(kHasManyMembers)) ||
         (options.mobile && type.has(kHasThreeRowMatrix));
}

BindingSlot Pipeline::slot(const Global& global) const {
  const BindingRemap* remap = remaps_.find(pair_key(global.group, global.binding));
  return remap != nullptr ? BindingSlot{remap->new_set, remap->new_binding} : BindingSlot{global.group, global.binding};
}

// The last of two remaps of one resource holds.
void Pipeline::index_remaps() {
  HashMap<bool> declared;
  for (const Global& global : program.globals) {
    if (global.is_resource()) declared[pair_key(global.group, global.binding)] = true;
  }
  for (const BindingRemap& remap : options.binding_remaps) {
    const uint64_t from = pair_key(remap.group, remap.binding);
    const bool is_first = std::exchange(remaps_[from], &remap) == nullptr;
    if (!is_first || declared.find(from)) continue;
    diagnostics_.add(Severity::warning, Problem::invalid_option, kNowhere,
                     format("nothing is remapped from group {}, binding {}: the shader declares no resource there",
                            remap.group, remap.binding));
  }
}

// A sampled texture and a sampler may share a binding, as Vulkan's combined image sampler.
void Pipeline::check_remapped_bindings(const Entry& entry) {
  HashMap<const Global*> images;
  HashMap<const Global*> samplers;
  for (const GlobalId id : globals(entry)) {
    const Global& global = program.globals[id];
    if (!global.is_resource()) continue;
    const Type& type = program.types[global.type];
    const bool is_sampled = type.kind == TypeKind::texture && row_of(type.texture).kind != TextureClass::storage;
    const auto [set, binding] = slot(global);
    // Any other resource takes both halves.
    const Global* other = nullptr;
    if (!type.is_sampler()) other = std::exchange(images[pair_key(set, binding)], &global);
    if (!is_sampled && other == nullptr) other = std::exchange(samplers[pair_key(set, binding)], &global);
    if (other == nullptr) continue;
    diagnostics_.error(Problem::binding_conflict, global.span,
                       format("after remapping, '{}' and '{}' are both at set {}, binding {}, and '{}' uses both",
                              other->name, global.name, set, binding, name(entry)));
  }
}

}  // namespace wgslc
