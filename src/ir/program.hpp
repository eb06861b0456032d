// A checked module. The checker appends to it and nothing rewrites it, so one serves many pipelines and threads.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/diagnostics.hpp"
#include "base/vector.hpp"
#include "ir/code.hpp"
#include "ir/constants.hpp"
#include "ir/types.hpp"

namespace wgslc {

enum class FunctionId : uint32_t {};
enum class OverrideId : uint32_t {};
enum class DeclarationId : uint32_t {};

// Whether code reads and writes some memory.
using Uses = uint8_t;
constexpr Uses kReads = 1;
constexpr Uses kWrites = 2;

struct Parameter {
  std::string_view name;
  TypeId type{};
  Io io;
  Uses uses = 0;  // Of what a pointer points to, here or in callees.
};

// Callees come before their callers.
struct Function {
  std::string_view name;
  Range parameters;
  TypeId result{};
  Io result_io;
  Range code;   // Begins with the parameters, and ends with a return if control can reach the end.
  Range calls;  // Its calls of functions and of collective builtins.
  Range local_names;
  uint32_t entry_point = UINT32_MAX;
  bool must_use = false;
  bool has_loops = false;
  bool discards = false;  // Here or in callees.
  bool sound = true;      // Its body has no errors.

  [[nodiscard]] bool is_entry_point() const { return entry_point != UINT32_MAX; }
};

struct Global {
  std::string_view name;
  TypeId type{};
  AddressSpace space{};
  Access access{};
  uint32_t group = 0;
  uint32_t binding = 0;
  Value initializer;

  [[nodiscard]] bool is_resource() const {
    return space == AddressSpace::uniform || space == AddressSpace::storage || space == AddressSpace::handle;
  }
};

struct Override {
  std::string_view name;
  TypeId type{};  // None if its declaration has an error.
  bool has_id = false;
  uint32_t id = 0;  // Its `@id`, or else the first number that no other override has.
  Value initializer;
  OverrideInstId value{};
};

struct EntryPoint {
  FunctionId function{};
  DeclarationId declaration{};
  Stage stage{};
  std::array<Value, 3> workgroup_size;
  Value subgroup_size;
};

// What static access (§13.3) needs to know of a module-scope declaration.
struct Declaration {
  enum class Kind : uint8_t { other, global, override_ };

  Kind kind = Kind::other;
  uint32_t index = 0;   // A GlobalId or OverrideId.
  Range override_code;  // The override-expressions in its text.
  Range mentions;       // Leads to every declaration of variables, overrides or override code that it uses.
};

struct LocalName {
  InstId value{};
  std::string_view name;
};

struct Program {
  std::string storage;  // The source and the lexer's padding. Every name points into it.
  std::string_view source;
  Extensions extensions;  // Those that it may use.
  Types types;
  Constants constants;
  Code<InstId, 256> code;
  Code<OverrideInstId, 8> override_code;
  Vector<Function, 8, FunctionId> functions;
  Vector<Parameter, 16> parameters;
  Vector<Global, 16, GlobalId> globals;
  Vector<Override, 4, OverrideId> overrides;
  Vector<EntryPoint, 4> entry_points;
  Vector<Declaration, 32, DeclarationId> declarations;
  Vector<DeclarationId, 32> mentions;
  Vector<InstId, 32> calls;
  Vector<LocalName, 32> local_names;

  [[nodiscard]] TypeId type_of(Value value) const {
    switch (value.kind()) {
      case Value::Kind::instruction: return code[value.instruction()].type;
      case Value::Kind::constant: return constants.type(value.constant());
      case Value::Kind::override_expression: return override_code[value.override_expression()].type;
      default: return globals[value.global()].type;
    }
  }

  // The variable, parameter or temporary that a pointer points into (§11.4.1.1).
  [[nodiscard]] Value root_of(Value pointer) const {
    if (!pointer.is_instruction()) return pointer;
    const Inst& inst = code[pointer.instruction()];
    if (inst.op == Opcode::member || inst.op == Opcode::element) return code.operands(inst).back();
    return inst.op == Opcode::view ? root_of(code.operand(inst)) : pointer;
  }

  [[nodiscard]] std::span<const Parameter> parameters_of(const Function& f) const {
    return parameters.slice(f.parameters);
  }

  // A storage buffer or storage texture that is not read-only.
  [[nodiscard]] bool is_writable_resource(GlobalId id) const {
    const Global& global = globals[id];
    return global.is_resource() && (global.access != Access::read || types[global.type].access != Access::read);
  }

  // Where a name was declared.
  [[nodiscard]] Span span_of(std::string_view name) const {
    return {static_cast<uint32_t>(name.data() - source.data()), static_cast<uint32_t>(name.size())};
  }

  // Calls `visit(name, type, io)` for each stage input or output in a parameter or return value.
  template <class Visit>
  void for_each_io(std::string_view name, TypeId type, const Io& io, Visit visit) const {
    if (types[type].kind == TypeKind::structure) {
      for (const Member& member : types.members(type)) visit(member.name, member.type, member.io);
    } else if (type != TypeId::none) {
      visit(name, type, io);
    }
  }

  template <class Visit>
  void for_each_input(const Function& function, Visit visit) const {
    for (const Parameter& p : parameters_of(function)) for_each_io(p.name, p.type, p.io, visit);
  }

  template <class Visit>
  void for_each_output(const Function& function, Visit visit) const {
    for_each_io({}, function.result, function.result_io, visit);
  }
};

}  // namespace wgslc
