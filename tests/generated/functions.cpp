// Generates a program's functions.
#include "generated/functions.hpp"

#include "generated/control_flow.hpp"

namespace wgslc::test {
namespace {

class Generator {
 public:
  Generator(Random& random, uint32_t first_address)
      : random_(random), statements_(random, first_address), make_(statements_.make), flow_(random, statements_) {}

  Functions generate(const std::vector<Place>& globals) {
    // The first two take no pointer, so that a call of either kind is possible everywhere.
    add_helper({}, /*returns_value=*/true);
    add_helper({}, /*returns_value=*/false);
    for (int i = 0; i < 3; ++i) add_helper(pointer_parameters(), !random_.one_in(4));
    const std::vector turns{turn(globals), turn(globals)};
    return {.source = source_, .turns = turns, .memory_size = statements_.next_address()};
  }

 private:
  std::vector<Place> pointer_parameters() {
    std::vector<Place> pointees(1 + random_.below(2));
    for (Place& to : pointees) {
      to.shape = statements_.any_shape();
      to.space = statements_.any_space();
    }
    if (pointees.back().space == pointees.front().space) pointees.resize(1);
    return pointees;
  }

  void add_helper(const std::vector<Place>& pointees, bool returns_value) {
    make_.scope = {};
    make_.calls_left = 1;
    make_.functions.push_back(function(pointees, "x", 2, {.depth = 2, .returns_value = returns_value}));
  }

  Function turn(const std::vector<Place>& globals) {
    make_.scope = globals;
    make_.calls_left = 3;
    return function({}, "lane", 5, {.depth = 3});
  }

  Function function(const std::vector<Place>& pointees, const std::string& parameter, int length, Context context) {
    Function made{.name = statements_.fresh_name('h'),
                  .pointees = pointees,
                  .parameters = statements_.next_address(),
                  .returns_value = context.returns_value};
    source_ += "fn " + made.name + "(";
    for (const Place& to : pointees) {
      const Place slot = statements_.allocate(statements_.fresh_name('p'), PlaceShape::scalar);
      make_.scope.push_back(pointee(slot, to.shape, to.space));
      source_ += slot.text + ": " + pointer_to(to) + ", ";
    }
    make_.scope.push_back(statements_.allocate(parameter, PlaceShape::scalar));

    std::vector<Statement> body{statements_.variable(PlaceShape::array)};
    for (int i = 0; i < length; ++i) body.push_back(flow_.statement(context));
    if (made.returns_value || random_.one_in(2)) body.push_back(flow_.leaving(context));
    made.body = in_order(body);
    source_ += parameter + ": u32)" + (made.returns_value ? " -> u32" : "") + " {\n" + made.body.text + "}\n";
    return made;
  }

  Random& random_;
  Statements statements_;
  Fragments& make_;
  ControlFlow flow_;
  std::string source_;
};

}  // namespace

Functions generate_functions(Random& random, const std::vector<Place>& globals, uint32_t first_address) {
  return Generator(random, first_address).generate(globals);
}

}  // namespace wgslc::test
