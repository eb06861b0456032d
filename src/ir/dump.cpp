#include "ir/dump.hpp"

#include <algorithm>

namespace wgslc {
namespace {

#define WGSLC_ROW(name, role) #name,
constexpr std::string_view kOpcodeNames[] = {WGSLC_OPCODES(WGSLC_ROW)};
#undef WGSLC_ROW

class Dump {
 public:
  explicit Dump(const Program& program) : program_(program) {}

  std::string run() {
    for (const Global& global : program_.globals) {
      text_ += format("var<{}> {}: {}", name_of(global.space), global.name, program_.types.spell(global.type));
      text_ += global.initializer ? format(" = {}\n", spell(global.initializer)) : "\n";
    }
    if (!program_.override_code.empty()) text_ += "override code\n";
    for (uint32_t at = 0; at < program_.override_code.size(); ++at) {
      line(OverrideInstId{at}, program_.override_code[OverrideInstId{at}], 1);
    }
    for (const Function& function : program_.functions) {
      text_ += format("fn {}\n", function.name);
      function_code(function);
    }
    return std::move(text_);
  }

 private:
  void function_code(const Function& function) {
    uint32_t depth = 1;
    for (uint32_t at = function.code.begin; at < function.code.end; ++at) {
      const Inst& inst = program_.code[InstId{at}];
      const Role role = role_of(inst.opcode());
      if (role == Role::divides || role == Role::ends) --depth;
      line(InstId{at}, inst, depth);
      if (role == Role::begins || role == Role::divides) ++depth;
    }
  }

  void line(Value result, const Inst& inst, uint32_t depth) {
    text_.append(size_t{2} * depth, ' ');
    const Role role = role_of(inst.opcode());
    const bool only_acts = role == Role::check || inst.is<inst::Store>() || inst.is<inst::StoreSwizzle>();
    if (inst.type != TypeId::none && !only_acts) {
      text_ += format("{}: {}{} = ", spell(result), role == Role::pointer ? "&" : "", program_.types.spell(inst.type));
    }
    text_ += kOpcodeNames[index_of(inst.opcode())];
    letter_count_ =
        rows_of(inst.is<inst::StoreSwizzle>() ? program_.type_of(inst.as<inst::StoreSwizzle>().value) : inst.type);
    inst.visit([&](const auto& fields) {
      std::string_view names = fields.kFieldNames;
      std::apply([&](const auto&... value) { (this->field(names, this->spell(value)), ...); }, fields.fields());
    });
    text_ += '\n';
  }

  // Takes the first of `names`, which are separated by ", ".
  void field(std::string_view& names, const std::string& value) {
    const std::string_view name = names.substr(0, names.find(','));
    names.remove_prefix(std::min(name.size() + 2, names.size()));
    if (!value.empty()) text_ += format(" {}={}", name, value);
  }

  static std::string spell(uint32_t number) { return std::to_string(number); }
  static std::string spell(Builtin builtin) { return format("'{}'", row_of(builtin).name); }
  [[nodiscard]] std::string spell(FunctionId id) const { return format("{}", program_.functions[id].name); }
  [[nodiscard]] std::string spell(OverrideId id) const { return format("{}", program_.overrides[id].name); }

  [[nodiscard]] std::string spell(Letters letters) const {
    std::string text;
    for (uint32_t i = 0; i < letter_count_; ++i) text += "xyzw"[letters[i]];
    return text;
  }

  [[nodiscard]] std::string spell(ValueList list) const {
    std::string text;
    for (const Value value : program_.list(list)) add_to_list(text, value ? spell(value) : "_");
    return "(" + text + ")";
  }

  [[nodiscard]] std::string spell(Value value) const {
    switch (value.kind()) {
      case Value::Kind::instruction: return value ? format("%{}", index_of(value.instruction())) : "";
      case Value::Kind::override_expression: return format("${}", index_of(value.override_expression()));
      case Value::Kind::global: return format("{}", program_.globals[value.global()].name);
      case Value::Kind::constant: return spell_constant(value.constant());
    }
    unreachable();
  }

  // An array or structure may be huge, and may be used many times, so its parts are left out.
  [[nodiscard]] std::string spell_constant(ConstantId id) const {
    const TypeId type = program_.constants.type(id);
    const std::string name = program_.types.spell(type);
    if (!is_numeric(type)) return name + (program_.constants.is_zero_form(id) ? "()" : "(...)");
    std::string lanes;
    for (const Lane lane : program_.constants.lanes(id)) add_to_list(lanes, spell_lane(lane, scalar_of(type)));
    return name + "(" + lanes + ")";
  }

  const Program& program_;
  std::string text_;
  uint32_t letter_count_ = 0;  // Of the current instruction's swizzle.
};

}  // namespace

[[gnu::cold]] std::string dump(const Program& program) { return Dump(program).run(); }

}  // namespace wgslc
