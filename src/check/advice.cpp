#include "check/advice.hpp"

#include <algorithm>

#include "ir/walker.hpp"

namespace wgslc {

// The `a` of `a.b[i]`.
ExprId Adviser::base_of(ExprId access) const {
  while (ast_[access].kind == ExprKind::member || ast_[access].kind == ExprKind::index) access = ast_[access].left;
  return access;
}

Adviser::Origin Adviser::origin_of(ExprId name) const {
  const Expr& e = ast_[name];
  if (e.kind == ExprKind::local) return {&file_, &ast_[e.local]};
  if (e.kind != ExprKind::name || !is_declaration(file_.meaning(e.token))) return {};
  const DeclarationId id = file_.meaning(e.token);
  const ResolvedFile* file = module_.resolution.declarations[id].file;
  return {file, &file->ast()[module_.resolution.node(id).declarator]};
}

std::string Adviser::for_conversion(const Operand& operand, TypeId wanted) const {
  const Type& have = types_[operand.type];
  const Type& want = types_[wanted];
  if (is_numeric(wanted) && is_numeric(operand.type) && with_scalar(operand.type, want.scalar) == wanted) {
    return wanted == kBool ? "; compare it, as in 'x != 0'" : format("; convert it with '{}(...)'", describe(wanted));
  }
  if (is_vector(wanted) && is_scalar(operand.type) && converts(have.scalar, want.scalar)) {
    return format("; repeat it in a vector with '{}(...)'", describe(wanted));
  }
  if (wanted == kBool && have.kind == TypeKind::vector && have.scalar == Scalar::boolean) {
    return "; reduce it with 'all(...)' or 'any(...)'";
  }
  if (want.kind == TypeKind::pointer && want.element == operand.type) return for_address(operand, want);
  return have.kind == TypeKind::pointer && have.element == wanted ? "; dereference it with '*'" : "";
}

// `&` serves only for memory of the pointer's own kind, and not for a vector's component.
std::string Adviser::for_address(const Operand& operand, const Type& pointer) const {
  const ExprId base = base_of(operand.source);
  const Origin origin = origin_of(base);
  const bool is_variable = origin.declarator != nullptr && origin.declarator->is_variable;
  const inst::Load* load = nullptr;
  if (operand.value.is_instruction()) load = program_.code[operand.value.instruction()].if_is<inst::Load>();
  // A `let` stands for the load that gave it its value.
  const bool is_let = base == operand.source && origin.declarator != nullptr && !is_variable;
  if (load != nullptr && !is_let) {
    const Region region = region_of(program_, load->pointer);
    TypeId container = TypeId::none;
    if (load->pointer.is_instruction()) {
      const Inst& step = program_.code[load->pointer.instruction()];
      if (const auto* member = step.if_is<inst::Member>()) container = program_.type_of(member->base);
      if (const auto* element = step.if_is<inst::Element>()) container = program_.type_of(element->base);
    }
    const bool fits = region.space() == pointer.space && region.access() == pointer.access;
    if (fits && !is_vector(container)) return "; take its address with '&'";
  }
  if (pointer.space != AddressSpace::function) return "";
  return "; copy it to a 'var' in this function, and take the address of that with '&'";
}

std::string Adviser::for_location(TypeId type) const {
  if (is_matrix(type)) {
    return format("; give each of its {} columns, a '{}', a location of its own, and join them with '{}(...)'",
                  columns_of(type), describe(types_[type].element), describe(type));
  }
  return is_numeric(type) ? format("; use '{}'", describe(with_scalar(type, Scalar::u32))) : "";
}

std::string Adviser::for_variable_outside_function(TokenId use) const {
  const DeclarationNode& node = module_.resolution.node(declaration_);
  const Declarator& declared = ast_[node.declarator];
  bool takes_override = node.kind == DeclarationKind::override_;
  if (node.kind == DeclarationKind::function) takes_override = use < node.keyword;  // In `@workgroup_size`.
  if (node.kind == DeclarationKind::variable && declared.template_arguments != ExprId::none && use > declared.name) {
    const std::string_view space = text(ast_[declared.template_arguments].token);
    const bool initializes =
        declared.initializer != ExprId::none && span(use).offset >= span(declared.initializer).offset;
    takes_override = space == name_of(AddressSpace::workgroup) || initializes;
  }
  return format("; this is needed before the shader runs, so use a 'const'{}",
                takes_override ? ", or an 'override' that the host sets" : "");
}

std::string_view Adviser::space_for(TypeId type, const Declarator& variable) const {
  const bool is_resource = variable.attributes != AttributeId::none;
  const Type& held = types_[type];
  if (is_resource && held.has(kHasAtomic)) return "storage, read_write";
  if (is_resource) return held.has(kRuntimeSized) ? "storage" : "uniform";
  return held.has(kHasAtomic | kOverrideSized) ? "workgroup" : "private";
}

std::optional<Adviser::Retyping> Adviser::retyping(ExprId variable, TypeId wanted) const {
  const auto [file, declarator] = origin_of(variable);
  if (declarator == nullptr || !declarator->is_variable || !is_scalar(wanted)) return std::nullopt;
  if (declarator->type != ExprId::none || declarator->initializer == ExprId::none) return std::nullopt;
  const Ast& ast = file->ast();
  const Expr& initializer = ast[declarator->initializer];
  const Expr& literal = initializer.kind == ExprKind::unary ? ast[initializer.left] : initializer;
  const std::string_view digits = ast.tokens.text(literal.token);
  if (literal.kind != ExprKind::literal || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  const bool is_negated = initializer.kind == ExprKind::unary && initializer.op == Builtin::negate;
  if (&literal != &initializer && !is_negated) return std::nullopt;

  const Scalar scalar = concretize(scalar_of(wanted));
  std::string_view ending;
  if (scalar == Scalar::f32) ending = ".0";
  if (scalar == Scalar::f16) ending = ".0h";
  if (scalar == Scalar::u32 && !is_negated) ending = "u";
  if (ending.empty()) return std::nullopt;
  return Retyping{file->place(ast.span(declarator->initializer)),
                  format("this makes '{}' an 'i32'; to make it '{}', write '{}{}{}'", text(ast_[variable].token),
                         describe(numeric_type(scalar)), is_negated ? "-" : "", digits, ending)};
}

void Adviser::reject_named_value(Problem problem, ExprId place, TypeId type, std::string_view fault) {
  const ExprId base = base_of(place);
  const auto [file, declarator] = origin_of(base);
  if (declarator == nullptr || declarator->is_variable) return;

  const TokenKind keyword = file->tokens()[TokenId{index_of(declarator->name) - 1}].kind();
  std::string_view what = "a parameter";
  std::string_view advice = "; copy it to a 'var', and use that";
  if (keyword == TokenKind::kw_override) what = "an 'override'";
  if (keyword == TokenKind::kw_let || keyword == TokenKind::kw_const) {
    what = keyword == TokenKind::kw_let ? "a 'let'" : "a 'const'";
    if (ast_[base].kind == ExprKind::local) advice = "; declare it with 'var'";
  }
  if (!types_[type].is_constructible()) advice = "";
  error(problem, place, "'{}' is {}, which {}{}", base, what, fault, advice);
  diagnostics_.note(file->span(declarator->name), format("'{}' is declared here", describe(base)));
  throw Abandon{};
}

Adviser::Culprit Adviser::member_with(TypeId type, TypeFlags flag) {
  Culprit culprit;
  std::string indices;
  while (true) {
    if (types_[type].kind == TypeKind::array && flag != kHasArray && types_[types_[type].element].has(flag)) {
      if (culprit.member != nullptr) indices += "[i]";
      type = types_[type].element;
    } else if (types_[type].kind == TypeKind::structure) {
      const std::span<const Member> members = types_.members(type);
      if (!module_.affords_advice(members.size())) return {};
      const auto member = std::ranges::find_if(members, [&](const Member& m) { return types_[m.type].has(flag); });
      if (member == members.end()) return {};
      culprit.path += format("{}{}{}", std::exchange(indices, {}), culprit.member != nullptr ? "." : "", member->name);
      culprit.member = &*member;
      type = member->type;
    } else {
      return culprit;
    }
  }
}

}  // namespace wgslc
