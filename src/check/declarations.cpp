#include <bit>
#include <utility>

#include "base/limits.hpp"
#include "check/advice.hpp"
#include "check/declaration_checker.hpp"
#include "check/interface_checker.hpp"

namespace wgslc {

// The effective-value-type, and the initializer if there is one. At module scope no expression is a run-time one.
Operand DeclarationChecker::initializer(const Declarator& declarator, bool is_const) {
  const TypeId declared = declarator.type == ExprId::none ? TypeId::none : type_checker_.type(declarator.type);
  if (declarator.initializer == ExprId::none) {
    if (declared == TypeId::none) {
      fail(Problem::invalid_declaration, declarator.name, "'{}' needs a type or an initializer", declarator.name);
    }
    return {.type = declared};
  }
  const Operand operand = expressions_.value(declarator.initializer);
  if (is_const && !operand.is_constant()) {
    expressions_.too_late(operand, Phase::constant, "the initializer of a 'const'");
  }
  if (declared != TypeId::none) return expressions_.convert(operand, declared, "the initializer");
  return is_const ? operand : expressions_.concretize(operand);
}

Operand DeclarationChecker::let_declaration(const Declarator& declarator, TokenId keyword) {
  Operand operand = initializer(declarator, false);
  if (types_[operand.type].is_handle()) require(Extension::texture_and_sampler_let, keyword);
  operand.phase = Phase::runtime;
  return operand;
}

Operand DeclarationChecker::override_initializer(const Declarator& declarator) {
  const Operand initial = initializer(declarator, false);
  if (!is_scalar(initial.type)) {
    fail(Problem::invalid_type, declarator.name, "an override must be a scalar, but '{}' is '{}'", declarator.name,
         initial.type);
  }
  if (is_wide(scalar_of(initial.type))) {
    fail(Problem::invalid_type, declarator.name, "an override cannot be '{}'; make the value from two of 'u32'",
         initial.type);
  }
  return initial;
}

// The host cannot set it, so it is only a name for an override-expression, and no pipeline knows of it.
Operand DeclarationChecker::private_override(const Declarator& declarator) {
  attributes_.find(declarator.attributes, {Attribute::id});
  if (declarator.initializer == ExprId::none) throw Abandon{};  // `check_visibility` has reported it.
  const Operand initial = override_initializer(declarator);
  return expressions_.apply(inst::Convert{initial.value}, initial.type, Phase::override_, {}, offset(declarator.name));
}

Operand DeclarationChecker::override_declaration(const Declarator& declarator, Declaration& declaration) {
  if (module_.resolution.node(declaration_).is_private) return private_override(declarator);
  const OverrideId id = program_.overrides.add({.name = declared_name(), .span = span(declarator.name)});
  Override& item = program_.overrides[id];
  const Attributes found = attributes_.find(declarator.attributes, {Attribute::id});
  if (found.has(Attribute::id)) {
    expressions_.attempt([&] {
      item.id = attributes_.integer_argument(found[Attribute::id], 0);
      if (item.id > UINT16_MAX) {
        fail(Problem::invalid_attribute, ast_[found[Attribute::id]].arguments, "'@id' must be at most 65535, but is {}",
             item.id);
      }
      DeclarationId& owner = module_.override_ids[item.id];
      if (owner != DeclarationId::none) {
        fail(Problem::invalid_attribute, found[Attribute::id], "'@id({})' is already the id of '{}'", item.id,
             module_.resolution.declarations[owner].name);
      }
      owner = declaration_;
      item.has_id = true;
    });
  }
  const Operand initial = override_initializer(declarator);
  item.type = initial.type;
  item.initializer = initial.value;
  item.value = program_.override_code.add(inst::Override{id, item.initializer}, item.type, offset(declarator.name));
  declaration.kind = Declaration::Kind::override_;
  declaration.index = index_of(id);
  return {item.type, item.value, {}, Form::value, Phase::override_};
}

Operand DeclarationChecker::global_variable(const Declarator& declarator, TokenId keyword, Declaration& declaration) {
  Global global{.name = declared_name(), .span = span(declarator.name), .space = AddressSpace::handle};
  if (const ExprId space = declarator.template_arguments; space != ExprId::none) {
    global.space = type_checker_.address_space(space);
    if (global.space == AddressSpace::function) {
      fail(Problem::address_space, space, "a module-scope variable cannot be in 'function' space; use 'private'");
    }
    global.access = type_checker_.access_mode(ast_[space].next, global.space);
    if (declarator.initializer != ExprId::none && global.space == AddressSpace::workgroup) {
      fail(Problem::invalid_declaration, declarator.initializer,
           "a workgroup variable cannot have an initializer; it starts at zero, so give it a type, assign it in the "
           "entry point, and then call 'workgroupBarrier()'");
    }
    if (declarator.initializer != ExprId::none && global.space != AddressSpace::private_) {
      fail(Problem::invalid_declaration, declarator.initializer,
           "a variable in '{}' space cannot have an initializer; its value comes from the host", name_of(global.space));
    }
    if (declarator.type == ExprId::none && global.space != AddressSpace::private_) {
      fail(Problem::invalid_declaration, declarator.name, "'{}' needs a type, as in 'var<{}> {}: u32;'",
           declarator.name, name_of(global.space), declarator.name);
    }
  }
  const Operand initial = initializer(declarator, false);
  global.type = initial.type;
  global.initializer = initial.value;
  if (types_[initial.type].kind == TypeKind::binding_array) {
    if (!global.is_resource()) {
      fail(Problem::address_space, keyword,
           "an array of bindings must be of textures, samplers, or 'storage' or 'uniform' buffers");
    }
    global.binding_array = initial.type;
    global.type = types_[initial.type].element;
  }
  if (global.space == AddressSpace::handle && !types_[global.type].is_handle()) {
    fail(Problem::address_space, keyword,
         "a module-scope variable of type '{}' needs an address space, as in 'var<{}>'", global.type,
         Adviser(*this).space_for(global.type, declarator));
  }
  type_checker_.check_store_type(global.type, global.space, global.access, false,
                                 declarator.type == ExprId::none ? declarator.initializer : declarator.type);

  const GlobalId id = program_.globals.next_id();
  if (expressions_.attempt([&] { bind_resource(global, declarator); })) {
    declaration.kind = Declaration::Kind::global;
    declaration.index = index_of(id);
  }
  program_.globals.add(global);
  return {initial.type, id, {}, Form::reference, Phase::runtime, {global.space, global.access}};
}

void DeclarationChecker::bind_resource(Global& global, const Declarator& declarator) {
  if (!global.is_resource()) {
    attributes_.find(declarator.attributes, {});
    return;
  }
  const Attributes found = attributes_.find(declarator.attributes, {Attribute::group, Attribute::binding});
  global.has_own_group = found.has(Attribute::group);
  global.has_own_binding = found.has(Attribute::binding);
  if (!module_.auto_bind && !(global.has_own_group && global.has_own_binding)) {
    fail(Problem::invalid_attribute, declarator.name, "the resource '{}' needs both '@group' and '@binding'",
         declarator.name);
  }
  if (global.has_own_group) global.group = attributes_.integer_argument(found[Attribute::group], 0);
  if (global.has_own_binding) global.binding = attributes_.integer_argument(found[Attribute::binding], 0);
}

Operand DeclarationChecker::local_variable(const Declarator& declarator) {
  if (const ExprId id = declarator.template_arguments; id != ExprId::none) {
    const AddressSpace space = type_checker_.address_space(id);
    if (space != AddressSpace::function) {
      fail(Problem::address_space, id, "'var<{}>' must be declared at module scope; move it out of the function",
           name_of(space));
    }
    type_checker_.access_mode(ast_[id].next, space);
  }
  const Operand initial = initializer(declarator, false);
  if (!types_[initial.type].is(OpaqueType::ray_query)) {
    type_checker_.check_store_type(initial.type, AddressSpace::function, Access::read_write, false,
                                   declarator.type == ExprId::none ? declarator.initializer : declarator.type);
  }
  const InstId id = program_.code.add(inst::Variable{initial.value}, initial.type, offset(declarator.name));
  return {initial.type, id, {}, Form::reference, Phase::runtime, {AddressSpace::function, Access::read_write}};
}

void DeclarationChecker::const_assertion(ExprId condition) {
  const Operand operand = expressions_.convert(expressions_.value(condition), kBool, "the assertion");
  if (!operand.is_constant()) expressions_.too_late(operand, Phase::constant, "the assertion");
  if (expressions_.integer_of(operand) == 0) {
    fail(Problem::const_assert, condition, "the assertion '{}' is false", condition);
  }
}

TypeId DeclarationChecker::structure(const DeclarationNode& node) {
  const TokenId struct_name = ast_[node.declarator].name;
  if (node.children == DeclaratorId::none) {
    fail(Problem::invalid_type, struct_name, "every member of '{}' is under a condition that is false", struct_name);
  }
  if (ast_.count(node.children) > limits::kStructMembers) {
    fail(Problem::limit, struct_name, "'{}' has more members than the limit of {}", struct_name,
         limits::kStructMembers);
  }
  const uint32_t structure = types_.reserve_structure();
  Vector<Member, 16> members;
  bool whole = true;
  Vector<TokenId, 16> names;
  for (const DeclaratorId id : ast_.list(node.children)) {
    const TokenId token = ast_[id].name;
    names.add(token);
    uint32_t& first = module_.members.at(structure, tokens_.keyed(token));
    if (first == 0) first = names.size();
    if (first != names.size()) redeclared(token, names[first - 1]);
    if (!expressions_.attempt([&] { struct_member(ast_[id], members.emplace()); })) whole = false;
  }
  if (!whole) throw Abandon{};
  InterfaceChecker(expressions_).check_locations(members);
  const TypeId result = types_.structure(structure, declared_name(), members);
  if (result == TypeId::none) {
    fail(Problem::limit, struct_name, "'{}' is larger than the limit of {} bytes", struct_name, limits::kTypeBytes);
  }
  if (types_[result].depth > limits::kTypeDepth) {
    fail(Problem::limit, struct_name, "'{}' is nested deeper than the limit of {}", struct_name, limits::kTypeDepth);
  }
  return result;
}

void DeclarationChecker::struct_member(const Declarator& declarator, Member& member) {
  using A = Attribute;
  const TypeId id = type_checker_.type(declarator.type);
  const Type type = types_[id];
  if (type.has(kOpaque)) fail(Problem::invalid_type, declarator.type, "a structure cannot hold '{}'", id);
  if (type.has(kOverrideSized)) {
    fail(Problem::invalid_type, declarator.type,
         "only the outermost array of a workgroup variable can be sized by an override; use a 'const' here");
  }
  if (type.has(kRuntimeSized) && (declarator.next != DeclaratorId::none || type.kind != TypeKind::array)) {
    fail(Problem::invalid_type, declarator.type,
         "a runtime-sized array must be the last member of the outermost structure");
  }

  member.name = text(declarator.name);
  member.span = span(declarator.name);
  member.type = id;
  member.size = type.size;
  member.align = type.align;
  if (declarator.attributes == AttributeId::none) return;

  const Attributes found = attributes_.find(
      declarator.attributes, {A::align, A::size, A::builtin, A::location, A::blend_src, A::interpolate, A::invariant});
  if (found.has(A::align)) {
    member.align = attributes_.integer_argument(found[A::align], 1);
    if (!std::has_single_bit(member.align)) {
      fail(Problem::invalid_attribute, found[A::align], "'@align' must be a power of two, but is {}", member.align);
    }
    if (member.align < type.align) {
      fail(Problem::invalid_attribute, found[A::align],
           "'@align' must be at least {}, the alignment of '{}', but is {}", type.align, id, member.align);
    }
  }
  if (found.has(A::size)) {
    member.size = attributes_.integer_argument(found[A::size], 1);
    if (type.has(kRuntimeSized)) {
      fail(Problem::invalid_attribute, found[A::size], "a runtime-sized array cannot have '@size'");
    }
    if (member.size < type.size) {
      fail(Problem::invalid_attribute, found[A::size], "'@size' must be at least {}, the size of '{}', but is {}",
           type.size, id, member.size);
    }
  }
  member.io = InterfaceChecker(expressions_).io_attributes(found, id);
}

}  // namespace wgslc
