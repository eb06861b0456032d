// Members, swizzles and indexing, of values and of memory (§8.5).
#include "check/checker.hpp"

namespace wgslc {

TypeId Checker::pointee_of(Value pointer) const {
  const TypeId type = program_.type_of(pointer);
  return types_[type].kind == TypeKind::pointer ? types_[type].element : type;
}

Operand Checker::composite_base(const Operand& operand) {
  if (operand.in_memory() || types_[operand.type].kind != TypeKind::pointer) return operand;
  require(Extension::pointer_composite_access, operand.source);
  return dereference(operand);
}

// A member, component, column or element whose place is a constant within range.
Operand Checker::part(const Operand& base, uint32_t index, ExprId source) {
  const TypeId type = types_.part(base.type, index);
  if (!base.in_memory()) return apply({.op = Opcode::extract, .type = type, .number = index}, {&base, 1}, source);
  if (base.form == Form::swizzle) index = swizzle_component(base.letters, index);
  return inside(base, type,
                emit({.op = Opcode::member, .type = type, .number = index}, {base.value, program_.root_of(base.value)}),
                source);
}

Operand Checker::inside(const Operand& base, TypeId type, Value pointer, ExprId source) {
  Form form = base.form;
  if (form == Form::reference && is_vector(base.type)) form = Form::component;
  if (form == Form::swizzle) form = Form::swizzled_component;
  return {type, pointer, source, form, Phase::runtime, base.region};
}

Operand Checker::member(ExprId id, const Operand& left) {
  const Operand base = composite_base(left);
  if (is_vector(base.type)) return swizzle(id, base);
  const TokenId token = ast_[id].token;
  if (types_[base.type].kind != TypeKind::structure) {
    const bool wants_length = types_[base.type].has(kRuntimeSized) && text(token) == "length";
    fail(token, "'{}' has no members, so no '{}'{}", base.type, token, wants_length ? "; use 'arrayLength(&...)'" : "");
  }
  const std::span<const Member> members = types_.members(base.type);
  uint32_t place = member_indices_.find(pair_key(types_[base.type].detail, name(token)));
  if (place == 0) {
    // A builtin's result, whose members have no declarations to enter them.
    const auto found = find_name<uint32_t>(members, text(token));
    if (!found) fail(token, "'{}' has no member '{}'{}", base.type, token, suggest_name(members, text(token)));
    place = *found + 1;
  }
  return part(base, place - 1, id);
}

Operand Checker::swizzle(ExprId id, const Operand& base) {
  const TokenId token = ast_[id].token;
  const std::string_view word = text(token);
  const std::string_view set = word[0] >= 'w' ? "xyzw" : "rgba";
  uint32_t letters = 0;

  for (uint32_t i = 0; i < word.size(); ++i) {
    uint32_t component = 0;
    while (component < 4 && set[component] != word[i]) ++component;
    if (component == 4 || i == 4) {
      fail(token, "'{}' is not a swizzle; use up to four letters, all from 'xyzw' or all from 'rgba'", token);
    }
    if (component >= rows_of(base.type)) fail(token, "'{}' has no component '{}'", base.type, word.substr(i, 1));
    if (word.size() == 1) return part(base, component, id);

    letters |= (base.form == Form::swizzle ? swizzle_component(base.letters, component) : component) << 2 * i;
  }
  const TypeId type = numeric_type(scalar_of(base.type), static_cast<uint32_t>(word.size()));
  if (!base.in_memory()) return apply({.op = Opcode::swizzle, .type = type, .number = letters}, {&base, 1}, id);
  const Operand view{type, base.value, id, Form::swizzle, Phase::runtime, base.region, static_cast<uint8_t>(letters)};
  return base.form == Form::temporary ? load(view) : view;
}

Operand Checker::index(ExprId id, const Operand& left) {
  Operand base = composite_base(left);
  const Type& indexed = types_[base.type];
  if (indexed.kind < TypeKind::vector || indexed.kind > TypeKind::array) {
    fail(base.source, "'{}' cannot be indexed", base.type);
  }
  const uint32_t count = indexed.count;
  const Value open_count = indexed.open_count;
  Operand index = integer(ast_[id].right, Phase::runtime, "an index");
  if (index.is_constant() && static_cast<uint64_t>(integer_of(index)) < count) {
    return part(base, static_cast<uint32_t>(integer_of(index)), id);
  }
  if (index.phase != Phase::runtime) {
    const Operand bound =
        open_count ? Operand{kU32, open_count, id, Form::value, Phase::override_} : constant(kU32, count, id);
    apply_rule({.op = Opcode::check_index}, std::array{index, bound}, index.source);
  }

  if (!base.in_memory()) {
    if (!index.is_constant()) base = concretize(base);
    if (is_vector(base.type) || std::max(base.phase, index.phase) != Phase::runtime) {
      return apply({.op = Opcode::index, .type = types_[base.type].element}, std::array{base, index}, id);
    }
    if (base.value.is_instruction()) program_.code[base.value.instruction()].has_temporary = true;
    base = {base.type, emit({.op = Opcode::temporary, .type = base.type}, {base.value}), id, Form::temporary};
  } else if (base.form == Form::swizzle) {
    // The letters, as a vector, turn an index into the swizzle into one into the variable.
    std::array<Lane, 4> components{};
    for (uint32_t i = 0; i < count; ++i) components[i] = Lane::of_integer(swizzle_component(base.letters, i));
    const Operand table = constant(constants_.add_numeric(numeric_type(Scalar::u32, count), components.data()), id);
    index = apply({.op = Opcode::index, .type = kU32}, std::array{table, index}, id);
  }
  const TypeId element = types_[base.type].element;
  return inside(base, element,
                emit({.op = Opcode::element, .type = element, .offset = offset(ast_[id].token)},
                     {base.value, index.value, program_.root_of(base.value)}),
                id);
}

}  // namespace wgslc
