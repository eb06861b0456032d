#include "eval/evaluator.hpp"

#include <array>

#include "base/limits.hpp"

namespace wgslc {

ConstantId Evaluator::evaluate(const Inst& inst, KnownValues operands) {
  components_ += is_numeric(inst.type) ? lanes_of(inst.type) : 1;
  if (components_ > limits::kConstantComponents) {
    fault.raise("the constants computed so far have more components than the limit of {}", limits::kConstantComponents);
  }
  const ConstantId result = fault ? ConstantId::none : compute(inst, operands);
  return fault ? constants_.zero(inst.type) : result;
}

ConstantId Evaluator::compute(const Inst& inst, KnownValues operands) {
  switch (inst.op) {
    case Opcode::builtin:
      if (kHasRule[index_of(inst.builtin)]) check(inst, operands);
      return fault ? ConstantId::none : fold(inst, operands);
    case Opcode::construct: return construct(inst.type, operands);
    case Opcode::convert: return convert(operands[0], inst.type);
    case Opcode::bitcast: return bitcast(operands[0], inst.type);
    case Opcode::extract: return constants_.part(types_, operands[0], inst.number);
    case Opcode::index: {
      // A `check_index` reports an index that is out of range.
      const auto index = static_cast<uint64_t>(constants_.scalar(operands[1]).integer());
      if (index >= types_[constants_.type(operands[0])].count) return constants_.zero(inst.type);
      return constants_.part(types_, operands[0], static_cast<uint32_t>(index));
    }
    default: {
      std::array<Lane, 4> lanes{};
      for (uint32_t i = 0; i < rows_of(inst.type); ++i) {
        lanes[i] = constants_.lanes(operands[0])[swizzle_component(inst.number, i)];
      }
      return constants_.add_numeric(inst.type, lanes.data());
    }
  }
}

ConstantId Evaluator::construct(TypeId type, KnownValues parts) {
  if (!is_numeric(type)) return constants_.add_aggregate(type, parts);
  std::array<Lane, kMostLanes> lanes;
  uint32_t count = 0;
  for (const ConstantId part : parts) {
    for (const Lane lane : constants_.lanes(part)) lanes[count++] = lane;
  }
  for (; count < lanes_of(type); ++count) lanes[count] = lanes[0];
  return constants_.add_numeric(type, lanes.data());
}

ConstantId Evaluator::convert(ConstantId value, TypeId type) {
  const TypeId from = constants_.type(value);
  if (from == type) return value;
  if (is_scalar(type)) {
    return constants_.add_scalar(type, convert_lane(constants_.scalar(value), scalar_of(from), scalar_of(type), fault));
  }
  return convert_composite(value, type);
}

[[gnu::noinline]] ConstantId Evaluator::convert_composite(ConstantId value, TypeId type) {
  if (constants_.is_zero_form(value)) return constants_.zero(type);
  if (is_vector(type)) return convert_lanes(value, type);
  if (const ConstantId known = converted_.find(pair_key(value, type)); known != ConstantId::none) return known;
  Vector<ConstantId, 8> parts;
  for (uint32_t i = 0; !is_matrix(type) && i < types_[type].count && !fault; ++i) {
    parts.add(convert(constants_.stored_part(value, i), types_.part(type, i)));
  }
  const ConstantId result = is_matrix(type) ? convert_lanes(value, type) : constants_.add_aggregate(type, parts);
  return fault ? constants_.zero(type) : converted_[pair_key(value, type)] = result;
}

ConstantId Evaluator::convert_lanes(ConstantId value, TypeId type) {
  const Scalar from = scalar_of(constants_.type(value));
  std::array<Lane, kMostLanes> lanes;
  uint32_t count = 0;
  for (const Lane lane : constants_.lanes(value)) lanes[count++] = convert_lane(lane, from, scalar_of(type), fault);
  return constants_.add_numeric(type, lanes.data());
}

ConstantId Evaluator::bitcast(ConstantId value, TypeId type) {
  const Scalar from = scalar_of(constants_.type(value));
  const Scalar to = scalar_of(type);
  std::array<uint16_t, 8> halves{};
  size_t at = 0;
  for (const Lane lane : constants_.lanes(value)) {
    halves[at++] = static_cast<uint16_t>(lane.word(from));
    if (from != Scalar::f16) halves[at++] = static_cast<uint16_t>(lane.word(from) >> 16);
  }
  std::array<Lane, 4> lanes{};
  for (size_t i = 0; i < rows_of(type); ++i) {
    const uint32_t word = to == Scalar::f16 ? halves[i] : halves[2 * i] | uint32_t{halves[2 * i + 1]} << 16;
    lanes[i] = lane_from_word(word, to, fault);
  }
  return constants_.add_numeric(type, lanes.data());
}

}  // namespace wgslc
