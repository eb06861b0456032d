#include "pipeline/pipeline.hpp"

#include <utility>

#include "ir/reach.hpp"
#include "pipeline/device_limits.hpp"

namespace wgslc {

Pipeline::Pipeline(const Program& program, const PipelineOptions& options, Purpose purpose, Diagnostics& diagnostics)
    : program(program), options(options), diagnostics_(diagnostics) {
  select_entry_points(purpose);
  evaluate_overrides(purpose);
  // An error in an override leaves values unknown, which is no reason for a warning as well.
  const bool warn_of_unknowns = purpose == Purpose::check && !diagnostics.has_errors();
  Budget budget(diagnostics, "finding the overrides that sizes depend on");
  for (const Entry& entry : entries_) {
    check_workgroup_storage(*this, entry, warn_of_unknowns, budget, diagnostics);
    check_workgroup_size(*this, entry, diagnostics);
    if (options.webgpu_limits) check_webgpu_limits(*this, entry, diagnostics);
    if (!options.binding_remaps.empty()) check_remapped_bindings(entry);
  }
}

void Pipeline::select_entry_points(Purpose purpose) {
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
    std::string names;
    for (const EntryPoint& point : std::span(program.entry_points).first(std::min(program.entry_points.size(), 8U))) {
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

void Pipeline::evaluate_overrides(Purpose purpose) {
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
  const Type& type = program.types[global.type];
  if (!type.open_count) return round_up(16, type.size);
  const ConstantId count = defaults_[type.open_count];
  if (count == ConstantId::none) return std::nullopt;
  const auto units = static_cast<uint64_t>(std::max<int64_t>(constants().scalar(count).integer(), 0));
  return round_up(16, type.kind == TypeKind::buffer ? units : units * type.size);
}

BindingSlot Pipeline::slot(const Global& global) const {
  for (const BindingRemap& remap : options.binding_remaps) {
    if (remap.group == global.group && remap.binding == global.binding) return {remap.new_set, remap.new_binding};
  }
  return {global.group, global.binding};
}

void Pipeline::check_remapped_bindings(const Entry& entry) {
  HashMap<const Global*> owners;
  for (const GlobalId id : globals(entry)) {
    const Global& global = program.globals[id];
    if (!global.is_resource()) continue;
    const auto [set, binding] = slot(global);
    if (const Global* other = std::exchange(owners[pair_key(set, binding)], &global)) {
      diagnostics_.error(Problem::binding_conflict, global.span,
                         format("after remapping, '{}' and '{}' are both at set {}, binding {}, and '{}' uses both",
                                other->name, global.name, set, binding, name(entry)));
    }
  }
}

}  // namespace wgslc
