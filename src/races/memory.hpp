// Variables, and pointers into them, for a whole workgroup at once.
#pragma once

#include <span>
#include <vector>

#include "races/shapes.hpp"
#include "races/trials.hpp"
#include "races/words.hpp"

namespace wgslc::races {

// A variable of each invocation's own has words that may vary. One in workgroup memory has words that do not. A buffer
// has none: the trial supplies them.
struct Variable {
  AddressSpace space = AddressSpace::function;
  GlobalId global{};         // Unless it is in the function address space.
  uint32_t size = 0;         // In leaves.
  Mask scope = kEverybody;   // Those that ran its declaration.
  Range written;             // Of a buffer: spans the leaves that no longer hold the trial's inputs.
  std::vector<Leaf> leaves;  // Empty if its contents are not needed.

  [[nodiscard]] bool is_buffer() const {
    return space == AddressSpace::uniform || space == AddressSpace::storage || space == AddressSpace::immediate;
  }
};

// The first index on a pointer's path that is out of range.
struct Overrun {
  Mask invocations = kNobody;
  TypeId type{};  // Of what was indexed.
  Word leaf;      // Where that begins.
  Word index;
  bool is_signed = false;
};

struct Pointer {
  Variable* variable = nullptr;
  TypeId type{};  // The store type.
  Word leaf;      // With each index clamped.
  Word component;
  bool is_component = false;
  Overrun overrun;

  [[nodiscard]] Origins origins() const { return leaf.origins | component.origins; }
};

class Memory {
 public:
  Memory(const Program& program, const Shapes& shapes, Words& words, Effort& effort)
      : program_(program), shapes_(shapes), words_(words), effort_(effort) {}

  Pointer member(Pointer base, uint32_t part);
  Pointer element(Pointer base, Word index, bool is_signed, Mask active);

  // `value` has the size of the pointer's type.
  void load(const Pointer& pointer, Mask active, const Trial& trial, std::span<Leaf> value);
  void store(const Pointer& pointer, Mask active, std::span<const Leaf> value);

  // For a buffer, in place of `store`.
  void overwrite(const Pointer& pointer);

  // Adds origins to words, without changing their bits.
  void blur(std::span<Leaf> leaves, Origins origins);
  void blur(Variable& variable, Origins origins);

 private:
  [[nodiscard]] Range extent(const Pointer& pointer) const;
  Word input(const Pointer& pointer, uint32_t leaf, uint32_t component, Scalar scalar, const Trial& trial);
  Word gather(const Pointer& pointer, uint32_t leaf, uint32_t component, Mask active);
  void scatter(const Pointer& pointer, uint32_t leaf, uint32_t component, Mask active, Word value);

  const Program& program_;
  const Shapes& shapes_;
  Words& words_;
  Effort& effort_;
};

}  // namespace wgslc::races
