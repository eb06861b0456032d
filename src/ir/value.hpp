// How checked code names its operands.
#pragma once

#include <cstdint>

namespace wgslc {

enum class InstId : uint32_t { none };
enum class OverrideInstId : uint32_t {};
enum class ConstantId : uint32_t { none };
enum class GlobalId : uint32_t {};
enum class FunctionId : uint32_t {};
enum class OverrideId : uint32_t {};

// Of a module-scope declaration. `poisoned` stands for any that an error has hidden.
enum class DeclarationId : uint32_t { none, poisoned, first };
constexpr bool is_declaration(DeclarationId id) { return id != DeclarationId::none && id != DeclarationId::poisoned; }

// The result of an instruction, a constant, the result of an override-expression, or a module-scope variable.
class Value {
 public:
  enum class Kind : uint8_t { instruction, constant, override_expression, global };

  constexpr Value() = default;
  constexpr Value(InstId id) : Value(Kind::instruction, static_cast<uint32_t>(id)) {}
  constexpr Value(ConstantId id) : Value(Kind::constant, static_cast<uint32_t>(id)) {}
  constexpr Value(OverrideInstId id) : Value(Kind::override_expression, static_cast<uint32_t>(id)) {}
  constexpr Value(GlobalId id) : Value(Kind::global, static_cast<uint32_t>(id)) {}

  [[nodiscard]] constexpr Kind kind() const { return static_cast<Kind>(bits_ & 3); }
  [[nodiscard]] constexpr bool is_instruction() const { return kind() == Kind::instruction; }
  [[nodiscard]] constexpr bool is_constant() const { return kind() == Kind::constant; }
  [[nodiscard]] constexpr bool is_override() const { return kind() == Kind::override_expression; }
  [[nodiscard]] constexpr bool is_global() const { return kind() == Kind::global; }

  [[nodiscard]] constexpr InstId instruction() const { return InstId{bits_ >> 2}; }
  [[nodiscard]] constexpr ConstantId constant() const { return ConstantId{bits_ >> 2}; }
  [[nodiscard]] constexpr OverrideInstId override_expression() const { return OverrideInstId{bits_ >> 2}; }
  [[nodiscard]] constexpr GlobalId global() const { return GlobalId{bits_ >> 2}; }

  [[nodiscard]] constexpr uint32_t bits() const { return bits_; }
  constexpr explicit operator bool() const { return bits_ != 0; }
  constexpr bool operator==(const Value&) const = default;

 private:
  constexpr Value(Kind kind, uint32_t index) : bits_(index << 2 | static_cast<uint32_t>(kind)) {}

  uint32_t bits_ = 0;
};

}  // namespace wgslc
