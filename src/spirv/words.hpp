// A run of SPIR-V instructions.
#pragma once

#include <spirv/unified1/GLSL.std.450.h>

#include <cstring>
#include <span>
#include <spirv/unified1/spirv.hpp11>
#include <string_view>

#include "base/vector.hpp"

namespace wgslc {

using spv::Capability;
using spv::Decoration;
using spv::Op;
using spv::StorageClass;

enum class Id : uint32_t { none };

// The operands of an instruction whose length varies.
using Ids = Vector<Id, 16>;

// A number or an enumerator that stands among ids in a list of operands.
template <class T>
constexpr Id literal(T value) {
  return Id{static_cast<uint32_t>(value)};
}

template <class T>
T take_first(std::span<const T>& items) {
  const T first = items.front();
  items = items.subspan(1);
  return first;
}

template <size_t kInline>
class Words : public Vector<uint32_t, kInline> {
 public:
  template <class... Operands>
  WGSLC_ALWAYS_INLINE void op(Op opcode, Operands... operands) {
    uint32_t* at = this->extend(1 + sizeof...(operands));
    *at = first_word(opcode, 1 + sizeof...(operands));
    ((*++at = static_cast<uint32_t>(operands)), ...);
  }

  // `operands`, then `rest`.
  template <class... Operands>
  void op_with_list(Op opcode, std::span<const Id> rest, Operands... operands) {
    const size_t length = 1 + sizeof...(operands) + rest.size();
    uint32_t* at = this->extend(length);
    *at = first_word(opcode, length);
    ((*++at = static_cast<uint32_t>(operands)), ...);
    for (const Id id : rest) *++at = index_of(id);
  }

  // `operands`, then `text`, then `rest`.
  template <class... Operands>
  void op_with_text(Op opcode, std::string_view text, std::span<const Id> rest, Operands... operands) {
    const uint32_t start = this->size();
    op(opcode, operands...);
    uint32_t* at = this->extend(text.size() / 4 + 1);
    at[text.size() / 4] = 0;
    std::copy(text.begin(), text.end(), reinterpret_cast<char*>(at));
    finish(start, rest);
  }

 private:
  static constexpr uint32_t first_word(Op opcode, size_t length) {
    return static_cast<uint32_t>(length << spv::WordCountShift) | static_cast<uint32_t>(opcode);
  }

  void finish(uint32_t start, std::span<const Id> rest) {
    uint32_t* at = this->extend(rest.size());
    for (const Id id : rest) *at++ = index_of(id);
    (*this)[start] = first_word(static_cast<Op>((*this)[start] & spv::OpCodeMask), this->size() - start);
  }
};

}  // namespace wgslc
