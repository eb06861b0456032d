#include "races/words.hpp"

#include <algorithm>

namespace wgslc::races {

Words::Words(uint32_t invocations, Effort& effort) : invocations_(invocations), effort_(effort) {}

uint32_t Words::first(Mask mask) const {
  uint32_t lane = 0;
  while (at(mask, lane) == 0) ++lane;
  return lane;
}

Word Words::select(Word if_false, Word if_true, Mask condition) {
  const Origins origins = if_false.origins | if_true.origins | condition.origins;
  if (!condition.varies) return (condition.bits != 0 ? if_true : if_false).with(origins);
  const Kernel kernel = [](const Operands& in, std::span<uint32_t> out) {
    for (size_t lane = 0; lane < out.size(); ++lane) out[lane] = in[2][lane] != 0 ? in[1][lane] : in[0][lane];
  };
  return run({kernel, {if_false, if_true, condition}}, origins);
}

Word Words::run(Operation operation, Origins origins) {
  if ((origins & kUnknown) != 0) return kUnknownWord;
  uint64_t hash = std::hash<Kernel>()(operation.kernel);
  for (const Word operand : operation.operands) hash = mix_hash(hash, pair_key(operand.varies, operand.bits));
  uint32_t& number = operation_numbers_.find_or_add(hash, [&](uint32_t other) {
    const Operation& earlier = operations_[other - 1];
    return earlier.kernel == operation.kernel &&
           std::ranges::equal(earlier.operands, operation.operands, &Word::same_bits);
  });
  if (number == 0) {
    Operands in{};
    for (size_t i = 0; i < in.size(); ++i) {
      const Word operand = operation.operands[i];
      if (!operand.varies) repeated_[i].assign(invocations_, operand.bits);
      in[i] = (operand.varies ? rows_[operand.bits] : repeated_[i]).data();
    }
    std::vector<uint32_t> row(invocations_);
    operation.kernel(in, row);
    operation.result = intern(std::move(row));
    operations_.push_back(operation);
    number = static_cast<uint32_t>(operations_.size());
  }
  return operations_[number - 1].result.with(origins);
}

Word Words::intern(std::vector<uint32_t> row) {
  effort_.spend(4 * Effort::kInstruction + invocations_ * Effort::kLane);
  if (std::equal(row.begin() + 1, row.end(), row.begin())) return {row[0]};
  uint64_t hash = 0;
  for (uint32_t lane = 0; lane < invocations_; ++lane) hash += mix_hash(0, pair_key(lane, row[lane]));
  uint32_t& number = row_numbers_.find_or_add(hash, [&](uint32_t other) { return rows_[other - 1] == row; });
  if (number == 0) {
    largest_.push_back(std::ranges::max(row));
    rows_.push_back(std::move(row));
    number = static_cast<uint32_t>(rows_.size());
  }
  return {number - 1, true, kInvocation};
}

}  // namespace wgslc::races
