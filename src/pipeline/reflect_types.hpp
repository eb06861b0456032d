// Describes types, structures and constants, each type once and on first use.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pipeline/pipeline.hpp"
#include "wgslc/reflection.hpp"

namespace wgslc {

ScalarType public_scalar(Scalar scalar);

class TypeReflector {
 public:
  // It fills in the structures and the constants at once.
  TypeReflector(const Pipeline& pipeline, Budget& budget, Reflection& reflection);

  // Many entry points may each repeat the same long list, so the text counts against the budget.
  std::string text(std::string_view text);

  // Fills in `info.type` and `info.type_id`.
  template <class Info>
  Info typed(Info info, TypeId type) {
    info.type_id = id_of(type);
    info.type = text(reflection_.types[info.type_id].name);
    return info;
  }

 private:
  uint32_t id_of(TypeId type);
  void add_structure(TypeId id);
  void mark_shared(TypeId id);
  ConstantInfo constant(const NamedConstant& named);
  bool add_values(ConstantId id, TypeId type, std::vector<double>& values);

  const Pipeline& pipeline_;
  const Program& program_ = pipeline_.program;
  const Types& types_ = program_.types;
  Budget& budget_;
  Reflection& reflection_;
  HashMap<uint32_t> ids_;         // One more than each type's.
  HashMap<uint32_t> structures_;  // Likewise.
};

}  // namespace wgslc
