// Generates loops. Each has a counter that nothing else writes, or else runs once, so that it ends.
#include <array>

#include "generated/control_flow.hpp"

namespace wgslc::test {
namespace {

/// How a loop's variable `#` starts, is tested and moves on.
struct Counting {
  uint32_t start;
  const char* test;
  bool (*holds)(uint32_t i, uint32_t bound);
  const char* update;
  uint32_t (*next)(uint32_t i);
  uint32_t limit;
};

/// `bound` is at most 4.
constexpr std::array<Counting, 7> kCountings{{
    {0, "# < $", [](uint32_t i, uint32_t n) { return i < n; }, "#++", [](uint32_t i) { return i + 1; }, 3},
    {0, "$ > #", [](uint32_t i, uint32_t n) { return i < n; }, "# = # + 1u", [](uint32_t i) { return i + 1; }, 3},
    {1, "# <= $", [](uint32_t i, uint32_t n) { return i <= n; }, "# += 2u", [](uint32_t i) { return i + 2; }, 3},
    {0, "# != $", [](uint32_t i, uint32_t n) { return i != n; }, "#++", [](uint32_t i) { return i + 1; }, 3},
    {5, "# > $", [](uint32_t i, uint32_t n) { return i > n; }, "#--", [](uint32_t i) { return i - 1; }, 5},
    {9, "# > 0u", [](uint32_t i, uint32_t) { return i > 0; }, "# >>= 1u", [](uint32_t i) { return i >> 1U; }, 9},
    {1, "# < 9u", [](uint32_t i, uint32_t) { return i < 9; }, "# <<= 1u", [](uint32_t i) { return i << 1U; }, 8},
}};

std::string fill_in(const std::string& pattern, const std::string& counter, const std::string& bound) {
  std::string text;
  for (const char c : pattern) {
    if (c == '#' || c == '$') {
      text += c == '#' ? counter : bound;
    } else {
      text += c;
    }
  }
  return text;
}

/// Runs `body` and then `continuing` until either breaks.
Statement repeat(const std::string& text, const Statement& body, const Statement& continuing) {
  return {text, [=](Memory& memory) {
            for (;; ++memory[kLoopPassesAddress]) {
              const Flow flow = body.run(memory);
              if (flow == Flow::return_value) return flow;
              if (flow == Flow::break_out || continuing.run(memory) == Flow::break_out) return Flow::next;
            }
          }};
}

Statement break_when(const Expression& condition, uint32_t value) {
  return {"", [=](Memory& memory) { return condition.evaluate(memory) == value ? Flow::break_out : Flow::next; }};
}

Statement break_if(const Expression& condition) {
  return {"break if " + condition.text + ";\n", break_when(condition, 1).run};
}

Statement loop(const Statement& body, const Statement& continuing) {
  return repeat("loop {\n" + body.text + "continuing {\n" + continuing.text + "}\n}\n", body, continuing);
}

Context in_loop(Context context) {
  context.can_break = context.can_continue = true;
  return context;
}

/// No jump may leave a `continuing` block.
Context in_continuing(Context context) { return {.depth = context.depth, .can_return = false}; }

Statement unwritten(const Statement& statement) { return {"", statement.run}; }

/// As the head of a `for` has it.
std::string without_semicolon(const Statement& statement) {
  return statement.text.substr(0, statement.text.rfind(';'));
}

}  // namespace

struct ControlFlow::Counter {
  Place place;
  uint32_t limit = 0;  ///< Its greatest value between a test that holds and the next step.
  Statement bound;     ///< Declares what the test may use.
  Statement start;
  Expression test;
  Statement step;
};

ControlFlow::Counter ControlFlow::counter() {
  const Counting counting = random_.pick(kCountings);
  const Place place = statements_.allocate(statements_.fresh_name('k'), PlaceShape::scalar);
  const Place named_bound = statements_.allocate(statements_.fresh_name('n'), PlaceShape::scalar);
  const Expression any = make_.expression('u', 1);
  const Expression small{any.text + " % 5u", [=](Memory& memory) { return any.evaluate(memory) % 5; }};
  const Expression bound = random_.one_in(2) ? load(named_bound) : literal(1 + random_.below(4));
  const auto holds = [=](Memory& memory) {
    return counting.holds(load(place).evaluate(memory), bound.evaluate(memory)) ? 1U : 0U;
  };
  const auto step = [=](Memory& memory) {
    uint32_t& value = memory[place.evaluate(memory)];
    value = counting.next(value);
  };
  return {.place = place,
          .limit = counting.limit,
          .bound = declare("let", named_bound, small),
          .start = declare("var", place, literal(counting.start)),
          .test = {fill_in(counting.test, place.text, bound.text), holds},
          .step = simple(fill_in(counting.update, place.text, ""), step)};
}

Statement ControlFlow::loop_statement(Context context) {
  const Fragments::Scope scope(make_);
  context = in_loop(context);
  switch (random_.below(9)) {
    case 0: return while_loop(context, counter());
    case 1: return single_pass(context);
    case 2:
    case 3: return tested_first(context, counter());
    case 4: return tested_last(context, counter());
    case 5:
    case 6: return calling_for_loop(context, counter());
    default: return for_loop(context, counter());
  }
}

/// Only a `return` ends it.
Statement ControlFlow::returning_loop(Context context) {
  const Fragments::Scope scope(make_);
  context.can_break = false;
  context.can_continue = true;
  return tested_first(context, counter());
}

Statement ControlFlow::for_loop(Context context, Counter counter) {
  counter.place.limit = counter.limit;
  make_.scope.push_back(counter.place);
  const Statement body = block(context, Ending::may_leave);
  const std::string head = "for (" + without_semicolon(counter.start) + "; " + counter.test.text + "; " +
                           without_semicolon(counter.step) + ") ";
  return in_order({counter.bound, unwritten(counter.start),
                   repeat(head + body.text, in_order({break_when(counter.test, 0), body}), counter.step)});
}

/// The body steps, which leaves the head free to call functions.
Statement ControlFlow::calling_for_loop(Context context, const Counter& counter) {
  make_.scope.push_back(counter.place);
  const Statement first = random_.one_in(4) ? statements_.call() : in_order({});
  const Expression more = random_.one_in(3) ? make_.expression('b') : Expression{"true", literal(1).evaluate};
  const Statement update = random_.one_in(4) ? statements_.assignment() : statements_.call();
  const Statement body = in_order({counter.step, sequence(context, Ending::may_leave)});
  const std::string head = "for (" + without_semicolon(first) + "; " + counter.test.text + " && " + more.text + "; " +
                           without_semicolon(update) + ") ";
  return in_order({counter.bound, counter.start, unwritten(first),
                   repeat(head + "{\n" + body.text + "}\n",
                          in_order({break_when(counter.test, 0), break_when(more, 0), body}), update)});
}

Statement ControlFlow::while_loop(Context context, const Counter& counter) {
  make_.scope.push_back(counter.place);
  const Statement body = in_order({counter.step, sequence(context, Ending::may_leave)});
  return in_order({counter.bound, counter.start,
                   repeat("while " + counter.test.text + " {\n" + body.text + "}\n",
                          in_order({break_when(counter.test, 0), body}), in_order({}))});
}

Statement ControlFlow::tested_first(Context context, Counter counter) {
  const Statement exit =
      jump({.can_break = context.can_break, .can_return = context.can_return, .returns_value = context.returns_value});
  const Statement test{"if !(" + counter.test.text + ") { " + exit.text + "}\n", [=](Memory& memory) {
                         return counter.test.evaluate(memory) == 0 ? exit.run(memory) : Flow::next;
                       }};
  counter.place.limit = counter.limit;
  make_.scope.push_back(counter.place);
  // No `continue` comes before this declaration, so `continuing` may use it.
  const Statement shared = statements_.variable(PlaceShape::scalar);
  const Statement body = in_order({test, shared, block(context, Ending::may_leave)});
  Statement continuing = sequence(in_continuing(context), Ending::may_leave);
  if (context.can_break && random_.one_in(2)) {
    // The condition may index by the counter, so it is computed before the step.
    const Place done = statements_.allocate(statements_.fresh_name('d'), PlaceShape::scalar);
    continuing = in_order({continuing, declare("let", done, condition()), counter.step, break_if(load(done))});
  } else {
    continuing = in_order({continuing, counter.step});
  }
  return in_order({counter.bound, counter.start, loop(body, continuing)});
}

Statement ControlFlow::tested_last(Context context, Counter counter) {
  counter.place.limit = counter.limit;
  make_.scope.push_back(counter.place);
  const Statement body = block(context, Ending::may_leave);
  const Expression done{"!(" + counter.test.text + ")",
                        [=](Memory& memory) { return counter.test.evaluate(memory) ^ 1U; }};
  const Statement made =
      loop(body, in_order({sequence(in_continuing(context), Ending::may_leave), counter.step, break_if(done)}));
  const Statement guarded{"if " + counter.test.text + " {\n" + made.text + "}\n", [=](Memory& memory) {
                            return counter.test.evaluate(memory) != 0 ? made.run(memory) : Flow::next;
                          }};
  return in_order({counter.bound, counter.start, guarded});
}

/// Its body always leaves it, so nothing reaches the back edge.
Statement ControlFlow::single_pass(Context context) {
  context.can_continue = false;
  const Statement body = block(context, Ending::leaves);
  if (random_.one_in(2)) return loop(body, sequence(in_continuing(context), Ending::may_leave));
  return repeat(random_.pick(std::array{"loop ", "for (;;) ", "while true "}) + body.text, body, in_order({}));
}

}  // namespace wgslc::test
