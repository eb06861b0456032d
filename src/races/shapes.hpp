// Types as sequences of leaves. A leaf of workgroup memory is also the unit of a race: a write to one component of a
// vector may touch them all (§14.2).
#pragma once

#include <string>
#include <vector>

#include "pipeline/pipeline.hpp"

namespace wgslc::races {

class Shapes {
 public:
  explicit Shapes(const Pipeline& pipeline);

  // Of components, columns or elements. Zero if it is not known.
  [[nodiscard]] uint32_t count(TypeId type) const;

  // An array whose count is not known has one element.
  [[nodiscard]] uint32_t leaves(TypeId type) const { return shapes_[index_of(type)].leaves; }

  // Where a column, element or member begins.
  [[nodiscard]] uint32_t first_leaf(TypeId type, uint32_t part) const;

  // That of a scalar or vector. An atomic counts as its scalar.
  [[nodiscard]] TypeId type_of_leaf(TypeId type, uint32_t leaf) const;

  // As `tile[3].sum`. With a `depth`, it names the part of that type which begins at the leaf.
  [[nodiscard]] std::string spell(GlobalId variable, uint32_t leaf, TypeId depth = TypeId::none) const;

 private:
  struct Shape {
    uint32_t leaves = 1;
    std::vector<uint32_t> members;  // The first leaf of each.
  };

  [[nodiscard]] bool has_parts(TypeId type) const;
  [[nodiscard]] uint32_t part_at(TypeId type, uint32_t leaf) const;

  const Pipeline& pipeline_;
  const Types& types_ = pipeline_.program.types;
  std::vector<Shape> shapes_;
};

}  // namespace wgslc::races
