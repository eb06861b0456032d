// A remedy is found by trial: each of the usual repairs is made to the arguments' types, and the first that makes an
// overload fit is the one to name.
#include "check/overload_errors.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "base/sort.hpp"
#include "check/advice.hpp"
#include "check/overloads.hpp"

namespace wgslc {
namespace {

std::string describe_overload(Builtin builtin, const Overload& overload, bool is_native) {
  std::string text = format("{}{}{}", is_operator(builtin) ? "operator " : "", row_of(builtin).name, overload.text);
  std::string_view joiner = " where";
  if (std::ranges::any_of(overload.parameters, &Pattern::or_scalar)) {
    text += overload.scalars != 0 ? " where V is T or vecN<T>" : " where V<S> is S or vecN<S>";
    joiner = ", and";
  }
  std::vector<std::string_view> scalars;
  const auto shown =
      static_cast<ScalarSet>(overload.scalars & ~kAbstractScalars & ~(is_native ? 0 : overload.native_scalars));
  for (size_t index = 0; index < std::size(kScalars); ++index) {
    if (contains(shown, static_cast<Scalar>(index))) scalars.push_back(name_of(static_cast<Scalar>(index)));
  }
  for (size_t i = 0; i < scalars.size(); ++i) {
    if (i == 0) {
      text += format("{} T is ", joiner);
    } else {
      text += i + 1 == scalars.size() ? " or " : ", ";
    }
    text += scalars[i];
  }
  return text;
}

class OverloadExplainer : Context {
 public:
  OverloadExplainer(const Context& context, const FailedCall& call) : Context(context), call_(call) {}

  void run() {
    headline();
    nearest_overloads();
    if (!advise_retyping()) {
      if (std::string advice = remedy(); !advice.empty()) diagnostics_.note(kNowhere, std::move(advice));
    }
    for (const Operand& argument : listed_) name_alias(argument.type);
  }

 private:
  static constexpr size_t kMostListed = 16;  // Of the arguments. No overload has as many.

  void headline() {
    std::string list;
    for (const Operand& argument : listed_) {
      if (!list.empty()) list += is_operator(builtin_) ? "' and '" : ", ";
      list += describe(argument.type);
    }
    const std::string_view pattern =
        is_operator(builtin_) ? "the operator '{}' does not apply to '{}'" : "no overload of '{}' takes ({})";
    diagnostics_.error(Problem::no_overload, call_.place, format(pattern, row_of(builtin_).name, list));
  }

  void nearest_overloads() {
    constexpr size_t kShown = 4;
    struct Candidate {
      const Overload* overload;
      size_t fitting;
      bool right_count;
    };
    std::vector<Candidate> candidates;
    for (const Overload& overload : overloads_of(builtin_)) {
      const bool right_count = arguments_.size() >= overload.least && arguments_.size() <= overload.most;
      candidates.push_back({&overload, count_fitting(types_, overload, arguments_), right_count});
    }
    sort_by(candidates, [&](const Candidate& c) {
      const size_t misfits = arguments_.size() - c.fitting;
      return std::tuple(misfits, !c.right_count, c.overload);
    });
    candidates.resize(std::min(candidates.size(), kShown));

    for (const auto& [overload, fitting, right_count] : candidates) {
      if (fitting == 0 && candidates[0].fitting > 0) break;
      const std::string form = describe_overload(builtin_, *overload, is_native());
      if (fitting < std::min<size_t>(arguments_.size(), overload->most)) {
        const Operand& misfit = arguments_[fitting];
        diagnostics_.note(overload == candidates[0].overload ? span(misfit.source) : kNowhere,
                          format("argument {}, '{}', does not fit {}", fitting + 1, describe(misfit.type), form));
      } else {
        diagnostics_.note(kNowhere,
                          format("too {} arguments for {}", fitting < overload->least ? "few" : "many", form));
      }
    }
  }

  // In `total += 1.5` and `total = total + 1.5`, converting `total` would only move the error.
  bool advise_retyping() {
    if (call_.assigned == ExprId::none || !is_operator(builtin_) || arguments_.size() != 2) return false;
    for (size_t i = 0; i < 2; ++i) {
      const TypeId other = arguments_[1 - i].type;
      if (describe(arguments_[i].source) != describe(call_.assigned) || !fits_with(i, other)) continue;
      if (auto retyping = Adviser(*this).retyping(arguments_[i].source, other)) {
        diagnostics_.note(retyping->literal, std::move(retyping->message));
        return true;
      }
    }
    return false;
  }

  std::string remedy() {
    if (arguments_.empty() || arguments_.size() > kMostListed) return "";
    if (builtin_ == Builtin::atan && arguments_.size() == 2) return "for two arguments, write 'atan2'";
    for (const auto repair :
         {&OverloadExplainer::reorder_select, &OverloadExplainer::read_texels, &OverloadExplainer::extend_vector,
          &OverloadExplainer::convert_one, &OverloadExplainer::splat_scalars}) {
      if (std::string advice = (this->*repair)(); !advice.empty()) return advice;
    }
    return "";
  }

  std::string reorder_select() {
    if (builtin_ != Builtin::select || arguments_.size() != 3) return "";
    const std::array reversed{arguments_[2], arguments_[1], arguments_[0]};
    if (!fits(reversed)) return "";
    return format("the condition goes last, and the value for when it is false goes first; write 'select({}, {}, {})'",
                  describe(reversed[0].source), describe(reversed[1].source), describe(reversed[2].source));
  }

  std::string read_texels() {
    const auto takes_texture = [&](Builtin builtin) {
      return std::ranges::any_of(overloads_of(builtin), [&](const Overload& overload) {
        return count_fitting(types_, overload, arguments_.first(1)) == 1;
      });
    };
    const bool samples = row_of(builtin_).name.starts_with("textureSample");
    if (!samples || takes_texture(builtin_) || takes_texture(Builtin::textureSampleLevel)) return "";
    if (takes_texture(Builtin::textureSampleBaseClampToEdge)) {
      return "sample an external texture with 'textureSampleBaseClampToEdge'";
    }
    if (!takes_texture(Builtin::textureLoad)) return "";
    return format("a '{}' cannot be sampled; read it with 'textureLoad', which takes no sampler and counts in texels",
                  describe(arguments_[0].type));
  }

  std::string extend_vector() {
    if (builtin_ != Builtin::multiply) return "";
    for (size_t i = 0; i < 2; ++i) {
      const TypeId type = arguments_[i].type;
      const bool can_grow = is_vector(type) && rows_of(type) < 4 && is_matrix(arguments_[1 - i].type);
      if (!can_grow || is_assigned(i) || !fits_with(i, numeric_type(scalar_of(type), rows_of(type) + 1))) continue;
      const std::string start = format("vec{}({}", rows_of(type) + 1, describe(arguments_[i].source));
      return format("the vector needs one more component; write '{}, 1)' for a position, or '{}, 0)' for a direction",
                    start, start);
    }
    return "";
  }

  std::string convert_one() {
    for (const Scalar scalar : {Scalar::f32, Scalar::i32, Scalar::u32, Scalar::f16}) {
      if (scalar == Scalar::f16 && !program_.extensions.has(Extension::f16)) continue;
      for (size_t i = arguments_.size(); i-- > 0;) {
        const TypeId from = arguments_[i].type;
        if (!is_numeric(from) || scalar_of(from) == Scalar::boolean || is_assigned(i)) continue;
        if (!fits_with(i, with_scalar(from, scalar))) continue;
        return format("WGSL does not make this conversion by itself; write '{}(...)' around the '{}'",
                      describe(with_scalar(from, scalar)), describe(from));
      }
    }
    return "";
  }

  std::string splat_scalars() {
    const auto vector = std::ranges::find_if(arguments_, is_vector, &Operand::type);
    if (vector == arguments_.end()) return "";
    std::vector<Operand> changed(arguments_.begin(), arguments_.end());
    for (size_t i = 0; i < changed.size(); ++i) {
      if (!is_scalar(changed[i].type) || is_assigned(i)) continue;
      changed[i].type = numeric_type(scalar_of(changed[i].type), rows_of(vector->type));
    }
    if (!fits(changed)) return "";
    return format("a scalar does not stand for a vector here; write 'vec{}(...)' around it", rows_of(vector->type));
  }

  // Nothing can be written around the left side of `+=`.
  [[nodiscard]] bool is_assigned(size_t argument) const { return arguments_[argument].source == call_.assigned; }

  bool fits(std::span<const Operand> arguments) {
    Choice choice;
    return resolve_overload(types_, builtin_, arguments, choice);
  }

  bool fits_with(size_t argument, TypeId type) {
    std::vector<Operand> changed(arguments_.begin(), arguments_.end());
    changed[argument].type = type;
    return fits(changed);
  }

  const FailedCall& call_;
  Builtin builtin_ = call_.builtin;
  std::span<const Operand> arguments_ = call_.arguments;
  std::span<const Operand> listed_ = arguments_.first(std::min(arguments_.size(), kMostListed));
};

}  // namespace

[[gnu::cold]] void explain_no_overload(const Context& context, const FailedCall& call) {
  OverloadExplainer(context, call).run();
  throw Abandon{};
}

}  // namespace wgslc
