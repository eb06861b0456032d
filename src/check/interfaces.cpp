#include <algorithm>
#include <utility>

#include "check/advice.hpp"
#include "check/interface_checker.hpp"
#include "ir/reach.hpp"

namespace wgslc {
namespace {

bool fits_location(TypeId type) { return (is_scalar(type) || is_vector(type)) && scalar_of(type) != Scalar::boolean; }

}  // namespace

Io InterfaceChecker::io_attributes(const Attributes& found, TypeId type) {
  using enum Attribute;
  Io io;
  if (found.has(builtin)) builtin_attribute(found[builtin], type, io);
  if (found.has(location)) {
    io.has_location = true;
    io.location = attributes_.integer_argument(found[location], 0);
    if (!fits_location(type)) {
      fail(Problem::invalid_interface, found[location], "'@location' needs a numeric scalar or vector, not '{}'{}",
           type, Adviser(*this).for_location(type));
    }
    if (is_wide(scalar_of(type))) {
      fail(Problem::invalid_attribute, found[location], "'@location' cannot hold '{}'; pass its halves as 'u32'", type);
    }
  }
  for (const Attribute dependent : {interpolate, blend_src}) {
    if (found.has(dependent) && !io.has_location) {
      fail(Problem::invalid_attribute, found[dependent], "'@{}' needs '@location' beside it", row_of(dependent).name);
    }
  }
  if (found.has(interpolate)) interpolate_attribute(found[interpolate], io);
  if (found.has(blend_src)) {
    require(Extension::dual_source_blending, found[blend_src]);
    const uint32_t source = attributes_.integer_argument(found[blend_src], 0);
    if (source > 1) {
      fail(Problem::invalid_attribute, found[blend_src], "'@blend_src' must be 0 or 1, but is {}", source);
    }
    io.has_blend_src = true;
    io.blend_src = static_cast<uint8_t>(source);
  }
  io.invariant = found.has(invariant);
  if (io.invariant && io.builtin != BuiltinValue::position) {
    fail(Problem::invalid_attribute, found[invariant], "'@invariant' applies only to '@builtin(position)'");
  }
  return io;
}

void InterfaceChecker::builtin_attribute(AttributeId id, TypeId type, Io& io) {
  const ExprId first = ast_[id].arguments;
  io.builtin = context_name<BuiltinValue>(first, kBuiltinValues, Problem::invalid_attribute, "built-in value");
  const BuiltinValueRow& row = row_of(io.builtin);
  if (row.extension == Extension::subgroup_id) require(Extension::subgroups, first);
  require(row.extension, first);
  if (io.builtin == BuiltinValue::clip_distances) {
    constexpr uint32_t kMostDistances = 8;  // §13.3.1.1
    const Type& array = types_[type];
    if (array.kind != TypeKind::array || array.element != kF32 || array.count == 0 || array.count > kMostDistances) {
      fail(Problem::invalid_interface, first, "'clip_distances' must be an array of 1 to {} 'f32', not '{}'",
           kMostDistances, type);
    }
  } else if (type != row.type) {
    fail(Problem::invalid_interface, first, "'{}' must be '{}', not '{}'", row.name, row.type, type);
  }
  if (const ExprId mode = ast_[first].next; mode != ExprId::none) {
    if (io.builtin != BuiltinValue::frag_depth) {
      fail(Problem::invalid_attribute, mode, "only 'frag_depth' takes a second argument");
    }
    require(Extension::fragment_depth, mode);
    io.depth_mode = context_name<DepthMode>(mode, kDepthModeNames, Problem::invalid_attribute, "depth mode");
  }
}

void InterfaceChecker::interpolate_attribute(AttributeId id, Io& io) {
  const ExprId first = ast_[id].arguments;
  io.interpolation =
      context_name<Interpolation>(first, kInterpolationNames, Problem::invalid_attribute, "interpolation type");
  const bool flat = io.interpolation == Interpolation::flat;
  io.sampling = flat ? Sampling::first : Sampling::center;
  if (const ExprId second = ast_[first].next; second != ExprId::none) {
    io.sampling = context_name<Sampling>(second, kSamplingNames, Problem::invalid_attribute, "sampling");
    if (flat != is_flat(io.sampling)) {
      fail(Problem::invalid_attribute, second, "'{}' interpolation goes with {}", first,
           flat ? "'first' or 'either'" : "'center', 'centroid' or 'sample'");
    }
  }
}

// §13.3.1.3. It holds for every structure, used or not.
void InterfaceChecker::check_locations(std::span<const Member> members) {
  const auto blended = std::ranges::find_if(members, [](const Member& m) { return m.io.has_blend_src; });
  HashMap<const Member*, 16> owners;
  uint32_t count = 0;
  for (const Member& member : members) {
    if (!member.io.has_location) continue;
    ++count;
    if (blended != members.end() &&
        (!member.io.has_blend_src || member.io.location != 0 || member.type != blended->type)) {
      fail(Problem::invalid_interface, member.span,
           "with '@blend_src', the only locations are two members of one type at '@location(0)'");
    }
    const Member*& owner = owners[pair_key(member.io.location, member.io.blend_src)];
    if (owner != nullptr) {
      fail(Problem::invalid_interface, member.span, "'{}' has the same location as '{}'", member.name, owner->name);
    }
    owner = &member;
  }
  if (blended != members.end() && count != 2) {
    fail(Problem::invalid_interface, blended->span, "'@blend_src({})' needs a member with '@blend_src({})' too",
         blended->io.blend_src, 1 - blended->io.blend_src);
  }
}

void InterfaceChecker::entry_point(const Attributes& found, Function& function) {
  EntryPoint entry{.function = program_.functions.next_id(), .declaration = declaration_};
  AttributeId stage{};
  for (const auto& [attribute, value] :
       {std::pair(Attribute::vertex, Stage::vertex), std::pair(Attribute::fragment, Stage::fragment),
        std::pair(Attribute::compute, Stage::compute)}) {
    if (!found.has(attribute)) continue;
    if (stage != AttributeId::none) {
      fail(Problem::invalid_attribute, std::max(stage, found[attribute]),
           "a function can be the entry point of only one stage");
    }
    stage = found[attribute];
    entry.stage = value;
  }
  const bool compute = found.has(Attribute::compute);
  for (const Attribute size : {Attribute::workgroup_size, Attribute::subgroup_size}) {
    if (found.has(size) && !compute) {
      error(Problem::invalid_attribute, found[size], "'@{}' applies only to {}", row_of(size).name,
            row_of(size).applies_to);
    }
  }
  if (const AttributeId id = found[Attribute::early_depth_test]; id != AttributeId::none) {
    expressions_.attempt([&] { entry.early_depth_test = early_depth_test(id, found.has(Attribute::fragment)); });
  }
  if (stage == AttributeId::none) return;
  function.entry_point = static_cast<uint32_t>(program_.entry_points.add(entry));
  if (!compute) return;

  if (!found.has(Attribute::workgroup_size)) {
    fail(Problem::invalid_attribute, function.span, "the compute entry point '{}' needs '@workgroup_size'",
         function.name);
  }
  workgroup_size(found[Attribute::workgroup_size], program_.entry_points.back());
  if (const AttributeId id = found[Attribute::subgroup_size]; id != AttributeId::none) {
    require(Extension::subgroup_size_control, id);
    const Operand size = expressions_.integer(ast_[id].arguments, Phase::override_, "a subgroup size");
    expressions_.apply_rule(inst::CheckSize{size.value, SizeRule::subgroup_size}, TypeId::none, size.source);
    program_.entry_points.back().subgroup_size = size.value;
  }
}

EarlyDepthTest InterfaceChecker::early_depth_test(AttributeId id, bool is_fragment) {
  require(Extension::native, id);
  if (!is_fragment) {
    fail(Problem::invalid_attribute, id, "'@early_depth_test' applies only to {}",
         row_of(Attribute::early_depth_test).applies_to);
  }
  return context_name<EarlyDepthTest>(ast_[id].arguments, kEarlyDepthTestNames, Problem::invalid_attribute,
                                      "early depth test");
}

void InterfaceChecker::workgroup_size(AttributeId id, EntryPoint& entry) {
  Vector<Operand, 3> sizes;
  for (const ExprId argument : ast_.list(ast_[id].arguments)) sizes.add(expressions_.value(argument));
  Scalar scalar = Scalar::abstract_int;
  for (const Operand& size : sizes) {
    if (size.phase == Phase::runtime) expressions_.too_late(size, Phase::override_, "a workgroup size");
    if (!is_scalar(size.type) || !is_integer(scalar_of(size.type))) {
      fail(Problem::type_mismatch, size.source, "a workgroup size must be an integer, but is '{}'", size.type);
    }
    if (is_wide(scalar_of(size.type))) wrong_type(size, kU32, "a workgroup size");
    scalar = common_scalar(scalar, scalar_of(size.type));
    if (scalar == Scalar::none) {
      fail(Problem::type_mismatch, size.source, "the workgroup sizes must be all 'i32' or all 'u32'");
    }
  }
  entry.workgroup_size.fill(expressions_.constant(kU32, 1, {}).value);
  for (size_t i = 0; i < sizes.size(); ++i) {
    const Operand size = expressions_.convert(sizes[i], numeric_type(wgslc::concretize(scalar)), "");
    expressions_.apply_rule(inst::CheckSize{size.value, SizeRule::workgroup_size}, TypeId::none, size.source);
    entry.workgroup_size[i] = size.value;
  }
}

// As Blade does, for each structure in which no member says where it comes from.
void InterfaceChecker::number_vertex_inputs(const Function& function) {
  uint32_t next = 0;
  program_.for_each_input(function, [&](const StageValue& input) {
    module_.interface_budget.spend(1);
    if (input.io.has_location) next = std::max(next, input.io.location + 1);
  });
  const auto is_bare = [](const Member& m) {
    const bool is_placed = m.io.has_location || m.io.builtin != BuiltinValue::none;
    return !is_placed && fits_location(m.type) && !is_wide(scalar_of(m.type));
  };
  for (const Parameter& parameter : program_.parameters_of(function)) {
    if (types_[parameter.type].kind != TypeKind::structure) continue;
    const std::span<Member> members = types_.members_to_change(parameter.type);
    if (!std::ranges::all_of(members, is_bare)) continue;
    for (Member& member : members) member.io = {.has_location = true, .is_numbered = true, .location = next++};
  }
}

void InterfaceChecker::check_interface(const Function& function, Stage stage, ExprId result) {
  if (module_.auto_bind && stage == Stage::vertex) number_vertex_inputs(function);
  HashMap<bool> inputs;
  HashMap<bool> outputs;
  const auto check = [&](Span place, TypeId type, const Io& io, bool output) {
    constexpr uint64_t kStepsPerMember = 4;  // Each takes a look-up in a hash map.
    if (types_[type].kind == TypeKind::structure) module_.interface_budget.spend(types_[type].count * kStepsPerMember);
    program_.for_each_io({.span = place, .type = type, .io = io}, [&](const StageValue& value) {
      const std::string problem = io_problem(value, stage, output, output ? outputs : inputs);
      if (problem.empty()) return;
      error(Problem::invalid_interface, value.span, "{}", problem);
      if (!value.name.empty()) {
        diagnostics_.note(
            place, format("the structure is {} of '{}' here", output ? "the output" : "an input", function.name));
      }
    });
  };
  for (const Parameter& parameter : program_.parameters_of(function)) {
    check(parameter.span, parameter.type, parameter.io, false);
  }
  if (function.result != TypeId::none && stage == Stage::compute) {
    error(Problem::invalid_interface, result,
          "a compute entry point cannot return a value; write results to a storage buffer");
  } else if (function.result != TypeId::none) {
    check(span(result), function.result, function.result_io, true);
  }
  if (stage == Stage::vertex && !outputs.find(pair_key(BuiltinValue::position, 0))) {
    error(Problem::invalid_interface, function.span, "the vertex entry point '{}' must return '@builtin(position)'",
          function.name);
  }
}

std::string InterfaceChecker::io_problem(const StageValue& value, Stage stage, bool output, HashMap<bool>& seen) const {
  const TypeId type = value.type;
  const Io& io = value.io;
  const std::string_view direction = output ? "output" : "input";
  const bool is_builtin = io.builtin != BuiltinValue::none;
  bool& is_taken = seen[pair_key(io.builtin, is_builtin ? 0 : io.location)];
  const bool repeated = is_taken;
  is_taken = is_builtin || io.has_location;
  if (types_[type].kind == TypeKind::structure) return "an entry point's structures cannot be nested";
  if (is_builtin == io.has_location) {
    return format("an entry point's {} needs either '@builtin' or '@location'", direction);
  }
  if (is_builtin) {
    const BuiltinValueRow& row = row_of(io.builtin);
    if (((output ? row.output_of : row.input_of) & stage_bit(stage)) == 0) {
      return format("'{}' is not an {} of {} shaders", row.name, direction, name_of(stage));
    }
    if (const EarlyDepthTest test = program_.entry_points.back().early_depth_test;
        io.builtin == BuiltinValue::frag_depth && test != EarlyDepthTest::none) {
      if (test == EarlyDepthTest::force) {
        return "with '@early_depth_test(force)', the depth is tested before the shader can give one";
      }
      if (io.depth_mode != DepthMode::any) return "'@early_depth_test' already gives a depth mode";
    }
    return repeated ? format("'@builtin({})' is already an {}", row.name, direction) : "";
  }
  if (stage == Stage::compute) return "a compute shader has no '@location' inputs; read the data from a buffer";
  if (io.has_blend_src) {
    const bool is_colour = output && stage == Stage::fragment;
    return is_colour ? "" : "'@blend_src' is only for fragment outputs";
  }
  if (repeated) return format("'@location({})' is already an {}", io.location, direction);
  const bool between_stages = stage == Stage::vertex ? output : !output;
  const bool needs_flat = between_stages && is_integer(scalar_of(type)) && io.interpolation != Interpolation::flat;
  return needs_flat ? format("an integer {} {} needs '@interpolate(flat)'", name_of(stage), direction) : "";
}

void check_resources(const Program& program, Diagnostics& diagnostics) {
  // Gives the variable that already has this one's place, if any.
  class Places {
   public:
    const Global* take(const Global& global) {
      if (global.is_resource()) return std::exchange(bindings_[pair_key(global.group, global.binding)], &global);
      return global.space == AddressSpace::immediate ? std::exchange(immediate_, &global) : nullptr;
    }

   private:
    HashMap<const Global*> bindings_;
    const Global* immediate_ = nullptr;
  };

  // Most modules have no two variables in one place, and then no entry point does.
  Places in_module;
  if (std::ranges::none_of(program.globals, [&](const Global& global) { return in_module.take(global) != nullptr; })) {
    return;
  }

  Reach reach(program, diagnostics);
  for (const EntryPoint& entry : program.entry_points) {
    const std::string_view entry_name = program.functions[entry.function].name;
    Places places;
    Reach::for_each_global(program, reach.from(entry.declaration), [&](GlobalId, const Global& global) {
      const Global* other = places.take(global);
      if (other == nullptr) return;
      const bool in_order = other->span.offset < global.span.offset;
      const Global& first = in_order ? *other : global;
      const Global& second = in_order ? global : *other;
      if (global.is_resource()) {
        diagnostics.error(Problem::binding_conflict, second.span,
                          format("'{}' and '{}' are both at '@group({}) @binding({})', and '{}' uses both", first.name,
                                 second.name, global.group, global.binding, entry_name));
      } else {
        diagnostics.error(Problem::binding_conflict, second.span,
                          format("an entry point can use one immediate variable, but '{}' uses '{}' and '{}'",
                                 entry_name, first.name, second.name));
      }
      diagnostics.note(first.span, format("'{}' is declared here", first.name));
    });
  }
}

}  // namespace wgslc
