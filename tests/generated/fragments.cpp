// Generates the expressions and references of a program. Each is made as text, and as a closure that interprets it.
#include "generated/fragments.hpp"

#include <algorithm>
#include <bit>
#include <cctype>
#include <utility>

#include "generated/operations.hpp"

namespace wgslc::test {
namespace {

template <typename Item>
std::vector<Item> filtered(std::vector<Item> items, const auto& keep) {
  std::erase_if(items, [&](const Item& item) { return !keep(item); });
  return items;
}

bool holds(const Place& whole, PlaceShape shape) {
  return whole.shape == shape || (whole.shape > shape && shape != PlaceShape::vector);
}

/// A vector's component has no address.
bool can_point_into(const Place& whole, PlaceShape shape, const std::string& space) {
  return whole.space == space && holds(whole, shape) &&
         (whole.shape != PlaceShape::vector || shape == PlaceShape::vector);
}

Expression map(const std::string& before, const Expression& operand, const std::string& after,
               const std::function<uint32_t(uint32_t)>& function) {
  return {before + operand.text + after, [=](Memory& memory) { return function(operand.evaluate(memory)); }};
}

}  // namespace

std::string type_of(PlaceShape shape) {
  switch (shape) {
    case PlaceShape::scalar: return "u32";
    case PlaceShape::vector: return "vec4u";
    case PlaceShape::array: return "array<u32, 8>";
    default: return "array<array<u32, 8>, 2>";
  }
}

std::string pointer_to(const Place& place) {
  return "ptr<" + place.space + ", " + type_of(place.shape) + (place.space == "storage" ? ", read_write>" : ">");
}

Expression literal(uint32_t value) {
  return {std::to_string(value) + "u", [value](Memory&) { return value; }};
}

Expression load(const Place& place) {
  return {place.text, [address = place.evaluate](Memory& memory) { return memory.at(address(memory)); }};
}

Expression Fragments::expression(char type, int depth) {
  if (type == 'b' && depth > 0 && random_.one_in(3)) return short_circuit(depth);
  if (type == 'u' && depth > 0 && calls_left > 0 && random_.one_in(4)) {
    if (const std::optional<Expression> made = call(/*returns_value=*/true, depth)) return *made;
  }
  if (depth > 0 && !random_.one_in(4)) return operation(type, depth);
  const Expression leaf = load(place(PlaceShape::scalar, "", depth));
  if (type == 'b') return map("(", leaf, " % 3u != 1u)", [](uint32_t x) { return x % 3 != 1 ? 1U : 0U; });
  return type == 'u' ? leaf : Expression{"i32(" + leaf.text + ")", leaf.evaluate};
}

Expression Fragments::operation(char type, int depth) {
  const Operation chosen = random_.pick(filtered(operations_giving(type), [](const Operation& candidate) {
    return candidate.operands.find_first_of("fF") == std::string_view::npos && candidate.operands != "BB";
  }));
  std::vector<Expression> operands;
  std::vector<std::string> texts;
  for (const char letter : chosen.operands) {
    const auto operand_type = static_cast<char>(std::tolower(letter));
    // No operator refuses one of these constants on its right.
    const bool constant =
        chosen.operands.size() == 2 && operands.size() == 1 && operand_type == 'u' && random_.one_in(2);
    operands.push_back(constant ? literal(1 + random_.below(31)) : expression(operand_type, depth - 1));
    texts.push_back(operands.back().text);
  }
  return {chosen.spell(texts), [=](Memory& memory) {
            Operands values;
            for (size_t i = 0; i < operands.size(); ++i) values.u.at(i) = operands[i].evaluate(memory);
            return chosen.bits_of(values);
          }};
}

Expression Fragments::short_circuit(int depth) {
  const uint32_t decisive = random_.below(2);
  const Expression left = expression('b', depth - 1);
  const Expression right = expression('b', depth);
  return {"(" + left.text + (decisive == 0 ? " && " : " || ") + right.text + ")",
          [=](Memory& memory) { return left.evaluate(memory) == decisive ? decisive : right.evaluate(memory); }};
}

std::optional<Expression> Fragments::call(bool returns_value, int depth) {
  const auto callable = filtered(functions, [&](const Function& function) {
    return function.returns_value == returns_value &&
           std::ranges::all_of(function.pointees, [&](const Place& to) { return can_place(to.shape, to.space); });
  });
  if (callable.empty()) return std::nullopt;
  --calls_left;
  const Function callee = random_.pick(callable);
  std::string text = callee.name + "(";
  std::vector<Expression> arguments;
  for (const Place& pointee : callee.pointees) {
    const Place argument = place(pointee.shape, pointee.space, depth);
    arguments.push_back({argument.text, argument.evaluate});
    text += "&" + argument.text + ", ";
  }
  arguments.push_back(expression('u', depth - 1));
  return Expression{text + arguments.back().text + ")", [=](Memory& memory) {
                      Memory values;  // An argument may call the same function.
                      for (const Expression& argument : arguments) values.push_back(argument.evaluate(memory));
                      std::ranges::copy(values, memory.begin() + callee.parameters);
                      callee.body.run(memory);
                      return memory[kResultAddress];
                    }};
}

Expression Fragments::index(uint32_t length, int depth) {
  const auto counters = filtered(scope, [&](const Place& candidate) { return candidate.limit < length; });
  if (!counters.empty() && random_.one_in(2)) return load(random_.pick(counters));
  if (depth <= 0 || random_.one_in(4)) return literal(random_.below(length));

  const Expression any = expression('u', depth - 1);
  const uint32_t last = length - 1;
  const auto shift = static_cast<uint32_t>(std::countl_zero(last));
  switch (random_.below(5)) {
    case 0: return map("", any, " % " + literal(length).text, [=](uint32_t x) { return x % length; });
    case 1: return map("(", any, " & " + literal(last).text + ")", [=](uint32_t x) { return x & last; });
    case 2: return map("(", any, " >> " + literal(shift).text + ")", [=](uint32_t x) { return x >> shift; });
    case 3: return map("min(", any, ", " + literal(last).text + ")", [=](uint32_t x) { return std::min(x, last); });
    default:
      return map("clamp(i32(", any, "), 0, " + std::to_string(last) + ")",
                 [=](uint32_t x) { return x > INT32_MAX ? 0 : std::min(x, last); });
  }
}

std::string Fragments::risky_index() {
  const int calls = std::exchange(calls_left, 0);  // The index is not interpreted, so it must have no effect.
  const std::string any = expression('u', 1).text;
  const auto counters = filtered(scope, [](const Place& candidate) { return candidate.limit < 64; });
  const std::string small = counters.empty() ? "(" + any + " & 7u)" : random_.pick(counters).text;
  calls_left = calls;
  return random_.pick(std::vector{
      small,
      small + " + " + literal(1 + random_.below(8)).text,
      small + " - 1u",
      small + " * 3u",
      small + " | (" + any + " >> 28u)",
      any + " % 9u",
      any + " & 8u",
      "min(" + any + ", 8u)",
      "i32(" + any + ") % 8",
      "i32(" + any + ") >> 29u",
  });
}

bool Fragments::can_place(PlaceShape shape, const std::string& space) const {
  return std::ranges::any_of(scope, [&](const Place& whole) { return can_point_into(whole, shape, space); });
}

Place Fragments::place(PlaceShape shape, const std::string& space, int depth) {
  const auto fits = [&](const Place& whole) {
    return space.empty() ? holds(whole, shape) : can_point_into(whole, shape, space);
  };
  return descend(random_.pick(filtered(scope, fits)), shape, depth);
}

Place Fragments::assignable_place(PlaceShape shape) {
  const auto fits = [&](const Place& whole) { return !whole.space.empty() && holds(whole, shape); };
  return descend(random_.pick(filtered(scope, fits)), shape, 2);
}

Place Fragments::descend(Place whole, PlaceShape shape, int depth) {
  while (whole.shape != shape) {
    const PlaceShape part = whole.shape == PlaceShape::grid ? PlaceShape::array : PlaceShape::scalar;
    const auto stride = static_cast<uint32_t>(part);
    const Expression at = index(static_cast<uint32_t>(whole.shape) / stride, depth);
    whole.text += "[" + at.text + "]";
    whole.evaluate = [base = whole.evaluate, at, stride](Memory& memory) {
      const uint32_t start = base(memory);
      return start + (stride * at.evaluate(memory));
    };
    whole.shape = part;
  }
  return whole;
}

}  // namespace wgslc::test
