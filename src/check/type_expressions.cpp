#include "base/limits.hpp"
#include "check/advice.hpp"
#include "check/expression_checker.hpp"
#include "check/native_checker.hpp"
#include "lang/habits.hpp"

namespace wgslc {

TypeId TypeChecker::type(ExprId id) {
  // Most are such as `f32` or `vec3f`, and need no frame.
  const Predeclared predeclared = find_predeclared(ast_[id]);
  const bool is_plain = predeclared.meaning == Meaning::numeric_type && predeclared.extension == Extension::none;
  return is_plain && ast_[id].left == ExprId::none ? TypeId{predeclared.index} : other_type(id);
}

[[gnu::noinline]] TypeId TypeChecker::other_type(ExprId id) {
  const Constructor found = type_or_generator(id);
  return found.type != TypeId::none ? found.type : generated_type(id, found.generator);
}

// A vector, matrix or array with no template list is left as a generator.
Constructor TypeChecker::type_or_generator(ExprId id) {
  const Expr& e = ast_[id];
  const Predeclared predeclared = find_predeclared(e);
  TypeId result{};
  if (predeclared.meaning == Meaning::numeric_type) {
    result = TypeId{predeclared.index};
    require(predeclared.extension, e.token);
  } else if (is_type(predeclared.meaning)) {
    require(predeclared.extension, e.token);
    const bool infers = predeclared.meaning == Meaning::numeric_generator || predeclared.meaning == Meaning::array;
    if (infers && e.left == ExprId::none) return {.generator = predeclared};
    return {generated_type(id, predeclared)};
  } else if (const Symbol* symbol = find_symbol(e); symbol != nullptr && symbol->kind == Symbol::Kind::type) {
    result = symbol->operand.type;
  } else {
    misused_name(id, Wanted::type);
  }
  if (e.left != ExprId::none) count_template_arguments(id, 0, 0, "");
  return {result};
}

void TypeChecker::count_template_arguments(ExprId id, uint32_t least, uint32_t most, std::string_view form) {
  const uint32_t count = ast_.count(ast_[id].left);
  if (count >= least && count <= most) return;
  if (most == 0) fail(Problem::invalid_type, id, "'{}' takes no template arguments", ast_[id].token);
  fail(Problem::invalid_type, id, "'{}' is written as in '{}{}'", ast_[id].token, ast_[id].token, form);
}

TypeId TypeChecker::generated_type(ExprId id, Predeclared generator) {
  const ExprId first = ast_[id].left;
  const ExprId second = ast_[first].next;
  switch (generator.meaning) {
    case Meaning::numeric_generator: {
      if (first == ExprId::none || second != ExprId::none) count_template_arguments(id, 1, 1, "<f32>");
      const TypeId element = type(first);
      const TypeId shape{generator.index};
      if (!is_scalar(element)) {
        fail(Problem::invalid_type, first, "the components of '{}' must be scalars, not '{}'", ast_[id].token, element);
      }
      if (is_matrix(shape) && !is_float(scalar_of(element))) {
        fail(Problem::invalid_type, first, "a matrix must be of 'f32' or 'f16', not '{}'", element);
      }
      return with_scalar(shape, scalar_of(element));
    }
    case Meaning::array: {
      count_template_arguments(id, 1, 2, "<f32, 4>' or 'array<f32>");
      const TypeId element = type(first);
      return array_type(id, element, second == ExprId::none ? Count{} : element_count(second, SizeRule::array_count));
    }
    case Meaning::atomic: return atomic_type(id);
    case Meaning::buffer: {
      count_template_arguments(id, 0, 1, "<64>' or 'buffer");
      const SizeRule rule =
          program_.extensions.has(Extension::f16) ? SizeRule::buffer_of_halves : SizeRule::buffer_of_words;
      return types_.buffer(first == ExprId::none ? Count{} : element_count(first, rule));
    }
    case Meaning::opaque: count_template_arguments(id, 0, 0, ""); return types_.opaque(OpaqueType{generator.index});
    case Meaning::builtin_struct:
      count_template_arguments(id, 0, 0, "");
      return types_.ray_struct(BuiltinStruct{generator.index});
    case Meaning::binding_array: return binding_array_type(id);
    case Meaning::subgroup_matrix: return SubgroupMatrixChecker(expressions_).type(id, MatrixUse{generator.index});
    case Meaning::texture: return texture_type(id, TextureType{generator.index});
    case Meaning::pointer: return pointer_type(id);
    default: unreachable();  // It is no generator.
  }
}

TypeId TypeChecker::texture_type(ExprId id, TextureType texture) {
  const ExprId first = ast_[id].left;
  switch (row_of(texture).kind) {
    case TextureClass::sampled: {
      count_template_arguments(id, 1, 1, "<f32>");
      const TypeId texel = type(first);
      if (texel != kF32 && texel != kI32 && texel != kU32) {
        fail(Problem::invalid_type, first, "a texture must be of 'f32', 'i32' or 'u32', not '{}'", texel);
      }
      return types_.texture(texture, scalar_of(texel));
    }
    case TextureClass::storage: return storage_texture_type(id, texture);
    case TextureClass::depth:
    case TextureClass::external: count_template_arguments(id, 0, 0, ""); return types_.texture(texture, Scalar::f32);
  }
  unreachable();
}

TypeId TypeChecker::storage_texture_type(ExprId id, TextureType texture) {
  count_template_arguments(id, 2, 2, "<rgba8unorm, write>");
  const ExprId first = ast_[id].left;
  const ExprId second = ast_[first].next;
  const TexelFormat texel{enumerant(first, Meaning::texel_format, Wanted::texel_format)};
  require(extension_of(texel), first);
  // As an access mode, `atomic` shares its name with the type.
  if (find_predeclared(ast_[second]).meaning == Meaning::atomic && ast_[second].left == ExprId::none) {
    require(Extension::native, second);
    if (!has_atomics(texel)) {
      fail(Problem::invalid_type, first, "an atomic texture must be of 'r32uint', 'r32sint' or 'r64uint', not '{}'",
           first);
    }
    return types_.atomic_texture(texture, texel);
  }
  const Access access{enumerant(second, Meaning::access, Wanted::access)};
  if (access != Access::write) require(Extension::readonly_and_readwrite_storage_textures, second);
  return types_.texture(texture, row_of(texel).channel, texel, access);
}

TypeId TypeChecker::atomic_type(ExprId id) {
  count_template_arguments(id, 1, 1, "<u32>");
  const TypeId element = type(ast_[id].left);
  if (element == kF32) {
    require(Extension::native, id);
  } else if (!is_scalar(element) || !is_integer(scalar_of(element))) {
    fail(Problem::invalid_type, ast_[id].left, "an atomic must be of {}, not '{}'",
         is_native() ? "an integer type or 'f32'" : "'i32' or 'u32'", element);
  }
  return types_.atomic(scalar_of(element));
}

TypeId TypeChecker::binding_array_type(ExprId id) {
  count_template_arguments(id, 1, 2, "<texture_2d<f32>, 4>' or 'binding_array<sampler>");
  const ExprId first = ast_[id].left;
  const TypeId element = type(first);
  const Type& part = types_[element];
  const bool is_external = part.kind == TypeKind::texture && row_of(part.texture).kind == TextureClass::external;
  if (is_external || (!part.is_handle() && part.kind != TypeKind::structure)) {
    fail(Problem::invalid_type, first, "an array of bindings cannot hold '{}'{}", element,
         part.has(kOpaque) ? "" : "; put it in a structure");
  }
  const ExprId second = ast_[first].next;
  const Count count = second == ExprId::none ? Count{} : element_count(second, SizeRule::array_count);
  if (count.open) {
    fail(Problem::not_constant, second, "the count of an array of bindings must be a const-expression, or be left out");
  }
  return types_.binding_array(element, count.known);
}

TypeId TypeChecker::array_type(ExprId place, TypeId element, Count count) {
  const Type& part = types_[element];
  if (part.has(kOpaque | kRuntimeSized)) fail(Problem::invalid_type, place, "an array cannot hold '{}'", element);
  if (part.has(kOverrideSized)) {
    fail(Problem::invalid_type, place,
         "only the outermost array can be sized by an override; use one flat array and compute the index");
  }
  if (part.depth >= limits::kTypeDepth) {
    fail(Problem::limit, place, "this array is nested deeper than the limit of {}", limits::kTypeDepth);
  }
  if (uint64_t{count.known} * types_.stride(element) > limits::kTypeBytes) {
    fail(Problem::limit, place, "this array is larger than the limit of {} bytes", limits::kTypeBytes);
  }
  return types_.array(element, count);
}

// It decides a type, so it is evaluated even where `&&` or `||` skips it.
Count TypeChecker::element_count(ExprId id, SizeRule rule) {
  const Operand count = expressions_.even_if_skipped([&] {
    const Operand given = expressions_.integer(id, Phase::override_, subject_of(rule));
    expressions_.apply_rule(inst::CheckSize{given.value, rule}, TypeId::none, id);
    return given;
  });
  if (count.is_constant()) return {static_cast<uint32_t>(expressions_.integer_of(count))};
  // Only a plain name makes two such types the same (§6.2.9), so `i32(n)` needs a value of its own.
  const bool named = ast_[id].kind == ExprKind::name;
  return {0, named ? count.value : expressions_.apply(inst::Convert{count.value}, count.type, count.phase, id).value,
          describe(id)};
}

TypeId TypeChecker::pointer_type(ExprId id) {
  count_template_arguments(id, 2, 3, "<function, f32>");
  const ExprId second = ast_[ast_[id].left].next;
  const AddressSpace space = address_space(ast_[id].left);
  const TypeId pointee = type(second);
  const Access access = access_mode(ast_[second].next, space);
  check_store_type(pointee, space, access, program_.extensions.has(Extension::buffer_view), second);
  return types_.pointer(space, pointee, access);
}

uint8_t TypeChecker::enumerant(ExprId id, Meaning meaning, Wanted wanted) {
  const Expr& e = ast_[id];
  const Predeclared found = find_predeclared(e);
  if (found.meaning == meaning) {
    count_template_arguments(id, 0, 0, "");
    return found.index;
  }
  const bool unknown = e.kind == ExprKind::name && found.meaning == Meaning::none && find_symbol(e) == nullptr;
  const bool is_habit = !todays_form(Habit::value, text(e.token)).empty();
  if (unknown && meaning == Meaning::address_space && !is_habit) {
    context_name<uint8_t>(id, kAddressSpaceNames, Problem::address_space, "address space");
  }
  if (unknown && meaning == Meaning::access)
    context_name<uint8_t>(id, kAccessNames, Problem::address_space, "access mode");
  misused_name(id, wanted);
}

AddressSpace TypeChecker::address_space(ExprId id) {
  const AddressSpace space{enumerant(id, Meaning::address_space, Wanted::address_space)};
  if (space == AddressSpace::immediate) require(Extension::immediate_address_space, id);
  return space;
}

// `id` is the optional last template argument.
Access TypeChecker::access_mode(ExprId id, AddressSpace space) {
  if (id == ExprId::none) return default_access(space);
  const Access access{enumerant(id, Meaning::access, Wanted::access)};
  if (space != AddressSpace::storage) {
    fail(Problem::address_space, id, "only 'storage' takes an access mode; '{}' is always '{}', so remove it",
         name_of(space), name_of(default_access(space)));
  }
  if (access == Access::write) fail(Problem::address_space, id, "'storage' must be 'read' or 'read_write'");
  if (ast_[id].next != ExprId::none) fail(Problem::address_space, ast_[id].next, "nothing may follow the access mode");
  return access;
}

// The table in §7. A pointer may also point to what a buffer view gives.
void TypeChecker::check_store_type(TypeId id, AddressSpace space, Access access, bool may_be_view, ExprId place) {
  using enum AddressSpace;
  const Type& type = types_[id];
  const bool is_plain = type.is_constructible() && !type.has(kHasSubgroupMatrix);
  if (space == handle || (!is_host_shared(space) && is_plain)) return;
  const auto reject = [&](std::string_view reason, TypeFlags cause = 0) {
    const Adviser::Culprit culprit = cause != 0 ? Adviser(*this).member_with(id, cause) : Adviser::Culprit{};
    const std::string because = culprit.member != nullptr ? format(" with its member '{}'", culprit.path) : "";
    error(Problem::address_space, place, "'{}' space cannot hold '{}'{}: {}", name_of(space), id, because, reason);
    if (culprit.member != nullptr) {
      diagnostics_.note(culprit.member->span,
                        format("'{}' is declared here, as '{}'", culprit.member->name, describe(culprit.member->type)));
    }
    throw Abandon{};
  };
  const bool in_buffer = space == storage || space == uniform || space == workgroup;
  if (type.is_handle()) reject("declare textures and samplers at module scope, with no address space");
  if (type.kind == TypeKind::binding_array) {
    reject("an array of bindings can only be declared at module scope, and indexed");
  }
  if (type.is(OpaqueType::ray_query)) reject("a ray query is a variable of the one function that uses it");
  if (type.has(kHasSubgroupMatrix) && space != function) reject("subgroup matrices belong in a function's variables");
  if (type.has(kHasFloatAtomic) && space != storage) reject("an 'atomic<f32>' belongs in 'var<storage, read_write>'");
  if (type.kind == TypeKind::pointer) reject("name a pointer with 'let'");
  if (type.kind == TypeKind::buffer && !in_buffer) reject("buffers belong in 'storage', 'uniform' or 'workgroup'");
  if (type.has(kOverrideSized) && space != workgroup) reject("only workgroup memory can be sized by an override");
  if (type.has(kHasAtomic) && space != workgroup && !(space == storage && access == Access::read_write)) {
    reject("atomics belong in 'var<workgroup>' or 'var<storage, read_write>'", kHasAtomic);
  }
  const bool is_view = may_be_view && in_buffer && !type.has(kHasAtomic | kHasBool);
  if (type.has(kRuntimeSized) && space != storage && !is_view) {
    reject(space == workgroup ? "give it a size, which may be an override"
                              : "only 'storage' can hold a runtime-sized type",
           kRuntimeSized);
  }
  if (is_host_shared(space) && type.has(kHasBool)) {
    reject("'bool' has no layout that the host can share; use 'u32'", kHasBool);
  }
  if (space == immediate && type.has(kHasArray)) reject("immediate data cannot contain arrays", kHasArray);
  if (space == uniform && type.has(kTightAggregate) &&
      !program_.extensions.has(Extension::uniform_buffer_standard_layout)) {
    reject(
        "with 'uniform_buffer_standard_layout' disabled, array elements and nested structures must be 16 bytes apart");
  }
}

}  // namespace wgslc
