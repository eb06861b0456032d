// A checked module. The checker appends to it and nothing rewrites it, so one serves many pipelines and threads.
// Names point into its sources, and a `span` is where a name is declared.
#pragma once

#include <array>
#include <cstdint>
#include <forward_list>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>

#include "base/diagnostics.hpp"
#include "base/vector.hpp"
#include "ir/code.hpp"
#include "ir/constants.hpp"
#include "ir/types.hpp"

namespace wgslc {

// Whether code reads and writes some memory.
using Uses = uint8_t;
constexpr Uses kReads = 1;
constexpr Uses kWrites = 2;

// A stage input or output: a parameter, a return value, which has no name, or a member of either.
struct StageValue {
  std::string_view name;
  Span span;
  TypeId type{};
  Io io;
};

struct Parameter : StageValue {
  Uses uses = 0;  // Of what a pointer points to, here or in callees.
};

// Callees come before their callers.
struct Function {
  std::string_view name;
  Span span;
  Range parameters;
  TypeId result{};
  Io result_io;
  Range code;     // Begins with the parameters, and ends with a return if control can reach the end.
  Range calls;    // Its calls of functions and of collective builtins.
  Range effects;  // Its loads and stores of storage memory, discards, and calls of all but `@const` builtins.
  Range local_names;
  Range scopes;
  uint32_t entry_point = UINT32_MAX;
  bool must_use = false;
  bool discards = false;         // Here or in callees.
  bool has_early_tests = false;  // A constant or an override may decide one of its branches.
  bool sound = true;             // Its body has no errors.

  [[nodiscard]] bool is_entry_point() const { return entry_point != UINT32_MAX; }
};

struct Global {
  std::string_view name;
  Span span;
  TypeId type{};           // Of each element, if it is an array of bindings.
  TypeId binding_array{};  // The type of that array, or none.
  AddressSpace space{};
  Access access{};
  uint32_t group = 0;
  uint32_t binding = 0;
  bool has_own_group = true;  // If not, it was numbered for the shader.
  bool has_own_binding = true;
  Value initializer;

  [[nodiscard]] bool is_resource() const {
    return space == AddressSpace::uniform || space == AddressSpace::storage || space == AddressSpace::handle;
  }
};

struct Override {
  std::string_view name;
  Span span;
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
  EarlyDepthTest early_depth_test = EarlyDepthTest::none;
};

// What static access (§13.3) needs to know of a module-scope declaration.
struct Declaration {
  enum class Kind : uint8_t { other, global, override_ };

  Kind kind = Kind::other;
  uint32_t index = 0;   // A GlobalId or OverrideId.
  Range override_code;  // The override-expressions in its text.
  Range mentions;       // Leads to every declaration of variables, overrides or override code that it uses.
};

struct NamedConstant {
  DeclarationId declaration{};
  ConstantId value{};
  std::string_view name;
};

// A `let` or a `var`.
struct LocalName {
  Value value;
  InstId ready{};       // The instruction that follows its declaration.
  bool is_own = false;  // Its declaration made the value.
  uint32_t offset = 0;
  std::string_view name;
};

// A block or a loop that has locals in it. It comes after those inside it.
struct Scope {
  Range code;
  Range local_names;
  uint32_t offset = 0;
};

// An instruction that uses workgroup memory, as the race checker's messages need it.
struct WorkgroupAccess {
  InstId id{};
  Span span;
  FilterSeverity race{};  // Of the rule `wgslc.workgroup_race` there.
  FilterSeverity index{};
};

// For the race checker to put a barrier before. It comes after those inside it, and none is listed before the module's
// first use of workgroup memory.
struct Statement {
  Range code;
  uint32_t offset = 0;
};

struct Program {
  Sources sources;
  std::forward_list<std::string> made_names;  // Those that are in no source, for declarations whose names collide.
  Extensions extensions;                      // Those that it may use.
  Types types;
  Constants constants;
  Code<InstId, 512> code;
  Code<OverrideInstId, 8> override_code;
  Vector<Value, 512> lists;  // The operands of the instructions that take any number.
  Vector<Function, 8, FunctionId> functions;
  Vector<Parameter, 16> parameters;
  Vector<Global, 16, GlobalId> globals;
  Vector<Override, 4, OverrideId> overrides;
  Vector<EntryPoint, 4> entry_points;
  Vector<Declaration, 32, DeclarationId> declarations;
  Vector<DeclarationId, 32> mentions;
  Vector<InstId, 32> calls;
  Vector<InstId, 96> effects;
  Vector<LocalName, 64> local_names;
  Vector<Scope, 16> scopes;
  Vector<NamedConstant, 16> named_constants;
  Vector<std::string_view, 1> strings;  // The formats of `debugPrintf`.
  Vector<WorkgroupAccess, 16> workgroup_accesses;
  Vector<Statement, 16> statements;

  [[nodiscard]] TypeId type_of(Value value) const {
    switch (value.kind()) {
      case Value::Kind::instruction: return code[value.instruction()].type;
      case Value::Kind::constant: return constants.type(value.constant());
      case Value::Kind::override_expression: return override_code[value.override_expression()].type;
      case Value::Kind::global: return globals[value.global()].type;
    }
    unreachable();
  }

  [[nodiscard]] std::span<const Value> list(ValueList values) const { return lists.slice(values); }

  // Calls `visit(value)` for each operand that is present, in the order of the fields.
  template <class Fields, class Visit>
  void for_each_operand(const Fields& fields, Visit visit) const {
    const auto visit_field = [&]<class Field>(const Field& field) {
      if constexpr (std::is_same_v<Field, Value>) {
        if (field) visit(field);
      } else if constexpr (std::is_same_v<Field, ValueList>) {
        for (const Value value : list(field)) {
          if (value) visit(value);
        }
      }
    };
    std::apply([&](const auto&... field) { (visit_field(field), ...); }, fields.fields());
  }

  template <class Visit>
  void for_each_operand(const Inst& inst, Visit visit) const {
    inst.visit([&](const auto& fields) { this->for_each_operand(fields, visit); });
  }

  [[nodiscard]] std::span<const Parameter> parameters_of(const Function& f) const {
    return parameters.slice(f.parameters);
  }

  // A storage buffer or storage texture that is not read-only.
  [[nodiscard]] bool is_writable_resource(GlobalId id) const {
    const Global& global = globals[id];
    return global.is_resource() && (global.access != Access::read || types[global.type].access != Access::read);
  }

  // Calls `visit(stage_value)` for a parameter or return value, or for each of its members.
  template <class Visit>
  void for_each_io(const StageValue& whole, Visit visit) const {
    if (types[whole.type].kind == TypeKind::structure) {
      for (const Member& m : types.members(whole.type)) visit(StageValue{m.name, m.span, m.type, m.io});
    } else if (whole.type != TypeId::none) {
      visit(whole);
    }
  }

  template <class Visit>
  void for_each_input(const Function& function, Visit visit) const {
    for (const Parameter& parameter : parameters_of(function)) for_each_io(parameter, visit);
  }

  template <class Visit>
  void for_each_output(const Function& function, Visit visit) const {
    for_each_io({.span = function.span, .type = function.result, .io = function.result_io}, visit);
  }
};

}  // namespace wgslc
