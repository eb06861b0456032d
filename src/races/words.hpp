// The race checker's values: 32 bits for each invocation of a workgroup, and a record of what they came from.
//
// A word that all invocations agree on holds its bits. Any other names a row of a table in which equal rows are one,
// and operations on rows are remembered. So the second pass of a loop, and the second trial, cost a look-up for each
// instruction, however large the workgroup is.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "base/hash_map.hpp"
#include "races/effort.hpp"

namespace wgslc::races {

// What a value depends on, by computation or through the branches that chose it.
using Origins = uint8_t;
constexpr Origins kInvocation = 1 << 0;  // An id within the workgroup.
constexpr Origins kGroup = 1 << 1;       // The workgroup's id.
constexpr Origins kSubgroups = 1 << 2;   // How the workgroup is divided into subgroups.
constexpr Origins kParameter = 1 << 3;   // An input that the whole workgroup shares.
constexpr Origins kLimit = 1 << 4;       // A test of an invocation against a parameter, such as `local_id < count`.
constexpr Origins kData = 1 << 5;        // An input that each invocation loads for itself.
constexpr Origins kUnknown = 1 << 6;     // Something that was not followed. The bits mean nothing.
constexpr Origins kInputs = kParameter | kLimit | kData;

struct Word {
  uint32_t bits = 0;  // Or the number of its row, if it varies.
  bool varies = false;
  Origins origins = 0;

  [[nodiscard]] bool from(Origins any) const { return (origins & any) != 0; }
  [[nodiscard]] bool is_known() const { return !from(kUnknown); }
  [[nodiscard]] bool is_zero() const { return is_known() && !varies && bits == 0; }
  [[nodiscard]] bool same_bits(Word other) const { return bits == other.bits && varies == other.varies; }
  [[nodiscard]] Word with(Origins more) const { return {bits, varies, static_cast<Origins>(origins | more)}; }
  [[nodiscard]] Word with_only(Origins only) const { return {bits, varies, only}; }
};

constexpr Word kUnknownWord{.origins = kUnknown};

// A set of invocations: a word that is 1 for those in it, and 0 for the rest.
using Mask = Word;
constexpr Mask kNobody{0};
constexpr Mask kEverybody{1};

// A scalar, or the components of a vector. Every value is a sequence of leaves.
using Leaf = std::array<Word, 4>;
constexpr Leaf kUnknownLeaf{kUnknownWord, kUnknownWord, kUnknownWord, kUnknownWord};

class Words {
 public:
  Words(uint32_t invocations, Effort& effort);

  [[nodiscard]] uint32_t invocations() const { return invocations_; }
  [[nodiscard]] uint32_t at(Word word, uint32_t lane) const { return word.varies ? rows_[word.bits][lane] : word.bits; }
  [[nodiscard]] uint32_t largest(Word word) const { return word.varies ? largest_[word.bits] : word.bits; }

  // The word that has `bits_of(lane)` for each invocation. They are asked for in order.
  template <class BitsOf>
  Word build(Origins origins, BitsOf bits_of) {
    std::vector<uint32_t> row(invocations_);
    for (uint32_t lane = 0; lane < invocations_; ++lane) row[lane] = bits_of(lane);
    return intern(std::move(row)).with(origins);
  }

  // Calls `visit(lane)` for each invocation in a mask, in order.
  template <class Visit>
  void for_each(Mask mask, Visit visit) const {
    effort_.spend(invocations_ * Effort::kLane);
    for (uint32_t lane = 0; lane < invocations_; ++lane) {
      if (at(mask, lane) != 0) visit(lane);
    }
  }

  // The first invocation in a mask that is not empty.
  [[nodiscard]] uint32_t first(Mask mask) const;

  // `Function` has no state, and takes the bits of two words.
  template <class Function>
  Word apply(Function function, Word a, Word b) {
    const Origins origins = a.origins | b.origins;
    if (!a.varies && !b.varies) return {static_cast<uint32_t>(function(a.bits, b.bits)), false, origins};
    const Kernel kernel = [](const Operands& in, std::span<uint32_t> out) {
      for (size_t lane = 0; lane < out.size(); ++lane) out[lane] = Function{}(in[0][lane], in[1][lane]);
    };
    return run({kernel, {a, b}}, origins);
  }

  Word select(Word if_false, Word if_true, Mask condition);
  Word add(Word a, Word b) { return b.is_zero() ? a.with(b.origins) : apply(std::plus<uint32_t>(), a, b); }
  Mask equal(Word a, Word b) { return apply(std::equal_to<uint32_t>(), a, b); }
  Mask both(Mask a, Mask b) { return apply(std::bit_and<uint32_t>(), a, b); }
  Mask either(Mask a, Mask b) { return apply(std::bit_or<uint32_t>(), a, b); }
  Mask except(Mask a, Mask b) { return apply(std::greater<uint32_t>(), a, b); }

 private:
  using Operands = std::array<const uint32_t*, 3>;
  using Kernel = void (*)(const Operands& in, std::span<uint32_t> out);

  struct Operation {
    Kernel kernel = nullptr;
    std::array<Word, 3> operands;
    Word result;
  };

  Word run(Operation operation, Origins origins);
  Word intern(std::vector<uint32_t> row);

  uint32_t invocations_;
  Effort& effort_;
  std::vector<std::vector<uint32_t>> rows_;
  std::vector<uint32_t> largest_;  // In each row.
  HashMap<uint32_t> row_numbers_;  // From 1.
  std::vector<Operation> operations_;
  HashMap<uint32_t> operation_numbers_;            // From 1.
  std::array<std::vector<uint32_t>, 3> repeated_;  // The rows of operands that do not vary.
};

}  // namespace wgslc::races
