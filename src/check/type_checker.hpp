// Expressions that name types and enumerants (§6, §8.16, §8.17), and what each address space may hold.
#pragma once

#include "check/context.hpp"

namespace wgslc {

class ExpressionChecker;

// A type, or a generator that is to be completed from a constructor's arguments.
struct Constructor {
  TypeId type{};
  Predeclared generator;
};

class TypeChecker : Context {
 public:
  TypeChecker(ModuleState& module, const ResolvedFile& file, DeclarationId declaration, ExpressionChecker& expressions)
      : Context(module, file, declaration), expressions_(expressions) {}

  TypeId type(ExprId id);
  Constructor type_or_generator(ExprId id);
  void count_template_arguments(ExprId id, uint32_t least, uint32_t most, std::string_view form);
  TypeId array_type(ExprId place, TypeId element, Count count);
  uint8_t enumerant(ExprId id, Meaning meaning, Wanted wanted);
  AddressSpace address_space(ExprId id);
  Access access_mode(ExprId id, AddressSpace space);
  void check_store_type(TypeId id, AddressSpace space, Access access, bool may_be_view, ExprId place);

 private:
  TypeId other_type(ExprId id);
  TypeId generated_type(ExprId id, Predeclared generator);
  TypeId texture_type(ExprId id, TextureType texture);
  TypeId storage_texture_type(ExprId id, TextureType texture);
  TypeId atomic_type(ExprId id);
  TypeId binding_array_type(ExprId id);
  TypeId pointer_type(ExprId id);
  Count element_count(ExprId id, SizeRule rule);

  ExpressionChecker& expressions_;
};

}  // namespace wgslc
