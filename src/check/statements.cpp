// Blocks and the statements that contain no others (§9).
#include <bit>

#include "check/checker.hpp"

namespace wgslc {

Behavior Checker::block(StmtId id) {
  const FilterScope filters(*this, ast_[id].attributes);
  const Sequence sequence = statements(ast_[id].body);
  cut(sequence.unreachable);
  return sequence.behavior;
}

Checker::Sequence Checker::statements(StmtId first) {
  Sequence sequence;
  for (const StmtId id : ast_.list(first)) {
    if (ast_[id].kind == StmtKind::continuing || ast_[id].kind == StmtKind::break_if) {
      sequence.tail = id;
      break;
    }
    const Behavior behavior = statement(id);
    if ((sequence.behavior & kNext) == 0) continue;
    sequence.behavior = (sequence.behavior & ~kNext) | behavior;
    if ((behavior & kNext) == 0) sequence.unreachable = mark();
  }
  return sequence;
}

void Checker::cut(const CodeMark& mark) {
  if (mark.code > program_.code.size()) return;
  program_.code.truncate(mark.code);
  program_.calls.truncate(mark.calls);
  program_.local_names.truncate(mark.local_names);
}

Behavior Checker::statement(StmtId id) {
  const Stmt& statement = ast_[id];
  switch (statement.kind) {
    case StmtKind::block: return block(id);
    case StmtKind::if_: return if_statement(statement);
    case StmtKind::switch_: return switch_statement(statement);
    case StmtKind::loop:
    case StmtKind::for_: return loop_statement(statement);
    case StmtKind::break_:
    case StmtKind::continue_: return jump_statement(statement);
    default:
      attempt([&] { simple_statement(statement); });
      return statement.kind == StmtKind::return_ ? kReturn : kNext;
  }
}

[[gnu::noinline]] void Checker::simple_statement(const Stmt& statement) {
  switch (statement.kind) {
    case StmtKind::declaration: return local_declaration(statement);
    case StmtKind::assignment: return assignment(statement);
    case StmtKind::compound: return compound_assignment(statement);
    case StmtKind::return_: return return_statement(statement);
    case StmtKind::const_assert: return const_assertion(statement.value);
    case StmtKind::call: call(statement.value, true); return;
    default:
      stage_limits_.use(StageLimits::Kind::operation, kFragment, statement.token);
      function_.discards = true;
      emit(inst::Discard{}, TypeId::none, offset(statement.token));
  }
}

void Checker::local_declaration(const Stmt& statement) {
  const Binding& binding = ast_[statement.binding];
  if (binding.redeclares != BindingId::none) redeclared(binding.name, ast_[binding.redeclares].name);
  Operand& local = locals_[statement.binding];
  const uint32_t start = program_.code.size();
  switch (kind(statement.token)) {
    case TokenKind::kw_let: local = let_declaration(binding, statement.token); break;
    case TokenKind::kw_var: local = local_variable(binding); break;
    default: local = initializer(binding, true);
  }
  if (local.value.is_instruction() && index_of(local.value.instruction()) >= start) {
    program_.local_names.add({local.value.instruction(), text(binding.name)});
  }
}

Operand Checker::assignable(ExprId id) {
  const Operand target = expression(id);
  if (target.form < Form::reference) {
    ExprId base = id;
    while (ast_[base].kind == ExprKind::member || ast_[base].kind == ExprKind::index) base = ast_[base].left;
    if (types_[target.type].kind == TypeKind::pointer) {
      fail(Problem::invalid_assignment, id, "a pointer cannot be assigned; write '*{}' to assign what it points to",
           id);
    }
    if (ast_[base].kind != ExprKind::name && ast_[base].kind != ExprKind::local) {
      fail(Problem::invalid_assignment, id, "only a variable, or a part of one, can be assigned");
    }
    fail(Problem::invalid_assignment, id,
         "'{}' is a value, which cannot change; to assign it, declare it or a copy of it with 'var'", base);
  }
  if (target.form >= Form::swizzled_component) require(Extension::swizzle_assignment, id);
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
  if (!types_[target.type].is_constructible()) {
    fail(Problem::invalid_assignment, id, "'{}' cannot be assigned as a whole{}", target.type,
         types_[target.type].kind == TypeKind::atomic ? "; use 'atomicStore' or another atomic function" : "");
  }
  return target;
}

void Checker::store(const Operand& target, const Operand& value, TokenId sign) {
  const Value stored = convert(value, target.type, "the assigned value").value;
  record_use(target.value, kWrites);
  if (target.form == Form::swizzle) {
    emit(inst::StoreSwizzle{target.value, stored, target.letters}, pointee_of(target.value), offset(sign));
  } else {
    emit(inst::Store{target.value, stored}, target.type, offset(sign));
  }
}

void Checker::assignment(const Stmt& statement) {
  if (statement.target == ExprId::none) {
    value(statement.value);
    return;
  }
  const Operand target = assignable(statement.target);
  store(target, value(statement.value), statement.token);
}

void Checker::compound_assignment(const Stmt& statement) {
  const Operand target = assignable(statement.target);
  const bool steps = statement.value == ExprId::none;
  if (steps && target.type != kI32 && target.type != kU32) {
    fail(Problem::type_mismatch, statement.target, "'{}' needs an 'i32' or 'u32' variable, not '{}'", statement.token,
         target.type);
  }
  if (steps && target.form == Form::swizzled_component) {
    fail(Problem::invalid_assignment, statement.target,
         "'{}' cannot go through a swizzle; name the vector's own component", statement.token);
  }
  std::array operands{load(target), steps ? constant(target.type, 1, statement.target) : value(statement.value)};
  const ExprId source = operands[1].source;
  store(target, builtin_call(statement.op, operands, source, statement.token), statement.token);
}

void Checker::return_statement(const Stmt& statement) {
  if (jumps_.in_continuing)
    fail(Problem::control_flow, statement.token, "'return' cannot be inside a 'continuing' block");
  if (statement.value == ExprId::none) {
    if (function_.result != TypeId::none) {
      fail(Problem::type_mismatch, statement.token, "'return' needs a value of type '{}'", function_.result);
    }
    emit(inst::Return{}, TypeId::none, offset(statement.token));
    return;
  }
  const Operand result = value(statement.value);
  if (!result_known_) return;
  if (function_.result == TypeId::none) {
    fail(Problem::type_mismatch, statement.value, "'{}' has no return type; add '-> {}' to return this", function_.name,
         types_.concretize(result.type));
  }
  emit(inst::Return{convert(result, function_.result, "the returned value").value}, TypeId::none,
       offset(statement.token));
}

Behavior Checker::jump_statement(const Stmt& statement) {
  const bool breaks = statement.kind == StmtKind::break_;
  if (!(breaks && jumps_.in_switch)) {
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
    emit(inst::Break{}, TypeId::none, offset(statement.token));
    return kBreak;
  }
  if (*jumps_.first_continue == TokenId{}) *jumps_.first_continue = statement.token;
  emit(inst::Continue{}, TypeId::none, offset(statement.token));
  return kContinue;
}

}  // namespace wgslc
