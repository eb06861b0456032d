// Generates jumps, blocks, `if` and `switch`. Loops are in loops.cpp.
#include "generated/control_flow.hpp"

namespace wgslc::test {
namespace {

Statement keyword(const std::string& text, Flow flow) {
  return {text + ";\n", [flow](Memory&) { return flow; }};
}

bool can_jump(Context context) { return context.can_break || context.can_continue || context.can_return; }

}  // namespace

Statement ControlFlow::statement(Context context) {
  if (context.depth <= 0 || random_.one_in(2)) return statements_.any();
  switch (random_.below(8)) {
    case 0: return block(context, Ending::may_leave);
    case 1:
    case 2: return if_statement(context, Ending::may_leave);
    case 3:
    case 4: {
      context.can_break = true;
      return switch_statement(context, any_ending(context));
    }
    default: return loop_statement(context);
  }
}

Statement ControlFlow::leaving(Context context) {
  if (context.depth <= 0) return jump(context);
  Context unbroken = context;  // A `break` would only end the inner construct.
  unbroken.can_break = false;
  switch (random_.below(8)) {
    case 0: return block(context, Ending::leaves);
    case 1:
    case 2: return if_statement(context, Ending::leaves);
    case 3: return can_jump(unbroken) ? switch_statement(unbroken, Ending::leaves) : jump(context);
    case 4: return context.can_return ? returning_loop(context) : jump(context);
    default: return jump(context);
  }
}

ControlFlow::Ending ControlFlow::any_ending(Context context) {
  return can_jump(context) && random_.one_in(3) ? Ending::leaves : Ending::may_leave;
}

Statement ControlFlow::jump(Context context) {
  std::vector<Flow> flows;
  // A `return` is the rarest, since it leaves the most code unrun.
  if (context.can_break) flows.insert(flows.end(), 3, Flow::break_out);
  if (context.can_continue) flows.insert(flows.end(), 3, Flow::continue_loop);
  if (context.can_return) flows.push_back(Flow::return_value);
  const Flow flow = random_.pick(flows);
  if (flow != Flow::return_value) return keyword(flow == Flow::break_out ? "break" : "continue", flow);
  if (!context.returns_value) return keyword("return", flow);
  const Expression value = make_.expression('u');
  return {"return " + value.text + ";\n", [=](Memory& memory) {
            memory[kResultAddress] = value.evaluate(memory);
            return Flow::return_value;
          }};
}

Statement ControlFlow::sequence(Context context, Ending ending) {
  --context.depth;
  std::vector<Statement> statements;
  for (uint32_t i = random_.below(3); i > 0; --i) statements.push_back(statement(context));
  const bool is_inside_construct = context.can_break || context.can_continue;
  if (ending == Ending::leaves || (can_jump(context) && random_.one_in(is_inside_construct ? 3 : 8))) {
    statements.push_back(leaving(context));
    if (random_.one_in(8)) statements.push_back(statement(context));  // Unreachable.
  }
  return in_order(statements);
}

Statement ControlFlow::block(Context context, Ending ending) {
  const Fragments::Scope scope(make_);
  const Statement all = sequence(context, ending);
  return {"{\n" + all.text + "}\n", all.run};
}

Expression ControlFlow::condition() {
  if (!random_.one_in(6)) return make_.expression('b');
  const uint32_t value = random_.below(2);
  return {value == 0 ? "false" : "true", literal(value).evaluate};
}

Statement ControlFlow::if_statement(Context context, Ending ending) {
  const Expression test = condition();
  const Statement accept = block(context, ending);
  Statement reject = in_order({});
  if (ending == Ending::leaves || random_.one_in(2)) {
    reject = random_.one_in(3) ? if_statement(context, ending) : block(context, ending);
    reject.text = "else " + reject.text;
  }
  return {"if " + test.text + " " + accept.text + reject.text,
          [=](Memory& memory) { return (test.evaluate(memory) != 0 ? accept : reject).run(memory); }};
}

Statement ControlFlow::switch_statement(Context context, Ending ending) {
  const Expression selector = random_.one_in(6) ? literal(random_.word()) : make_.expression('u');
  // The last value has no selector of its own, so its clause is the default one.
  constexpr uint32_t kValues = 5;
  std::vector<std::string> selectors(1 + random_.below(3));
  const bool only_default = selectors.size() == 1 && random_.one_in(2);
  std::vector<uint32_t> clause_of;
  for (uint32_t value = 0; value < kValues; ++value) {
    clause_of.push_back(random_.below(selectors.size()));
    if (only_default && value + 1 < kValues) continue;
    selectors[clause_of.back()] += (value + 1 < kValues ? literal(value).text : "default") + ", ";
  }
  std::string text = "switch " + selector.text + " % " + literal(kValues).text + " {\n";
  std::vector<Statement> clauses(selectors.size());
  for (size_t i = 0; i < clauses.size(); ++i) {
    if (selectors[i].empty()) continue;
    clauses[i] = block(context, ending);
    text += (selectors[i] == "default, " ? "default " : "case " + selectors[i]) + clauses[i].text;
  }
  return {text + "}\n", [=](Memory& memory) {
            const Flow flow = clauses[clause_of[selector.evaluate(memory) % kValues]].run(memory);
            return flow == Flow::break_out ? Flow::next : flow;
          }};
}

}  // namespace wgslc::test
