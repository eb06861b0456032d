// The overloads of one builtin differ in shape, so the first that fits is the only one. Within it, the lowest
// conversion rank is the first type in the order of `Scalar` that all the arguments convert to.
#include "check/overloads.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

namespace wgslc {
namespace {

constexpr uint32_t scalar_bit(Scalar s) { return 1U << index_of(s); }
constexpr uint32_t kAbstractScalars = scalar_bit(Scalar::abstract_int) | scalar_bit(Scalar::abstract_float);

// For each scalar, the set that it converts to.
constexpr auto kConversions = [] {
  std::array<uint8_t, std::size(kScalarNames)> sets{};
  for (uint32_t from = 0; from < sets.size(); ++from) {
    for (uint32_t to = 0; to < sets.size(); ++to) {
      if (converts(static_cast<Scalar>(from), static_cast<Scalar>(to))) sets[from] |= 1U << to;
    }
  }
  return sets;
}();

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
    t_ = static_cast<Scalar>(std::countr_zero(may_be_abstract ? candidates_ : candidates_ & ~kAbstractScalars) & 7);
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
      const bool any_texel = pattern.element == Element::fixed && pattern.scalar == Scalar::none;
      return (pattern.accesses >> index_of(type.access) & 1) != 0 && (any_texel || fits(pattern, type.scalar));
    }
    if (pattern.kind == Kind::sampler || pattern.kind == Kind::comparison_sampler) {
      return type.kind == TypeKind::sampler && (type.count == 0) == (pattern.kind == Kind::sampler);
    }
    if (type.kind != TypeKind::pointer) return false;
    const Type& pointee = types_[type.element];
    const bool workgroup = type.space == AddressSpace::workgroup;
    switch (pattern.kind) {
      case Kind::array_pointer: return pointee.kind == TypeKind::array && pointee.has(kRuntimeSized);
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
      case Element::integer: return is_integer(given);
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
      case Kind::pointee: return types_[first_parameter].element;
      case Kind::frexp_result: return types_.result_struct(ResultStruct::frexp, first_parameter);
      case Kind::modf_result: return types_.result_struct(ResultStruct::modf, first_parameter);
      case Kind::exchange_result: return types_.result_struct(ResultStruct::exchange, numeric_type(t_));
      default: return TypeId::none;
    }
  }

  Types& types_;
  const Overload& overload_;
  uint32_t candidates_ = overload_.scalars;  // For T.
  Scalar t_ = Scalar::none;
  std::array<uint8_t, index_of(Extent::end)> extents_{0, 1, 2, 3, 4};
};

std::string describe(Builtin builtin, const Overload& overload) {
  std::string text = format("{}{}{}", is_operator(builtin) ? "operator " : "", row_of(builtin).name, overload.text);
  std::string_view joiner = " where";
  if (std::ranges::any_of(overload.parameters, &Pattern::or_scalar)) {
    const bool bare = overload.scalars != 0;
    text += bare ? " where V is T or vecN<T>" : " where V<S> is S or vecN<S>";
    joiner = ", and";
  }
  const uint32_t concrete = overload.scalars & ~kAbstractScalars;
  for (uint32_t s = 0, left = concrete; left != 0; ++s) {
    if ((left >> s & 1) == 0) continue;
    const bool first = left == concrete;
    left &= ~(1U << s);
    text += first ? format("{} T is ", joiner) : left == 0 ? " or " : ", ";
    text += kScalarNames[s];
  }
  return text;
}

// Tries the usual repairs, and names the first that makes the call valid.
std::string find_remedy(Types& types, Builtin builtin, std::span<const Operand> arguments) {
  if (builtin == Builtin::atan && arguments.size() == 2) return "for two arguments, write 'atan2'";
  Choice choice;
  if (arguments.size() > choice.parameters.size()) return "";
  std::vector<Operand> changed(arguments.begin(), arguments.end());
  for (const Scalar scalar : {Scalar::f32, Scalar::i32, Scalar::u32}) {
    for (size_t i = arguments.size(); i-- > 0;) {
      if (!is_numeric(arguments[i].type) || scalar_of(arguments[i].type) == Scalar::boolean) continue;
      changed[i].type = with_scalar(arguments[i].type, scalar);
      if (resolve_overload(types, builtin, changed, choice)) {
        return format("WGSL does not make this conversion by itself; write '{}(...)' around the '{}'",
                      types.spell(changed[i].type), types.spell(arguments[i].type));
      }
      changed[i] = arguments[i];
    }
  }
  const auto vector = std::ranges::find_if(arguments, is_vector, &Operand::type);
  if (vector == arguments.end()) return "";
  for (Operand& argument : changed) {
    if (is_scalar(argument.type)) argument.type = numeric_type(scalar_of(argument.type), rows_of(vector->type));
  }
  if (!resolve_overload(types, builtin, changed, choice)) return "";
  return format("a scalar does not stand for a vector here; write 'vec{}(...)' around it", rows_of(vector->type));
}

}  // namespace

bool resolve_overload(Types& types, Builtin builtin, std::span<const Operand> arguments, Choice& choice) {
  choice.overload = 0;
  for (const Overload& overload : overloads_of(builtin)) {
    Matcher matcher(types, overload);
    if (arguments.size() >= overload.least && matcher.match(arguments) == arguments.size()) {
      matcher.resolve(arguments, std::ranges::all_of(arguments, &Operand::is_constant), choice);
      return true;
    }
    ++choice.overload;
  }
  return false;
}

void explain_no_overload(Types& types, const ResolvedFile& file, Builtin builtin, std::span<const Operand> arguments,
                         Span call, Diagnostics& diagnostics) {
  constexpr size_t kShown = 4;
  const std::string_view name = row_of(builtin).name;
  const auto type = [&](size_t i) { return types.spell(arguments[i].type); };
  if (is_operator(builtin)) {
    const std::string operands =
        arguments.size() == 1 ? format("'{}'", type(0)) : format("'{}' and '{}'", type(0), type(1));
    diagnostics.error(Problem::no_overload, call, format("the operator '{}' does not apply to {}", name, operands));
  } else {
    std::string list;
    for (size_t i = 0; i < std::min<size_t>(arguments.size(), 16); ++i) list += format(i == 0 ? "{}" : ", {}", type(i));
    diagnostics.error(Problem::no_overload, call, format("no overload of '{}' takes ({})", name, list));
  }

  struct Candidate {
    const Overload* overload;
    uint32_t fitting;
    bool right_count;
  };
  std::vector<Candidate> candidates;
  for (const Overload& overload : overloads_of(builtin)) {
    const bool right_count = arguments.size() >= overload.least && arguments.size() <= overload.most;
    candidates.push_back({&overload, Matcher(types, overload).match(arguments), right_count});
  }
  std::ranges::sort(candidates, {},
                    [](const Candidate& c) { return std::tuple(~c.fitting, !c.right_count, c.overload); });
  for (const auto& [overload, fitting, right_count] :
       std::span(candidates).first(std::min(candidates.size(), kShown))) {
    if (fitting == 0 && candidates[0].fitting > 0) break;
    if (fitting < std::min<size_t>(arguments.size(), overload->most)) {
      const Span place =
          overload == candidates[0].overload ? file.place(file.ast().span(arguments[fitting].source)) : kNowhere;
      diagnostics.note(
          place, format("argument {}, '{}', does not fit ", fitting + 1, type(fitting)) + describe(builtin, *overload));
    } else {
      diagnostics.note(kNowhere, format("too {} arguments for ", fitting < overload->least ? "few" : "many") +
                                     describe(builtin, *overload));
    }
  }
  if (std::string advice = find_remedy(types, builtin, arguments); !advice.empty()) {
    diagnostics.note(kNowhere, std::move(advice));
  }
}

}  // namespace wgslc
