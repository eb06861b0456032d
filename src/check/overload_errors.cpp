#include "check/overload_errors.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "check/overloads.hpp"

namespace wgslc {
namespace {

std::string describe(Builtin builtin, const Overload& overload) {
  std::string text = format("{}{}{}", is_operator(builtin) ? "operator " : "", row_of(builtin).name, overload.text);
  std::string_view joiner = " where";
  if (std::ranges::any_of(overload.parameters, &Pattern::or_scalar)) {
    const bool bare = overload.scalars != 0;
    text += bare ? " where V is T or vecN<T>" : " where V<S> is S or vecN<S>";
    joiner = ", and";
  }
  const uint32_t concrete =
      overload.scalars & ~(1U << index_of(Scalar::abstract_int) | 1U << index_of(Scalar::abstract_float));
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
    candidates.push_back({&overload, count_fitting(types, overload, arguments), right_count});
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
