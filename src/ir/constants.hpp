// The values of const-expressions.
#pragma once

#include <bit>
#include <cfloat>
#include <cstdint>
#include <span>
#include <string>

#include "base/half.hpp"
#include "base/vector.hpp"
#include "ir/types.hpp"
#include "ir/value.hpp"

namespace wgslc {

// One component of a scalar, vector or matrix. Booleans and integers hold their value in 64 bits (a u64 its bits), and
// floats hold theirs, already rounded to their type, in a double. All zero bits is zero either way.
class Lane {
 public:
  Lane() = default;
  static Lane of_integer(int64_t value) { return Lane(value); }
  // Of a float that is within the range of some integer type, without its fraction.
  static Lane of_whole(double value) {
    return Lane(value < 0 ? static_cast<int64_t>(value) : static_cast<int64_t>(static_cast<uint64_t>(value)));
  }
  static Lane of_real(double value) { return Lane(std::bit_cast<int64_t>(value)); }

  [[nodiscard]] int64_t integer() const { return bits_; }
  [[nodiscard]] uint64_t natural() const { return static_cast<uint64_t>(bits_); }
  [[nodiscard]] double real() const { return std::bit_cast<double>(bits_); }
  [[nodiscard]] double as_double(Scalar scalar) const {
    if (scalar == Scalar::u64) return static_cast<double>(natural());
    return is_float(scalar) ? real() : static_cast<double>(bits_);
  }

  // As a concrete scalar is held in memory, or the first half of one that has 64 bits.
  [[nodiscard]] uint32_t word(Scalar scalar) const {
    if (scalar == Scalar::f32) return std::bit_cast<uint32_t>(static_cast<float>(real()));
    return scalar == Scalar::f16 ? half_to_bits(real()) : static_cast<uint32_t>(bits_);
  }

 private:
  explicit Lane(int64_t bits) : bits_(bits) {}

  int64_t bits_;
};

inline std::string spell_lane(Lane lane, Scalar scalar) {
  if (scalar == Scalar::f32 && std::abs(lane.real()) <= FLT_MAX) return format("{}", static_cast<float>(lane.real()));
  if (scalar == Scalar::u64) return std::to_string(lane.natural());
  return is_float(scalar) ? format("{}", lane.real()) : format("{}", lane.integer());
}

constexpr uint32_t kMostLanes = 16;

class Constants {
 public:
  Constants() {
    constants_.add({});
    lanes_.resize(kMostLanes, Lane::of_integer(0));
    parts_.add({});
  }

  [[nodiscard]] uint32_t size() const { return constants_.size(); }
  [[nodiscard]] TypeId type(ConstantId id) const { return constants_[id].type; }

  // Whether it was made by `zero`. Such a value takes no room, however large its type.
  [[nodiscard]] bool is_zero_form(ConstantId id) const { return constants_[id].first == 0; }

  // Of a scalar, vector or matrix, column by column.
  [[nodiscard]] std::span<const Lane> lanes(ConstantId id) const {
    return {lanes_.begin() + constants_[id].first, lanes_of(type(id))};
  }
  [[nodiscard]] Lane scalar(ConstantId id) const { return lanes_[constants_[id].first]; }

  // Of an array or structure that is not in the zero form.
  [[nodiscard]] ConstantId stored_part(ConstantId id, uint32_t index) const {
    return parts_[constants_[id].first + index];
  }

  // For the checker to note down.
  ConstantId& latest_conversion(ConstantId id) { return constants_[id].latest_conversion; }

  ConstantId zero(TypeId type) { return constants_.add({type, 0}); }
  ConstantId add_scalar(TypeId type, Lane lane) {
    return constants_.add({type, static_cast<uint32_t>(lanes_.add(lane))});
  }

  ConstantId add_numeric(TypeId type, const Lane* lanes) {
    const uint32_t first = lanes_.size();
    for (uint32_t i = 0; i < lanes_of(type); ++i) lanes_.add(lanes[i]);
    return constants_.add({type, first});
  }

  ConstantId add_aggregate(TypeId type, std::span<const ConstantId> parts) {
    parts_.append(parts);
    return constants_.add({type, parts_.size() - static_cast<uint32_t>(parts.size())});
  }

  // A component, column, element or member.
  ConstantId part(const Types& types, ConstantId id, uint32_t index) {
    const Constant whole = constants_[id];
    const TypeId type = types.part(whole.type, index);
    if (is_zero_form(id)) return zero(type);
    return is_numeric(whole.type) ? constants_.add({type, whole.first + index * lanes_of(type)})
                                  : stored_part(id, index);
  }

 private:
  struct Constant {
    TypeId type{};
    uint32_t first = 0;  // In `lanes_` or `parts_`.
    ConstantId latest_conversion{};
  };

  Vector<Constant, 128, ConstantId> constants_;
  Vector<Lane, 160> lanes_;  // Begins with the lanes of every zero.
  Vector<ConstantId, 16> parts_;
};

}  // namespace wgslc
