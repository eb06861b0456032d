// Where each override-expression that is left open can be found. specialization.cpp computes them.
#pragma once

#include "spirv/body.hpp"

namespace wgslc {

struct OpenValue {
  Id given{};     // Of an override that follows its initializer unless this specialization constant is set.
  Id constant{};  // If SPIR-V can compute it as a specialization constant.
  Id computed{};  // Or else its value inside the set-up function,
  Id variable{};  // and the private variable that holds it for other functions.
};

class OpenValues {
 public:
  OpenValues(const Pipeline& pipeline, SpirvModule& module, Diagnostics& diagnostics);

  OpenValue& operator[](OverrideInstId id) { return values_[id]; }
  Id read(OverrideInstId id, Body& body);

  // For a count or size, which SPIR-V needs as a constant. `what` and `place` are for the error if it cannot be one.
  Size size(Value count, std::string_view what, Span place);

 private:
  const Pipeline& pipeline_;
  SpirvModule& module_;
  Diagnostics& diagnostics_;
  Vector<OpenValue, 8, OverrideInstId> values_;
};

}  // namespace wgslc
