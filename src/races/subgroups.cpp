// Subgroup and quad builtins. A subgroup is a run of consecutive invocations.
#include <algorithm>
#include <optional>

#include "races/operations.hpp"

namespace wgslc::races {
namespace {

// Which of its subgroup's values an invocation combines.
enum class Extent : uint8_t { all, up_to_itself, before_itself };

struct Scan {
  Builtin combine;
  Extent extent = Extent::all;
};

std::optional<Scan> scan_of(Builtin builtin) {
  switch (builtin) {
    case Builtin::subgroupAdd: return Scan{Builtin::add};
    case Builtin::subgroupInclusiveAdd: return Scan{Builtin::add, Extent::up_to_itself};
    case Builtin::subgroupExclusiveAdd: return Scan{Builtin::add, Extent::before_itself};
    case Builtin::subgroupMin: return Scan{Builtin::min};
    case Builtin::subgroupMax: return Scan{Builtin::max};
    case Builtin::subgroupAll:
    case Builtin::subgroupAnd: return Scan{Builtin::bit_and};
    case Builtin::subgroupAny:
    case Builtin::subgroupOr: return Scan{Builtin::bit_or};
    case Builtin::subgroupXor: return Scan{Builtin::bit_xor};
    default: return std::nullopt;
  }
}

// The member of its subgroup whose value `member` gets, if the builtin only moves values.
std::optional<uint32_t> source_of(Builtin builtin, uint32_t member, uint32_t argument, uint32_t first_active) {
  switch (builtin) {
    case Builtin::subgroupBroadcast:
    case Builtin::subgroupShuffle: return argument;
    case Builtin::subgroupBroadcastFirst: return first_active;
    case Builtin::subgroupShuffleXor: return member ^ argument;
    case Builtin::subgroupShuffleUp: return member - argument;
    case Builtin::subgroupShuffleDown: return member + argument;
    default: return std::nullopt;
  }
}

}  // namespace

Leaf Operations::across_subgroups(Builtin builtin, TypeId type, std::span<const Operand> operands, Mask active,
                                  uint32_t subgroup_size) {
  const std::optional<Scan> scan = scan_of(builtin);
  const bool is_modelled =
      scan || source_of(builtin, 0, 0, 0) || builtin == Builtin::subgroupElect || builtin == Builtin::subgroupBallot;
  if (!is_modelled) return kUnknownLeaf;

  std::vector<std::vector<uint32_t>> subgroups((words_.invocations() + subgroup_size - 1) / subgroup_size);
  words_.for_each(active, [&](uint32_t lane) { subgroups[lane / subgroup_size].push_back(lane); });

  Leaf result;
  for (uint32_t place = 0; place < rows_of(type); ++place) {
    const Word value = operands.empty() ? Word{} : operands[0][place];
    const Word argument = operands.size() > 1 ? operands[1][0] : Word{};
    const Origins origins = value.origins | argument.origins | active.origins | kInvocation | kSubgroups;
    if ((origins & kUnknown) != 0) return kUnknownLeaf;

    std::vector<uint32_t> row(words_.invocations());
    for (const std::vector<uint32_t>& lanes : subgroups) {
      if (lanes.empty()) continue;
      const uint32_t start = lanes[0] - lanes[0] % subgroup_size;
      const TypeId scalar = numeric_type(scalar_of(type));
      Word total;
      for (const uint32_t lane : lanes) {
        effort_.spend(Effort::kInstruction);
        const Word own{words_.at(value, lane)};
        if (scan) {
          const Word before = total;
          const std::array pair{Operand{{total}, scalar}, Operand{{own}, scalar}};
          total = lane == lanes[0] ? own : call(scan->combine, scalar, pair)[0];
          if (!total.is_known()) return kUnknownLeaf;
          row[lane] = scan->extent == Extent::before_itself ? before.bits : total.bits;
        } else if (builtin == Builtin::subgroupBallot) {
          if ((lane - start) / 32 == place) total.bits |= own.bits << (lane - start) % 32;
        } else if (builtin == Builtin::subgroupElect) {
          row[lane] = lane == lanes[0] ? 1 : 0;
        } else {
          // A value from outside the subgroup is indeterminate, so the invocation's own will do.
          const uint32_t source = *source_of(builtin, lane - start, words_.at(argument, lane), lanes[0] - start);
          const bool exists = source < std::min(subgroup_size, words_.invocations() - start);
          row[lane] = exists ? words_.at(value, start + source) : own.bits;
        }
      }
      if (builtin == Builtin::subgroupBallot || (scan && scan->extent == Extent::all)) {
        for (const uint32_t lane : lanes) row[lane] = total.bits;
      }
    }
    result[place] = words_.build(origins, [&](uint32_t lane) { return row[lane]; });
  }
  return result;
}

}  // namespace wgslc::races
