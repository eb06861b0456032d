#include "spirv/debug_scopes.hpp"

#include <algorithm>

namespace wgslc {

DebugScopes::DebugScopes(const EmitContext& context, DebugTypes& types, const LiveCode& live, const Function& function,
                         Id id)
    : context_(context), types_(types), live_(live), function_(function) {
  const Id flags = module_.u32(NonSemanticShaderDebugInfo100FlagIsPublic);
  Ids parameters;
  for (const Parameter& parameter : program_.parameters_of(function)) parameters.add(types.type(parameter.type));
  const Id signature =
      types.declare(NonSemanticShaderDebugInfo100DebugTypeFunction, {flags, types.type(function.result)}, parameters);
  const Id name = types.string(function.name);
  const DebugTypes::Location at = types.locate(function.span.offset);
  function_scope_ = types.declare(NonSemanticShaderDebugInfo100DebugFunction,
                                  {name, signature, at.source, at.line, at.column, types.unit(), name, flags, at.line});
  if (function.is_entry_point()) {
    types.declare(NonSemanticShaderDebugInfo100DebugEntryPoint,
                  {function_scope_, types.unit(), types.string("wgslc " WGSLC_VERSION), types.string("")});
  }
  empty_expression_ = types.declare(NonSemanticShaderDebugInfo100DebugExpression, {});
  declare_scopes();
  enter(function_scope_);
  write(NonSemanticShaderDebugInfo100DebugFunctionDefinition, {function_scope_, id});
}

// From the last to the first, each comes before those inside it. One sweep back over the code and the locals gives
// each of them the scope that is open there.
void DebugScopes::declare_scopes() {
  struct Open {
    Scope scope;
    Id id{};
  };
  std::vector<Open> open{{{function_.code, function_.local_names}, function_scope_}};
  scopes_of_code_.resize(function_.code.size());
  scopes_of_locals_.resize(function_.local_names.size());
  uint32_t code = function_.code.end;
  uint32_t local = function_.local_names.end;
  const auto sweep_to = [&](uint32_t code_end, uint32_t local_end) {
    for (; code > code_end; --code) scopes_of_code_[code - 1 - function_.code.begin] = open.back().id;
    for (; local > local_end; --local) scopes_of_locals_[local - 1 - function_.local_names.begin] = open.back().id;
  };
  const auto close = [&] {
    sweep_to(open.back().scope.code.begin, open.back().scope.local_names.begin);
    open.pop_back();
  };

  for (uint32_t index = function_.scopes.end; index-- > function_.scopes.begin;) {
    const Scope& scope = program_.scopes[index];
    while (!open.back().scope.local_names.contains(scope.local_names.begin)) close();
    sweep_to(scope.code.end, scope.local_names.end);
    const DebugTypes::Location at = types_.locate(scope.offset);
    open.push_back({scope, types_.declare(NonSemanticShaderDebugInfo100DebugLexicalBlock,
                                          {at.source, at.line, at.column, open.back().id})});
  }
  while (!open.empty()) close();
}

void DebugScopes::declare_parameters() {
  const std::span<const Parameter> parameters = program_.parameters_of(function_);
  for (uint32_t i = 0; i < parameters.size(); ++i) {
    const LocalName local{
        .value = InstId{function_.code.begin + i}, .offset = parameters[i].span.offset, .name = parameters[i].name};
    declare_local(local, function_scope_, i + 1);
  }
}

// A pointer or a texture is no value in the SPIR-V, so it has nothing to show.
void DebugScopes::declare_local(const LocalName& local, Id scope, uint32_t parameter_number) {
  const Value value = local.value;
  const TypeId type = program_.type_of(value);
  const Inst* const inst = value.is_instruction() ? &program_.code[value.instruction()] : nullptr;
  const bool is_variable = local.is_own && inst->is<inst::Variable>();
  const bool is_value =
      inst != nullptr ? role_of(inst->opcode()) != Role::pointer : context_.operands.known(value) != ConstantId::none;
  if (program_.types[type].has(kOpaque) || !(is_variable || is_value)) return;

  const DebugTypes::Location at = types_.locate(local.offset);
  Ids number;
  if (parameter_number != 0) number.add(module_.u32(parameter_number));
  const Id declared = types_.declare(NonSemanticShaderDebugInfo100DebugLocalVariable,
                                     {types_.string(local.name), types_.type(type), at.source, at.line, at.column,
                                      scope, module_.u32(NonSemanticShaderDebugInfo100FlagIsLocal)},
                                     number);
  enter(scope);
  if (is_variable) {
    const Id variable = context_.memory.root(context_.operands.pointer(value)).variable;
    write(NonSemanticShaderDebugInfo100DebugDeclare, {declared, variable, empty_expression_});
  } else {
    write(NonSemanticShaderDebugInfo100DebugValue, {declared, context_.operands.value(value), empty_expression_});
  }
}

void DebugScopes::mark(InstId id) {
  const bool in_block = context_.body.in_block();
  for (; next_local_ < function_.local_names.end && program_.local_names[next_local_].ready <= id; ++next_local_) {
    const LocalName& local = program_.local_names[next_local_];
    // The instruction that was to follow may be left out, with the rest of an `if` that is decided.
    const bool has_run = local.is_own ? live_.contains(local.value) : local.ready == id && live_.contains(local.value);
    if (in_block && has_run) declare_local(local, scopes_of_locals_[next_local_ - function_.local_names.begin], 0);
  }

  const uint32_t offset = program_.code[id].offset;
  if (!in_block || offset == 0) return;
  enter(scopes_of_code_[index_of(id) - function_.code.begin]);
  const DebugTypes::Location at = types_.locate(offset);
  if (at.source == location_.source && at.line == location_.line) return;
  write(NonSemanticShaderDebugInfo100DebugLine, {at.source, at.line, at.line, at.column, at.column});
  location_ = at;
}

void DebugScopes::enter(Id scope) {
  if (std::exchange(block_, context_.body.block()) != context_.body.block()) {
    scope_ = Id::none;
    location_ = {};
  }
  if (std::exchange(scope_, scope) != scope) write(NonSemanticShaderDebugInfo100DebugScope, {scope});
}

void DebugScopes::write(DebugOp op, std::initializer_list<Id> operands) {
  const Id nothing = module_.type(TypeId::none);
  context_.body.op_with_list(Op::OpExtInst, nothing, std::span(operands.begin(), operands.size()),
                             module_.debug_source(), op);
}

}  // namespace wgslc
