// An entry point's inputs and outputs, as SPIR-V variables (§13.3.1).
#pragma once

#include <array>

#include "spirv/entry_points.hpp"

namespace wgslc {

class StageInterface {
 public:
  StageInterface(const EmitContext& context, const EntryFunction& function);

  [[nodiscard]] std::span<const Id> variables() const { return variables_; }

  Id load_parameter(const Parameter& parameter);
  Id load_builtin(BuiltinValue builtin);
  void store_outputs(Id result);

 private:
  Id declare(StorageClass storage, std::string_view name, TypeId type, const Io& io);
  void name_uniquely(Id variable, std::string_view name);
  void decorate_builtin(Id variable, BuiltinValue builtin, bool input);
  void decorate_interpolation(Id variable, const Io& io);
  Id load_input(std::string_view name, TypeId type, const Io& io);
  Id first_element(Id array, StorageClass storage);
  Id linear_index(Id position, bool of_invocations);
  Id pixel_centre(Id position);
  Id adjust_output(Id value, TypeId type, const Io& io);

  const EmitContext& context_;
  const Program& program_ = context_.program;
  SpirvModule& module_ = context_.module;
  Body& body_ = context_.body;
  const Function& function_;
  Stage stage_;
  Id function_id_;
  std::array<Size, 3> workgroup_size_;
  Ids variables_;
  Ids outputs_;
  HashMap<bool, 16> names_;  // By their hashes.
  bool per_sample_ = false;
  std::array<Id, std::size(kBuiltinValues)> builtins_{};  // Their values, loaded at the start.
};

}  // namespace wgslc
