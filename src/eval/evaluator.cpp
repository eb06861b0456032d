#include "eval/evaluator.hpp"

#include <array>

#include "base/limits.hpp"

namespace wgslc {

void Evaluator::count_components(TypeId type) {
  components_ += is_numeric(type) ? lanes_of(type) : 1;
  if (components_ > limits::kConstantComponents) {
    fault.raise(Problem::limit, "the constants computed so far have more components than the limit of {}",
                limits::kConstantComponents);
  }
}

// A builtin uses each component about once, except that a product or a determinant uses a matrix's once for each row.
void Evaluator::count_operations(KnownValues arguments) {
  uint32_t most = 0;
  for (const ConstantId argument : arguments) {
    const TypeId type = constants_.type(argument);
    most = std::max(most, lanes_of(type) * (is_matrix(type) ? rows_of(type) : 1));
  }
  operations_ += most;
  if (operations_ > limits::kConstantOperations) {
    fault.raise(Problem::limit, "the constants computed so far take more operations than the limit of {}",
                limits::kConstantOperations);
  }
}

KnownValues Evaluator::known(ValueList values) {
  list_.clear();
  for (const Value value : program_.list(values)) list_.add(known(value));
  return list_;
}

std::optional<int64_t> Evaluator::integer(Value value) const {
  if (known(value) == ConstantId::none) return std::nullopt;
  return constants_.scalar(known(value)).integer();
}

ConstantId Evaluator::compute(TypeId type, const inst::CallBuiltin& call) {
  if (kHasRule[index_of(call.builtin)]) check(type, inst::CheckCall{call.builtin, call.overload, call.arguments});
  const KnownValues arguments = known(call.arguments);
  count_operations(arguments);
  return fault ? ConstantId::none : fold(type, call.builtin, arguments);
}

ConstantId Evaluator::compute(TypeId /*type*/, const inst::Extract& extract) {
  return constants_.part(types_, known(extract.composite), extract.part);
}

// A `CheckIndex` reports an index that is out of range.
ConstantId Evaluator::compute(TypeId type, const inst::Index& index) {
  const ConstantId composite = known(index.composite);
  const auto place = static_cast<uint64_t>(*integer(index.index));
  if (place >= types_[constants_.type(composite)].count) return constants_.zero(type);
  return constants_.part(types_, composite, static_cast<uint32_t>(place));
}

ConstantId Evaluator::compute(TypeId type, const inst::Swizzle& swizzle) {
  std::array<Lane, 4> lanes{};
  for (uint32_t i = 0; i < rows_of(type); ++i) lanes[i] = constants_.lanes(known(swizzle.vector))[swizzle.letters[i]];
  return constants_.add_numeric(type, lanes.data());
}

ConstantId Evaluator::compute(TypeId type, const inst::Construct& construct) {
  const KnownValues parts = known(construct.parts);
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

// Not inlined, so that `convert`, which nearly every literal goes through, needs no large frame.
[[gnu::noinline]] ConstantId Evaluator::convert_composite(ConstantId value, TypeId type) {
  if (constants_.is_zero_form(value)) return constants_.zero(type);
  if (is_vector(type)) return convert_lanes(value, type);
  if (const ConstantId known = converted_.find(pair_key(value, type)); known != ConstantId::none) return known;
  Vector<ConstantId, 8> parts;
  for (uint32_t i = 0; !is_matrix(type) && i < types_[type].count && !fault; ++i) {
    parts.add(convert(constants_.stored_part(value, i), types_.part(type, i)));
  }
  const ConstantId result = is_matrix(type) ? convert_lanes(value, type) : constants_.add_aggregate(type, parts);
  if (fault) return constants_.zero(type);
  converted_[pair_key(value, type)] = result;
  return result;
}

ConstantId Evaluator::convert_lanes(ConstantId value, TypeId type) {
  const Scalar from = scalar_of(constants_.type(value));
  std::array<Lane, kMostLanes> lanes;
  uint32_t count = 0;
  for (const Lane lane : constants_.lanes(value)) lanes[count++] = convert_lane(lane, from, scalar_of(type), fault);
  return constants_.add_numeric(type, lanes.data());
}

// Through the value's bits as memory holds them, in units of the narrowest scalar.
ConstantId Evaluator::compute(TypeId type, const inst::Bitcast& bitcast) {
  const ConstantId value = known(bitcast.value);
  const Scalar from = scalar_of(constants_.type(value));
  const Scalar to = scalar_of(type);
  std::array<uint16_t, 16> halves{};
  size_t at = 0;
  for (const Lane lane : constants_.lanes(value)) {
    const uint64_t bits = is_wide(from) ? lane.natural() : lane.word(from);
    for (uint32_t bit = 0; bit < bits_of(from); bit += 16) halves[at++] = static_cast<uint16_t>(bits >> bit);
  }
  std::array<Lane, 4> lanes{};
  at = 0;
  for (Lane& lane : std::span(lanes).first(rows_of(type))) {
    uint64_t bits = 0;
    for (uint32_t bit = 0; bit < bits_of(to); bit += 16) bits |= uint64_t{halves[at++]} << bit;
    lane = is_wide(to) ? Lane::of_integer(static_cast<int64_t>(bits))
                       : lane_from_word(static_cast<uint32_t>(bits), to, fault);
  }
  return constants_.add_numeric(type, lanes.data());
}

}  // namespace wgslc
