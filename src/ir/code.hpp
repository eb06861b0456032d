// Checked code: a flat array of typed instructions at WGSL's level, with structured control flow and no phi nodes.
// No instruction follows a break, continue or return in its block, and no operand is abstract.
#pragma once

#include <cstdint>
#include <span>

#include "base/vector.hpp"
#include "ir/value.hpp"
#include "lang/builtins.hpp"

namespace wgslc {

// The ways in which a statement can end (§9.7).
using Behavior = uint8_t;
constexpr Behavior kNext = 1;
constexpr Behavior kBreak = 2;
constexpr Behavior kContinue = 4;
constexpr Behavior kReturn = 8;
constexpr uint32_t kBehaviorBits = 8;

// Each comment gives the operands, then the other fields in use.
enum class Opcode : uint8_t {
  // Values.
  builtin,    // (arguments) builtin; number: the overload.
  construct,  // (parts) A vector's parts may be vectors, or one scalar to repeat. A matrix's may be scalars.
  convert,    // (value) Of a scalar, vector or matrix.
  bitcast,    // (value)
  swizzle,    // (vector) number: two bits for each component.
  extract,    // (composite) number: the part.
  index,      // (composite, index) At run time, only a vector.
  parameter,  // () number: its place. A pointer parameter has its pointer type.
  call,       // (arguments) number: a FunctionId.

  // Pointers. Their type is the store type. A pointer or a texture that is passed on or named by `let` is its value.
  variable,   // (initializer?)
  temporary,  // (value) The value's place in memory, where it can be indexed.
  member,     // (pointer, root) number: the member or component.
  element,    // (pointer, index, root)
  view,       // (buffer, offset?, size?) number: the offset's alignment. With no offset, it only shrinks the buffer.

  load,           // (pointer)
  store,          // (pointer, value)
  store_swizzle,  // (pointer, value) number: as for `swizzle`.

  // Control flow.
  if_,                // (condition)
  else_,              // () number: the behavior of the arm that it ends.
  else_if,            // (condition) Comes after `else_` and the condition's code, and begins a further arm.
  end_if,             // () number: the statement's behavior, and above it that of the last arm.
  short_circuit,      // (left) builtin.
  end_short_circuit,  // (left, right) builtin.
  switch_,            // (selector) A `case_` comes next.
  case_,  // (selectors, with `Value()` for default) number: the next `case_` or `end_switch`. Control never falls into
          // it.
  end_switch,    // () number: the whole statement's behavior.
  loop,          // () number: its `end_loop`.
  continuing,    // () number: the body's behavior. Every loop has one.
  end_loop,      // (break-if condition?) number: the whole statement's behavior.
  break_unless,  // (condition) The test of a for or while statement.
  break_,
  continue_,
  return_,  // (value?)
  discard,

  // Only in override code. An operand that is not known before run time is absent: `Value()`.
  override_,    // (initializer?) number: an OverrideId.
  guard,        // (left) builtin; number: the end of the right side of this `&&` or `||`.
  check_call,   // (arguments) builtin. Applies the builtin's rule.
  check_index,  // (index, count?)
  check_view,   // (offset, size, buffer size) builtin; number: the alignment of the offset.
  check_size,   // (value) number: a SizeRule.
};

// What a count or size that an override gives must satisfy.
enum class SizeRule : uint8_t { array_count, buffer_of_words, buffer_of_halves, workgroup_size, subgroup_size };

struct Inst {
  Opcode op = Opcode::builtin;
  Builtin builtin{};
  FilterSeverity severity = FilterSeverity::error;  // Of a builtin's uniformity rule.
  bool has_temporary = false;                       // Some `temporary` holds this value.
  TypeId type{};
  uint32_t number = 0;
  uint32_t offset = 0;  // In the source.
  Range operands;
};
static_assert(sizeof(Inst) == 24);

constexpr uint32_t swizzle_component(uint32_t letters, uint32_t place) { return letters >> 2 * place & 3; }

template <class Id, size_t kInline>
class Code {
 public:
  const Inst& operator[](Id id) const { return instructions_[id]; }
  Inst& operator[](Id id) { return instructions_[id]; }
  [[nodiscard]] uint32_t size() const { return instructions_.size(); }

  [[nodiscard]] std::span<const Value> operands(const Inst& inst) const { return operands_.slice(inst.operands); }
  [[nodiscard]] Value operand(const Inst& inst, uint32_t index = 0) const {
    return operands_[inst.operands.begin + index];
  }

  Id add(const Inst& inst, std::span<const Value> operands = {}) {
    return add(inst, operands, [](Value operand) { return operand; });
  }

  // Each operand is `value_of(item)`.
  template <class Items, class ValueOf>
  Id add(const Inst& inst, const Items& items, ValueOf value_of) {
    const uint32_t begin = operands_.size();
    Value* operand = operands_.extend(items.size());
    for (const auto& item : items) *operand++ = value_of(item);
    const Id id = instructions_.next_id();
    instructions_.emplace(inst.op, inst.builtin, inst.severity, false, inst.type, inst.number, inst.offset,
                          Range{begin, operands_.size()});
    return id;
  }

  void truncate(uint32_t size) { instructions_.truncate(size); }

  void reserve(size_t instructions) {
    instructions_.reserve(instructions);
    operands_.reserve(instructions * 2);
  }

 private:
  Vector<Inst, kInline, Id> instructions_;
  Vector<Value, kInline * 2> operands_;
};

}  // namespace wgslc
