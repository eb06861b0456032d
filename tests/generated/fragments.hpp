// Generates the expressions and references of a program. Each is made as text, and as a closure that interprets it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "generated/random.hpp"

namespace wgslc::test {

/// What one invocation can reach. Nothing recurses, so each variable, value and parameter has a fixed address.
using Memory = std::vector<uint32_t>;

struct Expression {
  std::string text;
  std::function<uint32_t(Memory&)> evaluate;
};

enum class Flow : uint8_t { next, break_out, continue_loop, return_value };

struct Statement {
  std::string text;
  std::function<Flow(Memory&)> run;
};

/// Everything in memory is made of `u32`. A shape's value is the number of them.
enum class PlaceShape : uint8_t { scalar = 1, vector = 4, array = 8, grid = 16 };

std::string type_of(PlaceShape shape);

/// A reference or a named value. Evaluating it gives its address.
struct Place : Expression {
  PlaceShape shape = PlaceShape::scalar;
  std::string space;            ///< Empty for what must not be written.
  uint32_t limit = UINT32_MAX;  ///< No value of a scalar is greater.
};

std::string pointer_to(const Place& place);

struct Function {
  std::string name;
  std::vector<Place> pointees;  ///< Of its first parameters. The last is a `u32`.
  uint32_t parameters = 0;      ///< The address of the first.
  bool returns_value = true;
  Statement body;
};

/// Where a `return` leaves its value.
inline constexpr uint32_t kResultAddress = 0;

Expression literal(uint32_t value);
Expression load(const Place& place);

class Fragments {
 public:
  /// Takes out of scope what is declared while it lives.
  class Scope {
   public:
    explicit Scope(Fragments& fragments) : places_(fragments.scope), outer_(places_.size()) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { places_.resize(outer_); }

   private:
    std::vector<Place>& places_;
    size_t outer_;
  };

  explicit Fragments(Random& random) : random_(random) {}

  /// Of type `u`, `i` or `b`, and never a const-expression.
  Expression expression(char type, int depth = 2);
  /// Fails if no function of that kind can be called here.
  std::optional<Expression> call(bool returns_value, int depth);
  /// Whether a part of something in scope could have this shape and address space.
  [[nodiscard]] bool can_place(PlaceShape shape, const std::string& space) const;
  /// An empty `space` allows any, or none.
  Place place(PlaceShape shape, const std::string& space = "", int depth = 1);
  Place assignable_place(PlaceShape shape);
  /// Text for an index of an array of eight that looks to be in range, but may not be.
  std::string risky_index();

  std::vector<Place> scope;
  std::vector<Function> functions;
  int calls_left = 0;  ///< Drivers inline every call, so a function makes only a few.

 private:
  Expression operation(char type, int depth);
  Expression short_circuit(int depth);
  Expression index(uint32_t length, int depth);
  Place descend(Place whole, PlaceShape shape, int depth);

  Random& random_;
};

}  // namespace wgslc::test
