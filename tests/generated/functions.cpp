// Generates a program's functions, statement by statement. Each is made as text, and as a closure that interprets it.
#include "generated/functions.hpp"

#include <algorithm>
#include <utility>

namespace wgslc::test {
namespace {

/// A statement that always goes on to the next.
Statement simple(const std::string& text, const std::function<void(Memory&)>& effect) {
  return {text + ";\n", [effect](Memory& memory) {
            effect(memory);
            return Flow::next;
          }};
}

Statement in_order(const std::vector<Statement>& statements) {
  std::string text;
  for (const Statement& statement : statements) text += statement.text;
  return {text, [statements](Memory& memory) {
            for (const Statement& statement : statements) {
              if (const Flow flow = statement.run(memory); flow != Flow::next) return flow;
            }
            return Flow::next;
          }};
}

Statement jump(const std::string& keyword, Flow flow) {
  return {keyword + ";\n", [flow](Memory&) { return flow; }};
}

/// Evaluates the target first, and reads all of the source before it writes.
Statement copy(const std::string& text, const Place& to, const Place& from) {
  return simple(text, [=](Memory& memory) {
    const uint32_t target = to.evaluate(memory);
    const auto source = memory.begin() + from.evaluate(memory);
    std::ranges::copy(Memory(source, source + static_cast<int>(from.shape)), memory.begin() + target);
  });
}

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

class Generator {
 public:
  Generator(Random& random, uint32_t first_address) : random_(random), make_(random), next_address_(first_address) {}

  Functions generate(const std::vector<Place>& globals) {
    for (int i = 0; i < 3; ++i) make_.functions.push_back(function(pointer_parameters(), {}, "x"));
    const std::vector turns{function({}, globals, "lane"), function({}, globals, "lane")};
    return {.source = source_, .turns = turns, .memory_size = next_address_};
  }

 private:
  std::string fresh_name(char prefix) { return prefix + std::to_string(names_++); }

  Place allocate(const std::string& name, Shape shape, const std::string& space = "") {
    const uint32_t address = std::exchange(next_address_, next_address_ + static_cast<uint32_t>(shape));
    return {{name, literal(address).evaluate}, shape, space};
  }

  /// What a pointer that is kept in `slot` points to.
  static Place pointee(const Place& slot, Shape shape, const std::string& space) {
    return {{"(*" + slot.text + ")", load(slot).evaluate}, shape, space};
  }

  Shape any_shape() { return random_.one_in(2) ? Shape::scalar : Shape::array; }
  std::string any_space() { return random_.pick(std::array{"function", "private", "workgroup", "storage"}); }

  std::vector<Place> pointer_parameters() {
    std::vector<Place> pointees(1 + random_.below(2));
    for (Place& to : pointees) {
      to.shape = any_shape();
      to.space = any_space();
    }
    if (pointees.back().space == pointees.front().space) pointees.resize(1);
    return pointees;
  }

  Function function(const std::vector<Place>& pointees, const std::vector<Place>& globals,
                    const std::string& parameter) {
    Function made{.name = fresh_name('h'), .pointees = pointees, .parameters = next_address_};
    make_.scope = globals;
    make_.calls_left = globals.empty() ? 1 : 3;
    source_ += "fn " + made.name + "(";
    for (const Place& to : pointees) {
      const Place slot = allocate(fresh_name('p'), Shape::scalar);
      make_.scope.push_back(pointee(slot, to.shape, to.space));
      source_ += slot.text + ": " + pointer_to(to) + ", ";
    }
    make_.scope.push_back(allocate(parameter, Shape::scalar));

    std::vector<Statement> statements{variable(Shape::array)};
    for (uint32_t i = globals.empty() ? 3 : 5; i > 0; --i)
      statements.push_back(statement({.depth = globals.empty() ? 2 : 3}));
    statements.push_back(return_statement());
    made.body = in_order(statements);
    source_ += parameter + ": u32) -> u32 {\n" + made.body.text + "}\n";
    return made;
  }

  struct Context {
    int depth = 0;
    bool in_loop = false;
    bool breakable = false;
  };

  Statement statement(Context context) {
    switch (random_.below(context.depth > 0 ? 14 : 9)) {
      case 0:
      case 1:
      case 2: return assignment();
      case 3:
      case 4: return observation();
      case 5: return variable(random_.pick(std::array{Shape::scalar, Shape::scalar, Shape::vector, Shape::array}));
      case 6: return random_.one_in(2) ? let_value() : let_pointer();
      case 7: return array_copy();
      case 8: return simple("sink[" + make_.risky_index() + "] = 1u", [](Memory&) {});
      case 9:
      case 10: return if_statement(context);
      case 11: return switch_statement(context);
      default: return loop_statement(context);
    }
  }

  Statement block(Context context, bool may_jump) {
    const size_t outer = make_.scope.size();
    --context.depth;
    std::vector<Statement> statements;
    for (uint32_t i = 1 + random_.below(3); i > 0; --i) statements.push_back(statement(context));
    const uint32_t ending = may_jump ? random_.below(10) : 9;
    if (ending == 0) statements.push_back(return_statement());
    if ((ending == 1 || ending == 2) && context.breakable) statements.push_back(jump("break", Flow::break_out));
    if ((ending == 3 || ending == 4) && context.in_loop) statements.push_back(jump("continue", Flow::continue_loop));
    make_.scope.resize(outer);
    const Statement all = in_order(statements);
    return {"{\n" + all.text + "}\n", all.run};
  }

  Statement observation() {
    const Expression value = make_.expression('u');
    return simple("absorb(" + value.text + ")", [=](Memory& memory) { absorb(memory, value.evaluate(memory)); });
  }

  Statement assignment() {
    using Combine = uint32_t (*)(uint32_t, uint32_t);
    const auto [symbol, combine] = random_.pick(std::array<std::pair<const char*, Combine>, 5>{{
        {" = ", [](uint32_t, uint32_t b) { return b; }},
        {" += ", [](uint32_t a, uint32_t b) { return a + b; }},
        {" -= ", [](uint32_t a, uint32_t b) { return a - b; }},
        {" ^= ", [](uint32_t a, uint32_t b) { return a ^ b; }},
        {" /= ", [](uint32_t a, uint32_t b) { return a / std::max(b, 1U); }},
    }});
    const Place target = make_.assignable_place(Shape::scalar);
    const Expression value = make_.expression('u');
    return simple(target.text + symbol + value.text, [=, combine = combine](Memory& memory) {
      const uint32_t address = target.evaluate(memory);
      const uint32_t old = memory[address];
      memory[address] = combine(old, value.evaluate(memory));
    });
  }

  Statement array_copy() {
    const Place to = make_.assignable_place(Shape::array);
    const Place from = make_.place(Shape::array);
    return copy(to.text + " = " + from.text, to, from);
  }

  Statement variable(Shape shape) {
    const Place made = allocate(fresh_name('v'), shape, "function");
    const bool zero = shape == Shape::array || random_.one_in(3);
    const Expression value = zero ? literal(0) : make_.expression('u');
    make_.scope.push_back(made);
    const std::string rest = zero ? ": " + type_of(shape) : " = " + type_of(shape) + "(" + value.text + ")";
    return simple("var " + made.text + rest, [=](Memory& memory) {
      std::fill_n(memory.begin() + made.evaluate(memory), static_cast<int>(shape), value.evaluate(memory));
    });
  }

  /// Declares `made`, which is not in scope yet, with a scalar's value.
  static Statement declare(const std::string& keyword, const Place& made, const Expression& value) {
    return simple(keyword + " " + made.text + " = " + value.text,
                  [=](Memory& memory) { memory[made.evaluate(memory)] = value.evaluate(memory); });
  }

  Statement let_value() {
    const Place made = allocate(fresh_name('c'), any_shape());
    Statement declaration;
    if (made.shape == Shape::scalar) {
      declaration = declare("let", made, random_.one_in(2) ? literal(random_.word()) : make_.expression('u'));
    } else {
      const Place from = make_.place(made.shape);
      declaration = copy("let " + made.text + " = " + from.text, made, from);
    }
    make_.scope.push_back(made);
    return declaration;
  }

  Statement let_pointer() {
    const Shape shape = any_shape();
    std::string space = any_space();
    if (!make_.can_place(shape, space)) space = "function";
    const Place to = make_.place(shape, space, 2);
    const Place slot = allocate(fresh_name('p'), Shape::scalar);
    make_.scope.push_back(pointee(slot, shape, space));
    return declare("let", slot, {"&" + to.text, to.evaluate});
  }

  Statement return_statement() {
    const Expression value = make_.expression('u');
    return {"return " + value.text + ";\n", [=](Memory& memory) {
              memory[kResultAddress] = value.evaluate(memory);
              return Flow::return_value;
            }};
  }

  Statement if_statement(Context context) {
    const Expression condition = make_.expression('b');
    const Statement accept = block(context, true);
    const uint32_t kind = random_.below(4);
    Statement reject = in_order({});
    if (kind < 2) reject = kind == 0 ? block(context, true) : if_statement(context);
    return {"if " + condition.text + " " + accept.text + (kind < 2 ? "else " : "") + reject.text,
            [=](Memory& memory) { return (condition.evaluate(memory) != 0 ? accept : reject).run(memory); }};
  }

  Statement switch_statement(Context context) {
    context.breakable = true;
    const Expression selector = make_.expression('u');
    // The last value has no selector of its own, so its clause is the default one.
    constexpr uint32_t kValues = 5;
    std::vector<std::string> selectors(1 + random_.below(3));
    std::vector<uint32_t> clause_of;
    for (uint32_t value = 0; value < kValues; ++value) {
      clause_of.push_back(random_.below(selectors.size()));
      selectors[clause_of.back()] += (value + 1 < kValues ? literal(value).text : "default") + ", ";
    }
    std::string text = "switch " + selector.text + " % " + literal(kValues).text + " {\n";
    std::vector<Statement> clauses(selectors.size());
    for (size_t i = 0; i < clauses.size(); ++i) {
      if (selectors[i].empty()) continue;
      clauses[i] = block(context, true);
      text += "case " + selectors[i] + clauses[i].text;
    }
    return {text + "}\n", [=](Memory& memory) {
              const Flow flow = clauses[clause_of[selector.evaluate(memory) % kValues]].run(memory);
              return flow == Flow::break_out ? Flow::next : flow;
            }};
  }

  Statement loop_statement(Context context) {
    context.in_loop = context.breakable = true;
    const size_t outer = make_.scope.size();
    const Counting counting = random_.pick(kCountings);
    Place counter = allocate(fresh_name('k'), Shape::scalar);
    const Place named_bound = allocate(fresh_name('n'), Shape::scalar);
    const Expression any = make_.expression('u', 1);
    const Statement before =
        declare("let", named_bound, {any.text + " % 5u", [=](Memory& memory) { return any.evaluate(memory) % 5; }});
    const Expression bound = random_.one_in(2) ? load(named_bound) : literal(1 + random_.below(4));

    const Statement start = declare("var", counter, literal(counting.start));
    const Expression test{fill_in(counting.test, counter.text, bound.text), [=](Memory& memory) {
                            return counting.holds(load(counter).evaluate(memory), bound.evaluate(memory)) ? 1U : 0U;
                          }};
    const std::string update = fill_in(counting.update, counter.text, "");
    const Statement step = simple(update, [=](Memory& memory) {
      uint32_t& value = memory[counter.evaluate(memory)];
      value = counting.next(value);
    });

    const uint32_t form = random_.below(5);
    if (form != 4) counter.limit = counting.limit;  // A `while` steps before its body.
    make_.scope.push_back(counter);
    const Statement body = block(context, false);
    const Statement tested = in_order({break_when(test, 0), body});
    Statement made;
    if (form <= 2) {
      const std::string head = "for (var " + counter.text + " = " + literal(counting.start).text + "; ";
      made = repeat(head + test.text + "; " + update + ") " + body.text, tested, step);
    } else if (form == 3) {
      // Nothing sees the counter after the loop, so the interpreter may skip the last step.
      const Statement last = assignment();
      const Expression done = make_.expression('b', 1);
      made = repeat(start.text + "loop {\nif !(" + test.text + ") { break; }\n" + body.text + "continuing {\n" +
                        last.text + "let done = " + done.text + ";\n" + step.text + "break if done;\n}\n}\n",
                    tested, in_order({last, break_when(done, 1), step}));
    } else {
      made = repeat(start.text + "while " + test.text + " {\n" + step.text + body.text + "}\n",
                    in_order({break_when(test, 0), step, body}), in_order({}));
    }
    make_.scope.resize(outer);
    return in_order({before, {"", start.run}, made});
  }

  Random& random_;
  Fragments make_;
  std::string source_;
  uint32_t next_address_;
  uint32_t names_ = 0;
};

}  // namespace

void absorb(Memory& memory, uint32_t value) { memory[kHashAddress] = ((memory[kHashAddress] ^ value) * 16777619U) + 1; }

Functions generate_functions(Random& random, const std::vector<Place>& globals, uint32_t first_address) {
  return Generator(random, first_address).generate(globals);
}

}  // namespace wgslc::test
