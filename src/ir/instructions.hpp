// The instructions of checked code: one structure for each opcode. `wgslc FILE --dump-ir` prints these names, and each
// layer handles an instruction in an overload that takes its structure, so a search for `inst::Load` finds all that
// happens to a load. An operand that is absent is `Value()`.
#pragma once

#include <cstdint>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "base/compiler.hpp"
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

// The components that a swizzle picks, in two bits each. Its type says how many there are.
class Letters {
 public:
  constexpr uint32_t operator[](uint32_t place) const { return bits_ >> 2 * place & 3; }
  constexpr void set(uint32_t place, uint32_t component) { bits_ |= static_cast<uint8_t>(component << 2 * place); }

 private:
  uint8_t bits_ = 0;
};

// Consecutive values in `Program::lists`.
struct ValueList : Range {};

// What a count or size that an override gives must satisfy.
enum class SizeRule : uint8_t { array_count, buffer_of_words, buffer_of_halves, workgroup_size, subgroup_size };

constexpr std::string_view subject_of(SizeRule rule) {
  switch (rule) {
    case SizeRule::array_count: return "an array's element count";
    case SizeRule::buffer_of_words:
    case SizeRule::buffer_of_halves: return "a buffer's size";
    case SizeRule::workgroup_size: return "a workgroup size";
    case SizeRule::subgroup_size: return "a subgroup size";
  }
  unreachable();
}

// Lets the dump and the verifier go through an instruction's fields.
#define WGSLC_FIELDS(...)                                  \
  static constexpr const char* kFieldNames = #__VA_ARGS__; \
  [[nodiscard]] auto fields() const { return std::make_tuple(__VA_ARGS__); }

namespace inst {

// ---- Operations: they compute a value from values, in functions and in override code alike. ----

// A builtin function or an operator.
struct CallBuiltin {
  Builtin builtin{};
  uint8_t overload = 0;
  FilterSeverity severity = FilterSeverity::error;  // Of its uniformity rule.
  ValueList arguments;
  WGSLC_FIELDS(builtin, arguments)
};

// A vector's parts may be vectors, or one scalar to repeat. A matrix's may be scalars.
struct Construct {
  ValueList parts;
  WGSLC_FIELDS(parts)
};

// Of a scalar, vector or matrix.
struct Convert {
  Value value;
  WGSLC_FIELDS(value)
};

struct Bitcast {
  Value value;
  WGSLC_FIELDS(value)
};

struct Swizzle {
  Value vector;
  Letters letters;
  WGSLC_FIELDS(vector, letters)
};

// A component, column, element or member whose place is a constant.
struct Extract {
  Value composite;
  uint32_t part = 0;
  WGSLC_FIELDS(composite, part)
};

// In a function, the composite is a vector: any other goes through a `Temporary`.
struct Index {
  Value composite;
  Value index;
  WGSLC_FIELDS(composite, index)
};

// ---- Functions. A pointer or a texture that is passed on, or named by `let`, is its own value. ----

// A pointer parameter has its pointer type.
struct Parameter {
  uint32_t place = 0;
  WGSLC_FIELDS(place)
};

struct Call {
  FunctionId callee{};
  ValueList arguments;
  WGSLC_FIELDS(callee, arguments)
};

// ---- Pointers. The type of each is the store type. ----

// Zero if it has no initializer.
struct Variable {
  Value initializer;
  WGSLC_FIELDS(initializer)
};

// A value's place in memory, where it can be indexed.
struct Temporary {
  Value value;
  WGSLC_FIELDS(value)
};

// `Extract`, for a pointer. `root` is the variable, parameter or temporary that `base` points into.
struct Member {
  Value base;
  uint32_t part = 0;
  Value root;
  WGSLC_FIELDS(base, part)
};

// `Index`, for a pointer.
struct Element {
  Value base;
  Value index;
  Value root;
  WGSLC_FIELDS(base, index)
};

// One resource of a `binding_array`.
struct Descriptor {
  Value array;  // A global.
  Value index;
  WGSLC_FIELDS(array, index)
};

// `bufferView`, or with a size `bufferArrayView`.
struct View {
  Value buffer;
  Value offset;
  Value size;
  uint32_t alignment = 1;  // Of the offset.
  WGSLC_FIELDS(buffer, offset, size, alignment)
};

// Forgets some or all of a buffer's size, for an argument.
struct Shrink {
  Value buffer;
  WGSLC_FIELDS(buffer)
};

// ---- Memory. ----

struct Load {
  Value pointer;
  WGSLC_FIELDS(pointer)
};

struct Store {
  Value pointer;
  Value value;
  WGSLC_FIELDS(pointer, value)
};

// Its type is that of the whole vector.
struct StoreSwizzle {
  Value pointer;
  Value value;
  Letters letters;
  WGSLC_FIELDS(pointer, value, letters)
};

// ---- Control flow. Each instruction that begins something says where that ends. ----
//
//   If arm (Else condition ElseIf arm)* (Else arm)? EndIf
//   ShortCircuit right-side EndShortCircuit
//   Switch (Case arm)+ EndSwitch
//   Loop body Continuing block EndLoop

struct If {
  Value condition;
  InstId arm_end{};  // An `Else` or the `EndIf`.
  InstId end{};
  WGSLC_FIELDS(condition)
};

struct Else {
  Behavior arm = 0;  // Of the one that it ends.
  WGSLC_FIELDS()
};

struct ElseIf {
  Value condition;
  InstId arm_end{};
  WGSLC_FIELDS(condition)
};

struct EndIf {
  Behavior statement = 0;
  Behavior last_arm = 0;
  WGSLC_FIELDS()
};

// `&&` or `||`, whose right side has code to skip.
struct ShortCircuit {
  Builtin sign{};
  Value left;
  InstId end{};
  WGSLC_FIELDS(sign, left)
};

// Gives the result.
struct EndShortCircuit {
  Builtin sign{};
  Value left;
  Value right;
  WGSLC_FIELDS(sign, left, right)
};

struct Switch {
  Value selector;
  InstId end{};
  WGSLC_FIELDS(selector)
};

// Control never falls into it: an arm that would go on ends with a `Break`.
struct Case {
  ValueList selectors;  // `default` is an absent one.
  InstId arm_end{};     // The next `Case`, or the `EndSwitch`.
  WGSLC_FIELDS(selectors)
};

struct EndSwitch {
  Behavior statement = 0;
  WGSLC_FIELDS()
};

struct Loop {
  InstId continuing{};
  InstId end{};
  WGSLC_FIELDS()
};

struct Continuing {
  Behavior body = 0;
  WGSLC_FIELDS()
};

struct EndLoop {
  Value break_if;
  Behavior statement = 0;
  WGSLC_FIELDS(break_if)
};

// The test of a for or while statement.
struct BreakUnless {
  Value condition;
  WGSLC_FIELDS(condition)
};

struct Break {
  WGSLC_FIELDS()
};

struct Continue {
  WGSLC_FIELDS()
};

struct Return {
  Value value;
  WGSLC_FIELDS(value)
};

struct Discard {
  WGSLC_FIELDS()
};

// ---- Only in override code. An operand that is not known before run time is absent. ----

struct Override {
  OverrideId id{};
  Value initializer;
  WGSLC_FIELDS(id, initializer)
};

// The left side of `&&` or `||`. Where it skips the right side, errors up to `end` do not count.
struct Guard {
  Builtin sign{};
  Value left;
  OverrideInstId end{};
  WGSLC_FIELDS(sign, left)
};

// Applies a builtin's rule. Its type is the result's.
struct CheckCall {
  Builtin builtin{};
  uint8_t overload = 0;
  ValueList arguments;
  WGSLC_FIELDS(builtin, arguments)
};

struct CheckIndex {
  Value index;
  Value count;  // Zero for a runtime-sized array.
  WGSLC_FIELDS(index, count)
};

// Its type is the view's.
struct CheckView {
  Value offset;
  Value size;
  Value capacity;  // The buffer's size.
  uint32_t alignment = 1;
  WGSLC_FIELDS(offset, size, capacity, alignment)
};

struct CheckSize {
  Value size;
  SizeRule rule{};
  WGSLC_FIELDS(size)
};

}  // namespace inst

#undef WGSLC_FIELDS

enum class Role : uint8_t {
  operation,
  function,
  pointer,
  memory,
  begins,   // A construct: an if, switch or loop statement, or the right side of `&&` or `||`.
  divides,  // A construct into its parts.
  ends,     // A construct.
  jump,
  override_,
  check,
};

// clang-format off
#define WGSLC_OPCODES(X) \
  X(CallBuiltin, operation) X(Construct, operation) X(Convert, operation) X(Bitcast, operation) X(Swizzle, operation) \
  X(Extract, operation) X(Index, operation) \
  X(Parameter, function) X(Call, function) \
  X(Variable, pointer) X(Temporary, pointer) X(Member, pointer) X(Element, pointer) X(View, pointer) \
  X(Shrink, pointer) X(Descriptor, pointer) \
  X(Load, memory) X(Store, memory) X(StoreSwizzle, memory) \
  X(If, begins) X(Else, divides) X(ElseIf, divides) X(EndIf, ends) \
  X(ShortCircuit, begins) X(EndShortCircuit, ends) \
  X(Switch, begins) X(Case, divides) X(EndSwitch, ends) \
  X(Loop, begins) X(Continuing, divides) X(EndLoop, ends) \
  X(BreakUnless, jump) X(Break, jump) X(Continue, jump) X(Return, jump) X(Discard, jump) \
  X(Override, override_) X(Guard, override_) \
  X(CheckCall, check) X(CheckIndex, check) X(CheckView, check) X(CheckSize, check)
// clang-format on

#define WGSLC_ROW(name, role) name,
enum class Opcode : uint8_t { WGSLC_OPCODES(WGSLC_ROW) };
#undef WGSLC_ROW

#define WGSLC_ROW(name, role) Role::role,
inline constexpr Role kRoles[] = {WGSLC_OPCODES(WGSLC_ROW)};
#undef WGSLC_ROW

constexpr Role role_of(Opcode opcode) { return kRoles[index_of(opcode)]; }

constexpr bool is_control_flow(Opcode opcode) {
  const Role role = role_of(opcode);
  return role == Role::begins || role == Role::divides || role == Role::ends || role == Role::jump;
}

template <class Fields>
struct OpcodeOf;

#define WGSLC_ROW(name, role) \
  template <>                 \
  struct OpcodeOf<inst::name> : std::integral_constant<Opcode, Opcode::name> {};
WGSLC_OPCODES(WGSLC_ROW)
#undef WGSLC_ROW

template <class Fields>
constexpr Opcode kOpcode = OpcodeOf<Fields>::value;

// For one overload that takes all the instructions of some roles.
template <class Fields, Role... kAnyOf>
concept HasRole = ((role_of(OpcodeOf<Fields>::value) == kAnyOf) || ...);

template <class Fields>
concept OnlyInOverrideCode = HasRole<Fields, Role::override_, Role::check>;

}  // namespace wgslc
