// The overloads of one builtin differ in shape, so the first that fits is the only one. Within it, the lowest
// conversion rank is the first type in the order of `Scalar` that all the arguments convert to.
#include "check/overloads.hpp"

#include <algorithm>
#include <bit>

namespace wgslc {
namespace {

// Fits arguments to one overload's parameters.
class Matcher {
 public:
  Matcher(Types& types, const Overload& overload) : types_(types), overload_(overload) {}

  // Returns how many arguments fit before the first that does not.
  uint32_t match(std::span<const Operand> arguments) {
    uint32_t count = 0;
    while (count < arguments.size() && count < overload_.most &&
           fits(overload_.parameters[count], arguments[count].type)) {
      ++count;
    }
    return count;
  }

  void resolve(std::span<const Operand> arguments, bool may_be_abstract, Choice& choice) {
    t_ = preferred_scalar(candidates_, may_be_abstract);
    for (size_t i = 0; i < arguments.size(); ++i) {
      const Pattern& pattern = overload_.parameters[i];
      const TypeId given = arguments[i].type;
      choice.parameters[i] =
          pattern.kind == Kind::numeric ? with_scalar(given, element(pattern, scalar_of(given))) : given;
    }
    choice.result = result(choice.parameters[0]);
  }

 private:
  using Kind = Pattern::Kind;
  using Element = Pattern::Element;

  bool fits(const Pattern& pattern, TypeId id) {
    if (pattern.kind == Kind::numeric) {
      return is_numeric(id) && fits(pattern.rows, rows_of(id), pattern.or_scalar) &&
             fits(pattern.columns, columns_of(id), false) && fits(pattern, scalar_of(id));
    }
    const Type& type = types_[id];
    if (pattern.kind == Kind::texture) {
      if (type.kind != TypeKind::texture || (pattern.textures >> index_of(type.texture) & 1) == 0) return false;
      if (pattern.is_atomic && !type.is_atomic_texture()) return false;
      const bool any_texel = pattern.element == Element::fixed && pattern.scalar == Scalar::none;
      return (pattern.accesses >> index_of(type.access) & 1) != 0 && (any_texel || fits(pattern, type.scalar));
    }
    if (pattern.kind == Kind::opaque) return type.is(pattern.opaque);
    if (pattern.kind == Kind::ray_desc) {
      return type.kind == TypeKind::structure && types_.structure_of(id).result == BuiltinStruct::ray_desc;
    }
    if (type.kind != TypeKind::pointer) return false;
    const Type& pointee = types_[type.element];
    const bool workgroup = type.space == AddressSpace::workgroup;
    switch (pattern.kind) {
      case Kind::array_pointer: return pointee.kind == TypeKind::array && pointee.has(kRuntimeSized);
      case Kind::ray_query_pointer: return pointee.is(OpaqueType::ray_query);
      case Kind::buffer_pointer: return pointee.kind == TypeKind::buffer;
      case Kind::workgroup_pointer: return workgroup && pointee.is_constructible();
      default:
        return pointee.kind == TypeKind::atomic && (workgroup || pattern.kind == Kind::atomic_pointer) &&
               narrow(pointee.scalar);
    }
  }

  bool fits(Extent extent, uint32_t count, bool may_be_one) {
    uint8_t& bound = extents_[index_of(extent)];
    if (bound == 0 && (count > 1 || may_be_one)) bound = static_cast<uint8_t>(count);
    return bound == count;
  }

  bool fits(const Pattern& pattern, Scalar given) {
    switch (pattern.element) {
      case Element::t: return narrow(given);
      case Element::fixed: return converts(given, pattern.scalar);
      case Element::integer: return is_word_integer(given);
      default:
        if (given == Scalar::i32) candidates_ &= ~kAbstractScalars;
        return converts(given, Scalar::i32);
    }
  }

  bool narrow(Scalar given) { return (candidates_ &= kConversions[index_of(given)]) != 0; }

  [[nodiscard]] Scalar element(const Pattern& pattern, Scalar given) const {
    switch (pattern.element) {
      case Element::t: return t_;
      case Element::fixed: return pattern.scalar;
      case Element::integer: return concretize(given);
      default: return is_abstract(t_) ? Scalar::abstract_int : Scalar::i32;
    }
  }

  TypeId result(TypeId first_parameter) {
    const Pattern& pattern = overload_.result;
    switch (pattern.kind) {
      case Kind::numeric:
        return numeric_type(element(pattern, Scalar::none), extents_[index_of(pattern.rows)],
                            extents_[index_of(pattern.columns)]);
      case Kind::ray_intersection: return types_.ray_struct(BuiltinStruct::ray_intersection);
      case Kind::pointee: return types_[first_parameter].element;
      case Kind::frexp_result: return types_.result_struct(BuiltinStruct::frexp, first_parameter);
      case Kind::modf_result: return types_.result_struct(BuiltinStruct::modf, first_parameter);
      case Kind::exchange_result: return types_.result_struct(BuiltinStruct::exchange, numeric_type(t_));
      default: return TypeId::none;
    }
  }

  Types& types_;
  const Overload& overload_;
  uint32_t candidates_ = overload_.scalars;  // For T.
  Scalar t_ = Scalar::none;
  std::array<uint8_t, index_of(Extent::end)> extents_{0, 1, 2, 3, 4};
};

}  // namespace

bool resolve_overload(Types& types, Builtin builtin, std::span<const Operand> arguments, Choice& choice) {
  choice.overload = 0;
  for (const Overload& overload : overloads_of(builtin)) {
    if (Matcher matcher(types, overload);
        arguments.size() >= overload.least && matcher.match(arguments) == arguments.size()) {
      matcher.resolve(arguments, std::ranges::all_of(arguments, &Operand::is_constant), choice);
      return true;
    }
    ++choice.overload;
  }
  return false;
}

uint32_t count_fitting(Types& types, const Overload& overload, std::span<const Operand> arguments) {
  return Matcher(types, overload).match(arguments);
}

}  // namespace wgslc
