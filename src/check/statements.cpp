// Blocks and the statements that contain no others (§9).
#include <bit>

#include "check/advice.hpp"
#include "check/body_checker.hpp"

namespace wgslc {

void BodyChecker::run(StmtId body) {
  function_.calls.begin = program_.calls.size();
  function_.effects.begin = program_.effects.size();
  function_.scopes.begin = program_.scopes.size();
  function_.local_names.begin = program_.local_names.size();
  expressions_.enter_body(state_);
  const Behavior behavior = block(body);
  if ((behavior & kNext) != 0) {
    if (function_.result != TypeId::none) {
      error(Problem::control_flow, function_.span, "'{}' can reach its end without returning a value", function_.name);
    }
    emit(inst::Return{});
  }
  function_.code.end = program_.code.size();
  function_.calls.end = program_.calls.size();
  function_.effects.end = program_.effects.size();
  function_.scopes.end = program_.scopes.size();
  function_.local_names.end = program_.local_names.size();
}

void BodyChecker::statement_attributes(AttributeId first) {
  AttributeChecker checker(expressions_);
  expressions_.attempt([&] { checker.find(first, {Attribute::diagnostic}); });
  checker.apply_filters(first, state_.filters);
}

Behavior BodyChecker::block(StmtId id) {
  const FilterScope filters(*this, ast_[id].attributes);
  const ScopeStart start = scope_start();
  const Sequence sequence = statements(ast_[id].body);
  cut(sequence.unreachable);
  record_scope(start, program_.code.next_id(), ast_[id].token);
  return sequence.behavior;
}

BodyChecker::Sequence BodyChecker::statements(StmtId first) {
  Sequence sequence;
  for (const StmtId id : ast_.list(first)) {
    if (ast_[id].kind == StmtKind::continuing || ast_[id].kind == StmtKind::break_if) {
      // The parser cannot tell, since WESL's conditions may hide what follows.
      if (ast_[id].next != StmtId::none) {
        error(Problem::syntax, ast_[id].token,
              ast_[id].kind == StmtKind::continuing
                  ? "'continuing' must be the last statement in the loop"
                  : "'break if' must be the last statement in the 'continuing' block");
      }
      sequence.tail = id;
      break;
    }
    const uint32_t start = program_.code.size();
    const Behavior behavior = statement(id);
    if (!program_.workgroup_accesses.empty()) record_statement(ast_[id].token, start);
    if ((sequence.behavior & kNext) == 0) continue;
    sequence.behavior = (sequence.behavior & ~kNext) | behavior;
    if ((behavior & kNext) == 0) sequence.unreachable = mark();
  }
  return sequence;
}

void BodyChecker::cut(const CodeMark& mark) {
  if (mark.code > program_.code.size()) return;
  program_.code.truncate(mark.code);
  program_.calls.truncate(mark.calls);
  program_.scopes.truncate(mark.scopes);
  program_.effects.truncate(mark.effects);
  program_.local_names.truncate(mark.local_names);
  program_.workgroup_accesses.truncate(mark.workgroup_accesses);
  program_.statements.truncate(mark.statements);
}

// `token` is any of the statement's that comes before its blocks.
void BodyChecker::record_statement(TokenId token, uint32_t start) {
  if (program_.code.size() == start) return;
  const auto separates = [](TokenKind before) {
    return before == TokenKind::semicolon || before == TokenKind::left_brace || before == TokenKind::right_brace;
  };
  uint32_t first = index_of(token);
  while (!separates(kind(TokenId{first - 1}))) --first;
  program_.statements.add({{start, program_.code.size()}, offset(TokenId{first})});
}

template <void (BodyChecker::*kCheck)(const Stmt&)>
void BodyChecker::simple_statement(const Stmt& statement) {
  expressions_.attempt([this, &statement] { (this->*kCheck)(statement); });
  state_.assigned = ExprId::none;
}

Behavior BodyChecker::statement(StmtId id) {
  const Stmt& statement = ast_[id];
  switch (statement.kind) {
    case StmtKind::block: return block(id);
    case StmtKind::if_: return if_statement(statement);
    case StmtKind::switch_: return switch_statement(statement);
    case StmtKind::loop:
    case StmtKind::for_: return loop_statement(statement);
    case StmtKind::break_:
    case StmtKind::continue_: return jump_statement(statement);
    case StmtKind::return_: simple_statement<&BodyChecker::return_statement>(statement); return kReturn;
    case StmtKind::declaration: simple_statement<&BodyChecker::local_declaration>(statement); return kNext;
    case StmtKind::assignment: simple_statement<&BodyChecker::assignment>(statement); return kNext;
    case StmtKind::compound: simple_statement<&BodyChecker::compound_assignment>(statement); return kNext;
    case StmtKind::call: simple_statement<&BodyChecker::call_statement>(statement); return kNext;
    case StmtKind::const_assert: simple_statement<&BodyChecker::const_assertion>(statement); return kNext;
    case StmtKind::discard: discard_statement(statement); return kNext;
    case StmtKind::group:
    case StmtKind::arm:
    case StmtKind::case_:
    case StmtKind::continuing:
    case StmtKind::break_if: break;  // These are only parts of others.
  }
  unreachable();
}

void BodyChecker::discard_statement(const Stmt& statement) {
  module_.stage_limits.use(StageLimits::Kind::operation, kFragment, span(statement.token));
  function_.discards = true;
  program_.effects.add(emit_at(statement.token, inst::Discard{}));
}

void BodyChecker::local_declaration(const Stmt& statement) {
  const Declarator& declarator = ast_[statement.declarator];
  if (declarator.redeclares()) redeclared(declarator.name, ast_[declarator.hides].name);
  Operand& local = state_.local(statement.declarator);
  const uint32_t start = program_.code.size();
  if (declarator.is_variable) {
    local = declarations_.local_variable(declarator);
  } else if (kind(statement.token) == TokenKind::kw_let) {
    local = declarations_.let_declaration(declarator, statement.token);
  } else {
    local = declarations_.initializer(declarator, true);
  }
  if (local.is_constant()) return;
  const bool is_own = local.value.is_instruction() && index_of(local.value.instruction()) >= start;
  program_.local_names.emplace(local.value, program_.code.next_id(), is_own, offset(declarator.name),
                               text(declarator.name));
}

Operand BodyChecker::assignable(ExprId id) {
  const Operand target = expressions_.expression(id);
  if (!target.is_reference()) {
    if (types_[target.type].kind == TypeKind::pointer) {
      fail(Problem::invalid_assignment, id, "a pointer cannot be assigned; write '*{}' to assign what it points to",
           id);
    }
    Adviser(*this).reject_named_value(Problem::invalid_assignment, id, target.type, "cannot change");
    fail(Problem::invalid_assignment, id, "only a variable, or a part of one, can be assigned");
  }
  if (target.is_swizzled()) require(Extension::swizzle_assignment, id);
  if (target.form == Form::swizzle) {
    uint32_t used = 0;
    for (uint32_t i = 0; i < rows_of(target.type); ++i) used |= 1U << target.letters[i];
    if (static_cast<uint32_t>(std::popcount(used)) != rows_of(target.type)) {
      fail(Problem::invalid_assignment, id, "a swizzle that repeats a component cannot be assigned");
    }
  }
  if (target.region.access() == Access::read) {
    fail(Problem::invalid_assignment, id, "'{}' is in read-only '{}' memory{}", id, name_of(target.region.space()),
         target.region.space() == AddressSpace::storage ? "; declare the buffer as 'var<storage, read_write>'" : "");
  }
  const bool is_atomic = types_[target.type].kind == TypeKind::atomic;
  if (!types_[target.type].is_constructible() && !(is_atomic && is_native())) {
    fail(Problem::invalid_assignment, id, "'{}' cannot be assigned as a whole{}", target.type,
         is_atomic ? "; use 'atomicStore' or another atomic function" : "");
  }
  state_.assigned = id;
  return target;
}

// After `var total = 0;`, it is more likely the declaration that is wrong than `total = 1.5;`.
void BodyChecker::advise_retyping(const Operand& target, const Operand& value) {
  if (types_.converts(value.type, target.type)) return;
  std::optional<Adviser::Retyping> retyping = Adviser(*this).retyping(target.source, value.type);
  if (!retyping) return;
  error(Problem::type_mismatch, value.source, "the assigned value must be '{}', but is '{}'", target.type, value.type);
  diagnostics_.note(retyping->literal, std::move(retyping->message));
  throw Abandon{};
}

void BodyChecker::store(const Operand& target, const Operand& value, TokenId sign) {
  if (value.type != target.type) advise_retyping(target, value);
  const Value stored = expressions_.convert(value, target.type, "the assigned value").value;
  expressions_.record_access(target, kWrites);
  if (target.form == Form::swizzle) {
    emit(inst::StoreSwizzle{target.value, stored, target.letters}, expressions_.pointee_of(target.value), offset(sign));
  } else {
    emit(inst::Store{target.value, stored}, target.type, offset(sign));
  }
}

void BodyChecker::assignment(const Stmt& statement) {
  if (statement.target == ExprId::none) {
    expressions_.value(statement.value);
    return;
  }
  const Operand target = assignable(statement.target);
  if (types_[target.type].kind == TypeKind::atomic) return assign_atomic(statement, target);
  store(target, expressions_.value(statement.value), statement.token);
}

[[gnu::noinline]] void BodyChecker::assign_atomic(const Stmt& statement, const Operand& target) {
  const TypeId pointer = types_.pointer(target.region.space(), target.type, target.region.access());
  const Operand value = expressions_.value(statement.value);
  std::array operands{Operand{pointer, target.value, target.source, Form::value},
                      expressions_.convert(value, types_[target.type].element, "the assigned value")};
  expressions_.builtin_call(Builtin::atomicStore, operands, statement.target, statement.token);
  warn_unportable(statement.target, "in WGSL an atomic cannot be assigned; write 'atomicStore(&..., ...)'");
}

void BodyChecker::compound_assignment(const Stmt& statement) {
  const Operand target = assignable(statement.target);
  const bool steps = statement.value == ExprId::none;
  if (steps && !(is_scalar(target.type) && is_integer(scalar_of(target.type)))) {
    fail(Problem::type_mismatch, statement.target, "'{}' needs an 'i32' or 'u32' variable, not '{}'", statement.token,
         target.type);
  }
  if (steps && target.form == Form::swizzled_component) {
    fail(Problem::invalid_assignment, statement.target,
         "'{}' cannot go through a swizzle; name the vector's own component", statement.token);
  }
  std::array operands{expressions_.load(target), steps ? expressions_.constant(target.type, 1, statement.target)
                                                       : expressions_.value(statement.value)};
  const ExprId source = operands[1].source;
  store(target, expressions_.binary_call(statement.op, operands, source, statement.token), statement.token);
}

void BodyChecker::return_statement(const Stmt& statement) {
  if (jumps_.in_continuing) {
    fail(Problem::control_flow, statement.token, "'return' cannot be inside a 'continuing' block");
  }
  if (statement.value == ExprId::none) {
    if (function_.result != TypeId::none) {
      fail(Problem::type_mismatch, statement.token, "'return' needs a value of type '{}'", function_.result);
    }
    emit_at(statement.token, inst::Return{});
    return;
  }
  const Operand result = expressions_.value(statement.value);
  if (!state_.result_known) return;
  if (function_.result == TypeId::none) {
    fail(Problem::type_mismatch, statement.value, "'{}' has no return type; add '-> {}' to return this", function_.name,
         types_.concretize(result.type));
  }
  emit_at(statement.token, inst::Return{expressions_.convert(result, function_.result, "the returned value").value});
}

Behavior BodyChecker::jump_statement(const Stmt& statement) {
  const bool breaks = statement.kind == StmtKind::break_;
  const bool leaves_switch = breaks && jumps_.in_switch;
  if (!leaves_switch) {
    if (!jumps_.in_loop) {
      error(Problem::control_flow, statement.token,
            breaks ? "'break' must be inside a loop or a switch statement" : "'continue' must be inside a loop");
      return kNext;
    }
    if (jumps_.at_continuing) {
      error(Problem::control_flow, statement.token,
            breaks ? "'break' cannot leave a 'continuing' block; end the block with 'break if'"
                   : "'continue' cannot be inside a 'continuing' block");
      return breaks ? kBreak : kNext;
    }
  }
  if (breaks) {
    emit_at(statement.token, inst::Break{});
    return kBreak;
  }
  if (*jumps_.first_continue == TokenId{}) *jumps_.first_continue = statement.token;
  emit_at(statement.token, inst::Continue{});
  return kContinue;
}

}  // namespace wgslc
