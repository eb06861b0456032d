// The part of a program that the race checker runs: the accesses to workgroup memory, the barriers, and all that can
// reach an index or a branch around one. Most of a kernel's arithmetic is not in it.
#pragma once

#include <optional>
#include <vector>

#include "ir/program.hpp"
#include "races/discards.hpp"

namespace wgslc::races {

enum class AccessKind : uint8_t { read, write, atomic_load, atomic_store, atomic_update };

constexpr bool is_atomic(AccessKind kind) { return kind != AccessKind::read && kind != AccessKind::write; }

// An instruction's use of memory, in any address space.
struct MemoryUse {
  Value pointer;
  AccessKind kind{};

  [[nodiscard]] bool reads() const { return kind != AccessKind::write && kind != AccessKind::atomic_store; }
  [[nodiscard]] bool writes() const { return kind != AccessKind::read && kind != AccessKind::atomic_load; }
};

std::optional<MemoryUse> memory_use(const Program& program, const Inst& inst);
bool accesses_workgroup_memory(const Program& program, const Inst& inst);
bool orders_workgroup_memory(const Inst& inst);

class Slice {
 public:
  explicit Slice(const Program& program);

  // An access may have to run though its value is of no interest. The value of a store is what it stores, and that of
  // a variable or a pointer parameter is its contents.
  [[nodiscard]] bool runs(InstId id) const { return needed_[running(id)]; }
  [[nodiscard]] bool needs_value(Value value) const { return needed_[result(value)]; }

  [[nodiscard]] Fate fate(InstId id) const { return fates_[index_of(id)]; }

  // Numbers the module's variables and the instructions that run, without gaps.
  [[nodiscard]] uint32_t slot(Value value) const {
    return value.is_global() ? index_of(value.global()) : slots_[index_of(value.instruction())];
  }
  [[nodiscard]] uint32_t slot_count() const { return slot_count_; }

 private:
  friend class Dependencies;

  // The nodes of the dependency graph.
  using Node = uint32_t;
  static Node running(InstId id) { return 2 * index_of(id); }
  [[nodiscard]] Node result(Value value) const {
    return value.is_global() ? first_global_ + index_of(value.global()) : running(value.instruction()) + 1;
  }

  Node first_global_;
  std::vector<Fate> fates_;
  std::vector<bool> needed_;
  std::vector<uint32_t> slots_;
  uint32_t slot_count_;
};

}  // namespace wgslc::races
