// Generates the statements that go straight on to the next. Each is made as text, and as a closure that interprets it.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "generated/fragments.hpp"

namespace wgslc::test {

/// The statements rely on this text.
inline constexpr const char* kRuntime = R"(
@group(0) @binding(1) var<storage, read_write> sink: array<u32, 8>;
var<private> hash: u32;
fn absorb(x: u32) { hash = (hash ^ x) * 16777619u + 1u; }
)";

inline constexpr uint32_t kHashAddress = kResultAddress + 1;
inline constexpr uint32_t kLoopPassesAddress = kResultAddress + 2;  ///< The interpreter's count.
inline constexpr uint32_t kFirstFreeAddress = kResultAddress + 3;

void absorb(Memory& memory, uint32_t value);

/// Adds the semicolon.
Statement simple(const std::string& text, const std::function<void(Memory&)>& effect);
Statement in_order(const std::vector<Statement>& statements);
/// Declares `made`, which is not in scope yet, with a scalar's value.
Statement declare(const std::string& keyword, const Place& made, const Expression& value);
/// What a pointer that is kept in `slot` points to.
Place pointee(const Place& slot, PlaceShape shape, const std::string& space);

class Statements {
 public:
  Statements(Random& random, uint32_t first_address) : make(random), random_(random), next_address_(first_address) {}

  Statement any();
  Statement assignment();
  Statement variable(PlaceShape shape);
  /// Calls a function, however few calls are left. Before there is one, it is an assignment.
  Statement call();

  std::string fresh_name(char prefix) { return prefix + std::to_string(names_++); }
  Place allocate(const std::string& name, PlaceShape shape, const std::string& space = "");
  [[nodiscard]] uint32_t next_address() const { return next_address_; }
  PlaceShape any_shape() { return random_.one_in(2) ? PlaceShape::scalar : PlaceShape::array; }
  std::string any_space() { return random_.pick(std::array{"function", "private", "workgroup", "storage"}); }

  Fragments make;

 private:
  Statement array_copy();
  Statement let_value();
  Statement let_pointer();

  Random& random_;
  uint32_t next_address_;
  uint32_t names_ = 0;
};

}  // namespace wgslc::test
