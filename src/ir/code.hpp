// Checked code: a flat array of typed instructions at WGSL's level, with structured control flow and no phi nodes.
// No instruction follows a break, continue or return in its block, and no operand is abstract.
#pragma once

#include <cassert>
#include <cstddef>
#include <new>

#include "base/compiler.hpp"
#include "ir/instructions.hpp"

namespace wgslc {

// One of the structures in `inst`, with what all instructions have.
class Inst {
 public:
  template <class Fields>
  Inst(const Fields& fields, TypeId type, uint32_t offset) : type(type), offset(offset), opcode_(kOpcode<Fields>) {
    static_assert(sizeof(Fields) <= sizeof(fields_));
    new (fields_) Fields(fields);
  }

  [[nodiscard]] Opcode opcode() const { return opcode_; }

  template <class Fields>
  [[nodiscard]] bool is() const {
    return opcode_ == kOpcode<Fields>;
  }

  template <class Fields>
  [[nodiscard]] const Fields& as() const {
    assert(is<Fields>());
    return *std::launder(reinterpret_cast<const Fields*>(fields_));
  }

  template <class Fields>
  Fields& as() {
    assert(is<Fields>());
    return *std::launder(reinterpret_cast<Fields*>(fields_));
  }

  // Null for another opcode.
  template <class Fields>
  [[nodiscard]] const Fields* if_is() const {
    return is<Fields>() ? &as<Fields>() : nullptr;
  }

  // Calls `visit(fields)`, which must take every structure: a new opcode does not compile until each layer handles it.
  template <class Visit>
  decltype(auto) visit(Visit visit) const {
    switch (opcode_) {
#define WGSLC_ROW(name, role) \
  case Opcode::name: return visit(as<inst::name>());
      WGSLC_OPCODES(WGSLC_ROW)
#undef WGSLC_ROW
    }
    unreachable();
  }

  TypeId type;
  uint32_t offset;             // In the sources, or 0 if it has no place of its own.
  bool has_temporary = false;  // Some `Temporary` holds this value.

 private:
  Opcode opcode_;
  alignas(uint32_t) std::byte fields_[16];
};
static_assert(sizeof(Inst) == 28);

template <class Id, size_t kInline>
class Code : public Vector<Inst, kInline, Id> {
 public:
  template <class Fields>
  WGSLC_ALWAYS_INLINE Id add(const Fields& fields, TypeId type = TypeId::none, uint32_t offset = 0) {
    const Id id = this->next_id();
    new (this->extend(1)) Inst(fields, type, offset);
    return id;
  }
};

}  // namespace wgslc
