// Members, swizzles and indexing, of values and of memory (§8.5).
#include "check/expression_checker.hpp"

namespace wgslc {

namespace {

constexpr uint32_t kLongestSwizzle = 4;

struct Letter {
  uint8_t set = 0;  // A bit for "xyzw", and one for "rgba".
  uint8_t component = 0;
};

Letter letter_of(char c) {
  static constexpr auto kLetters = [] {
    std::array<Letter, 256> letters{};
    for (uint8_t component = 0; component < kLongestSwizzle; ++component) {
      letters["xyzw"[component]] = {.set = 1, .component = component};
      letters["rgba"[component]] = {.set = 2, .component = component};
    }
    return letters;
  }();
  return kLetters[static_cast<uint8_t>(c)];
}

}  // namespace

TypeId ExpressionChecker::pointee_of(Value pointer) const {
  const TypeId type = program_.type_of(pointer);
  return types_[type].kind == TypeKind::pointer ? types_[type].element : type;
}

WGSLC_ALWAYS_INLINE inline Operand ExpressionChecker::composite_base(const Operand& operand) {
  if (operand.in_memory() || is_numeric(operand.type) || types_[operand.type].kind != TypeKind::pointer) return operand;
  require(Extension::pointer_composite_access, operand.source);
  return dereference(operand);
}

// A member, component, column or element whose place is a constant within range.
WGSLC_ALWAYS_INLINE inline Operand ExpressionChecker::part(const Operand& base, uint32_t index, TypeId type,
                                                           ExprId source) {
  if (!base.in_memory()) return apply(inst::Extract{base.value, index}, type, base.phase, source);
  if (base.form == Form::swizzle) index = base.letters[index];
  return inside(base, type, emit(inst::Member{base.value, index, root_of(program_, base.value)}, type), source);
}

Operand ExpressionChecker::inside(const Operand& base, TypeId type, Value pointer, ExprId source) {
  Form form = base.form;
  if (form == Form::reference && is_vector(base.type)) form = Form::component;
  if (form == Form::swizzle) form = Form::swizzled_component;
  return {type, pointer, source, form, Phase::runtime, base.region};
}

Operand ExpressionChecker::member(ExprId id, const Operand& left) {
  const Operand base = composite_base(left);
  if (is_vector(base.type)) return swizzle(id, base);
  const TokenId token = node(id).token;
  if (types_[base.type].kind != TypeKind::structure) {
    const bool wants_length = types_[base.type].has(kRuntimeSized) && text(token) == "length";
    fail(Problem::unknown_member, token, "'{}' has no members, so no '{}'{}", base.type, token,
         wants_length ? "; use 'arrayLength(&...)'" : "");
  }
  const uint32_t declared = module_.members.find(types_[base.type].detail, tokens_.keyed(node(id).name));
  const uint32_t place = declared != 0 ? declared - 1 : undeclared_member(base.type, token);
  return part(base, place, types_.members(base.type)[place].type, id);
}

// A builtin's result has no declaration to enter its members.
[[gnu::noinline]] uint32_t ExpressionChecker::undeclared_member(TypeId structure, TokenId token) {
  const std::span<const Member> members = types_.members(structure);
  if (const std::optional<uint32_t> place = find_name<uint32_t>(members, text(token))) return *place;
  fail(Problem::unknown_member, token, "'{}' has no member '{}'{}", structure, token,
       suggest_name(members, text(token)));
}

Operand ExpressionChecker::swizzle(ExprId id, const Operand& base) {
  const TokenId token = node(id).token;
  const std::string_view written = text(token);
  const uint32_t set = letter_of(written[0]).set;
  Letters letters;
  for (uint32_t i = 0; i < written.size(); ++i) {
    const Letter letter = letter_of(written[i]);
    if ((letter.set & set) == 0 || i == kLongestSwizzle) {
      fail(Problem::unknown_member, token,
           "'{}' is not a swizzle; use up to four letters, all from 'xyzw' or all from 'rgba'", token);
    }
    if (letter.component >= rows_of(base.type)) {
      fail(Problem::unknown_member, token, "'{}' has no component '{}'", base.type, written.substr(i, 1));
    }
    if (written.size() == 1) return part(base, letter.component, numeric_type(scalar_of(base.type)), id);
    letters.set(i, base.form == Form::swizzle ? base.letters[letter.component] : letter.component);
  }

  const TypeId type = numeric_type(scalar_of(base.type), static_cast<uint32_t>(written.size()));
  if (!base.in_memory()) return apply(inst::Swizzle{base.value, letters}, type, base.phase, id);
  const Operand view{type, base.value, id, Form::swizzle, Phase::runtime, base.region, letters};
  return base.form == Form::temporary ? load(view) : view;
}

[[gnu::noinline]] Operand ExpressionChecker::descriptor(ExprId id, const Operand& array) {
  const Operand index = integer(node(id).right, Phase::runtime, "an index");
  const Type& type = types_[array.type];
  if (index.phase != Phase::runtime) {
    apply_rule(inst::CheckIndex{index.value, constant(kU32, type.count, id).value}, TypeId::none, index.source);
  }
  return inside(array, type.element,
                emit(inst::Descriptor{array.value, index.value}, type.element, offset(node(id).token)), id);
}

Operand ExpressionChecker::index(ExprId id, const Operand& left) {
  Operand base = composite_base(left);
  const Type& indexed = types_[base.type];
  if (indexed.kind == TypeKind::binding_array) return descriptor(id, base);
  if (indexed.kind != TypeKind::vector && indexed.kind != TypeKind::matrix && indexed.kind != TypeKind::array) {
    fail(Problem::type_mismatch, base.source, "'{}' cannot be indexed", base.type);
  }
  const uint32_t count = indexed.count;
  const Value open_count = indexed.open_count;
  Operand index = integer(node(id).right, Phase::runtime, "an index");
  if (index.is_constant() && static_cast<uint64_t>(integer_of(index)) < count) {
    return part(base, static_cast<uint32_t>(integer_of(index)), types_[base.type].element, id);
  }
  if (index.phase != Phase::runtime) {
    const Value bound = open_count ? open_count : constant(kU32, count, id).value;
    apply_rule(inst::CheckIndex{index.value, bound}, TypeId::none, index.source);
  }

  if (!base.in_memory()) {
    if (!index.is_constant()) base = concretize(base);
    const Phase phase = std::max(base.phase, index.phase);
    if (is_vector(base.type) || phase != Phase::runtime) {
      return apply(inst::Index{base.value, index.value}, types_[base.type].element, phase, id);
    }
    if (base.value.is_instruction()) program_.code[base.value.instruction()].has_temporary = true;
    base = {base.type, emit(inst::Temporary{base.value}, base.type), id, Form::temporary};
  } else if (base.form == Form::swizzle) {
    // The letters, as a vector, turn an index into the swizzle into one into the variable.
    std::array<Lane, 4> components{};
    for (uint32_t i = 0; i < count; ++i) components[i] = Lane::of_integer(base.letters[i]);
    const Operand table = constant(constants_.add_numeric(numeric_type(Scalar::u32, count), components.data()), id);
    index = apply(inst::Index{table.value, index.value}, kU32, index.phase, id);
  }
  const TypeId element = types_[base.type].element;
  const inst::Element step{base.value, index.value, root_of(program_, base.value)};
  return inside(base, element, emit(step, element, offset(node(id).token)), id);
}

}  // namespace wgslc
