// The `fold` column of the builtin table: evaluates a builtin whose arguments are all constants.
//
// A kernel that many rows share is `noinline`: the switch over the table would otherwise hold a copy for each row.
#include <array>
#include <cmath>

#include "eval/evaluator.hpp"
#include "eval/lanes.hpp"

namespace wgslc {
namespace {

// How a component is held in a packed u32.
enum class Channel : uint8_t { snorm, unorm, half, integer, clamped };

using Numbers = std::array<Number, kMostLanes>;

class Folder {
 public:
  Folder(const Types& types, Constants& constants, Fault& fault, TypeId result, KnownValues arguments)
      : types_(types), constants_(constants), fault_(fault), result_(result), arguments_(arguments) {}

  ConstantId fold(Builtin builtin) {
    switch (builtin) {
#define BUILTIN(id, name, signatures, traits, fold, rule, spirv) \
  case Builtin::id: return fold;
#include "lang/builtins.def"
    }
    return none();
  }

 private:
  static ConstantId none() { return ConstantId::none; }

  [[nodiscard]] TypeId type(uint32_t argument) const { return constants_.type(arguments_[argument]); }
  [[nodiscard]] uint32_t width() const { return rows_of(type(0)); }

  // A scalar argument stands for each component.
  [[nodiscard]] Number at(uint32_t argument, uint32_t lane) const {
    const std::span<const Lane> lanes = constants_.lanes(arguments_[argument]);
    return {lanes[lanes.size() == 1 ? 0 : lane], scalar_of(type(argument)), fault_};
  }

  [[nodiscard]] Numbers vector(uint32_t argument) const {
    Numbers numbers;
    for (uint32_t i = 0; i < lanes_of(type(argument)); ++i) numbers[i] = at(argument, i);
    return numbers;
  }

  template <class LaneAt>
  ConstantId build(TypeId type, LaneAt lane_at) {
    std::array<Lane, kMostLanes> lanes;
    for (uint32_t i = 0; i < lanes_of(type); ++i) lanes[i] = lane_at(i).lane();
    return constants_.add_numeric(type, lanes.data());
  }

  ConstantId scalar(Number number) { return constants_.add_scalar(result_, number.lane()); }

  [[gnu::noinline]] ConstantId each(Number (Lanes::*kernel)() const) {
    return build(result_, [&](uint32_t i) {
      const auto argument = [&](uint32_t n) { return n < arguments_.size() ? at(n, i) : Number(); };
      return (Lanes{argument(0), argument(1), argument(2), argument(3)}.*kernel)();
    });
  }

  [[gnu::noinline]] ConstantId real(double (*function)(double)) {
    return build(result_, [&](uint32_t i) { return at(0, i).rounded(function(at(0, i).real())); });
  }

  [[gnu::noinline]] ConstantId compare(bool (*holds)(std::partial_ordering)) {
    return build(result_, [&](uint32_t i) { return truth(holds(at(0, i) <=> at(1, i))); });
  }

  [[nodiscard]] Number truth(bool value) const { return {Lane::of_integer(value ? 1 : 0), Scalar::boolean, fault_}; }
  [[nodiscard]] uint32_t true_count() const {
    return static_cast<uint32_t>(std::ranges::count(constants_.lanes(arguments_[0]), 1, &Lane::integer));
  }
  ConstantId all() { return scalar(truth(true_count() == width())); }
  ConstantId any() { return scalar(truth(true_count() > 0)); }

  ConstantId select() {
    return build(result_, [&](uint32_t i) { return at(at(2, i).integer() != 0 ? 1 : 0, i); });
  }

  template <class Term>
  static Number sum(uint32_t count, Term term) {
    Number total = term(0);
    for (uint32_t i = 1; i < count; ++i) total = total + term(i);
    return total;
  }

  [[nodiscard]] Number dot_of(uint32_t a, uint32_t b) const {
    return sum(width(), [&](uint32_t i) { return at(a, i) * at(b, i); });
  }

  [[nodiscard]] Number length_of(const Numbers& v) const {
    if (width() == 1) return Lanes{v[0]}.abs();
    return v[0].rounded(std::sqrt(sum(width(), [&](uint32_t i) { return v[i] * v[i]; }).real()));
  }

  ConstantId dot() { return scalar(dot_of(0, 1)); }
  ConstantId length() { return scalar(length_of(vector(0))); }

  ConstantId distance() {
    Numbers difference;
    for (uint32_t i = 0; i < width(); ++i) difference[i] = at(0, i) - at(1, i);
    return scalar(length_of(difference));
  }

  ConstantId normalize() {
    const Number length = length_of(vector(0));
    return build(result_, [&](uint32_t i) { return at(0, i) / length; });
  }

  ConstantId cross() {
    return build(result_, [&](uint32_t i) {
      const Number first = at(0, (i + 1) % 3) * at(1, (i + 2) % 3);
      return first - at(0, (i + 2) % 3) * at(1, (i + 1) % 3);
    });
  }

  ConstantId face_forward() {
    const bool keep = dot_of(1, 2).real() < 0;
    return build(result_, [&](uint32_t i) { return keep ? at(0, i) : -at(0, i); });
  }

  ConstantId reflect() {
    const Number twice = at(0, 0).whole(2) * dot_of(0, 1);
    return build(result_, [&](uint32_t i) { return at(0, i) - twice * at(1, i); });
  }

  ConstantId refract() {
    const Number ratio = at(2, 0);
    const Number one = ratio.whole(1);
    const Number cosine = dot_of(1, 0);
    const Number ratio_squared = ratio * ratio;
    const Number k = one - ratio_squared * (one - cosine * cosine);
    if (k.real() < 0) return constants_.zero(result_);
    const Number root = k.rounded(std::sqrt(k.real()));
    const Number scale = ratio * cosine + root;
    return build(result_, [&](uint32_t i) {
      const Number along = ratio * at(0, i);
      return along - scale * at(1, i);
    });
  }

  // Expands along `column`, over the rows that are still in the mask.
  [[nodiscard]] Number minor_of(uint32_t column, uint32_t rows) const {
    Number total = at(0, 0).whole(column == width() ? 1 : 0);
    bool add = true;
    for (uint32_t row = 0; row < width(); ++row) {
      if ((rows >> row & 1) == 0) continue;
      const Number term = at(0, column * width() + row) * minor_of(column + 1, rows & ~(1U << row));
      total = add ? total + term : total - term;
      add = !add;
    }
    return total;
  }

  ConstantId determinant() { return scalar(minor_of(0, (1U << width()) - 1)); }

  ConstantId transpose() {
    const uint32_t rows = rows_of(result_);
    return build(result_, [&](uint32_t i) { return at(0, i % rows * width() + i / rows); });
  }

  ConstantId multiply() {
    const bool product = (is_matrix(type(0)) || is_matrix(type(1))) && !is_scalar(type(0)) && !is_scalar(type(1));
    if (!product) return each(&Lanes::multiply);
    const uint32_t rows = is_matrix(type(0)) ? width() : 1;  // A vector on the left is one row.
    const uint32_t inner = rows_of(type(1));
    return build(result_, [&](uint32_t i) {
      return sum(inner, [&](uint32_t k) { return at(0, k * rows + i % rows) * at(1, i / rows * inner + k); });
    });
  }

  template <class First, class Second>
  ConstantId pair(First first, Second second) {
    const std::array parts{build(types_.part(result_, 0), first), build(types_.part(result_, 1), second)};
    return constants_.add_aggregate(result_, parts);
  }

  ConstantId frexp() {
    std::array<int, 4> exponents{};
    return pair([&](uint32_t i) { return at(0, i).rounded(std::frexp(at(0, i).real(), &exponents[i])); },
                [&](uint32_t i) { return Number(Lane::of_integer(exponents[i]), Scalar::i32, fault_); });
  }

  ConstantId modf() {
    const auto whole = [&](uint32_t i) { return at(0, i).rounded(std::trunc(at(0, i).real())); };
    return pair([&](uint32_t i) { return at(0, i) - whole(i); }, whole);
  }

  // Field `index` of `count` equal fields.
  static int64_t field(uint32_t word, uint32_t index, uint32_t count, bool is_signed) {
    const uint32_t bits = 32 / count;
    const uint32_t at_top = word << (32 - bits * (index + 1));
    return (is_signed ? int64_t{static_cast<int32_t>(at_top)} : int64_t{at_top}) >> (32 - bits);
  }

  [[nodiscard]] int64_t encode(Channel channel, Number e) const {
    switch (channel) {
      case Channel::half: return convert_lane(e.lane(), Scalar::f32, Scalar::f16, fault_).word(Scalar::f16);
      case Channel::integer: return e.integer();
      case Channel::clamped:
        return e.scalar() == Scalar::i32 ? std::clamp<int64_t>(e.integer(), -128, 127)
                                         : std::min<int64_t>(e.integer(), 255);
      case Channel::snorm:
      case Channel::unorm: {
        const double clamped = std::clamp(e.real(), channel == Channel::snorm ? -1.0 : 0.0, 1.0);
        return static_cast<int64_t>(std::floor(0.5 + norm_scale(width(), channel == Channel::snorm) * clamped));
      }
    }
    unreachable();
  }

  [[gnu::noinline]] ConstantId pack(Channel channel) {
    const uint32_t bits = 32 / width();
    int64_t word = 0;
    for (uint32_t i = 0; i < width(); ++i) word |= (encode(channel, at(0, i)) & ((1 << bits) - 1)) << bits * i;
    return constants_.add_scalar(result_, Lane::of_integer(word));
  }

  [[gnu::noinline]] ConstantId unpack(Channel channel) {
    const Number zero(Lane::of_integer(0), scalar_of(result_), fault_);
    const uint32_t count = rows_of(result_);
    return build(result_, [&](uint32_t i) {
      const int64_t value = field(at(0, 0).bits(), i, count, channel == Channel::snorm || zero.scalar() == Scalar::i32);
      if (channel == Channel::integer) return zero.wrapped(value);
      if (channel == Channel::half) {
        return zero.rounded(lane_from_word(static_cast<uint32_t>(value), Scalar::f16, fault_).real());
      }
      return zero.rounded(std::max(static_cast<double>(value) / norm_scale(count, channel == Channel::snorm), -1.0));
    });
  }

  ConstantId packed_dot() {
    const bool is_signed = result_ == kI32;
    int64_t total = 0;
    for (uint32_t i = 0; i < 4; ++i) {
      total += field(at(0, 0).bits(), i, 4, is_signed) * field(at(1, 0).bits(), i, 4, is_signed);
    }
    return constants_.add_scalar(result_, Lane::of_integer(total));
  }

  const Types& types_;
  Constants& constants_;
  Fault& fault_;
  TypeId result_;
  KnownValues arguments_;
};

}  // namespace

ConstantId Evaluator::fold(TypeId type, Builtin builtin, KnownValues arguments) {
  return Folder(types_, constants_, fault, type, arguments).fold(builtin);
}

}  // namespace wgslc
