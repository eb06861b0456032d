// Generates assignments, declarations and calls.
#include "generated/statements.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace wgslc::test {
namespace {

/// Evaluates the target first, and reads all of the source before it writes.
Statement copy(const std::string& text, const Place& to, const Place& from) {
  return simple(text, [=](Memory& memory) {
    const uint32_t target = to.evaluate(memory);
    const auto source = memory.begin() + from.evaluate(memory);
    std::ranges::copy(Memory(source, source + static_cast<int>(from.shape)), memory.begin() + target);
  });
}

Statement observation(const Expression& value) {
  return simple("absorb(" + value.text + ")", [=](Memory& memory) { absorb(memory, value.evaluate(memory)); });
}

}  // namespace

void absorb(Memory& memory, uint32_t value) { memory[kHashAddress] = ((memory[kHashAddress] ^ value) * 16777619U) + 1; }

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

Statement declare(const std::string& keyword, const Place& made, const Expression& value) {
  return simple(keyword + " " + made.text + " = " + value.text,
                [=](Memory& memory) { memory[made.evaluate(memory)] = value.evaluate(memory); });
}

Place pointee(const Place& slot, PlaceShape shape, const std::string& space) {
  return {{"(*" + slot.text + ")", load(slot).evaluate}, shape, space};
}

Place Statements::allocate(const std::string& name, PlaceShape shape, const std::string& space) {
  const uint32_t address = std::exchange(next_address_, next_address_ + static_cast<uint32_t>(shape));
  return {{name, literal(address).evaluate}, shape, space};
}

Statement Statements::any() {
  switch (random_.below(9)) {
    case 0:
    case 1:
    case 2: return assignment();
    case 3: return observation(make.expression('u'));
    case 4: return make.calls_left > 0 ? call() : observation(make.expression('u'));
    case 5:
      return variable(
          random_.pick(std::array{PlaceShape::scalar, PlaceShape::scalar, PlaceShape::vector, PlaceShape::array}));
    case 6: return random_.one_in(2) ? let_value() : let_pointer();
    case 7: return array_copy();
    default: return simple("sink[" + make.risky_index() + "] = 1u", [](Memory&) {});
  }
}

Statement Statements::call() {
  const bool with_result = random_.one_in(2);
  const std::optional<Expression> made = make.call(with_result, 1);
  if (!made) return assignment();
  return with_result ? observation(*made) : simple(made->text, made->evaluate);
}

Statement Statements::assignment() {
  using Combine = uint32_t (*)(uint32_t, uint32_t);
  const auto [symbol, combine] = random_.pick(std::array<std::pair<const char*, Combine>, 5>{{
      {" = ", [](uint32_t, uint32_t b) { return b; }},
      {" += ", [](uint32_t a, uint32_t b) { return a + b; }},
      {" -= ", [](uint32_t a, uint32_t b) { return a - b; }},
      {" ^= ", [](uint32_t a, uint32_t b) { return a ^ b; }},
      {" /= ", [](uint32_t a, uint32_t b) { return a / std::max(b, 1U); }},
  }});
  const Place target = make.assignable_place(PlaceShape::scalar);
  const Expression value = make.expression('u');
  return simple(target.text + symbol + value.text, [=, combine = combine](Memory& memory) {
    const uint32_t address = target.evaluate(memory);
    const uint32_t old = memory[address];
    memory[address] = combine(old, value.evaluate(memory));
  });
}

Statement Statements::array_copy() {
  const Place to = make.assignable_place(PlaceShape::array);
  const Place from = make.place(PlaceShape::array);
  return copy(to.text + " = " + from.text, to, from);
}

Statement Statements::variable(PlaceShape shape) {
  const Place made = allocate(fresh_name('v'), shape, "function");
  const bool zero = shape == PlaceShape::array || random_.one_in(3);
  const Expression value = zero ? literal(0) : make.expression('u');
  make.scope.push_back(made);
  const std::string rest = zero ? ": " + type_of(shape) : " = " + type_of(shape) + "(" + value.text + ")";
  return simple("var " + made.text + rest, [=](Memory& memory) {
    std::fill_n(memory.begin() + made.evaluate(memory), static_cast<int>(shape), value.evaluate(memory));
  });
}

Statement Statements::let_value() {
  const Place made = allocate(fresh_name('c'), any_shape());
  Statement declaration;
  if (made.shape == PlaceShape::scalar) {
    declaration = declare("let", made, random_.one_in(2) ? literal(random_.word()) : make.expression('u'));
  } else {
    const Place from = make.place(made.shape);
    declaration = copy("let " + made.text + " = " + from.text, made, from);
  }
  make.scope.push_back(made);
  return declaration;
}

Statement Statements::let_pointer() {
  const PlaceShape shape = any_shape();
  std::string space = any_space();
  if (!make.can_place(shape, space)) space = "function";
  const Place to = make.place(shape, space, 2);
  const Place slot = allocate(fresh_name('p'), PlaceShape::scalar);
  make.scope.push_back(pointee(slot, shape, space));
  return declare("let", slot, {"&" + to.text, to.evaluate});
}

}  // namespace wgslc::test
