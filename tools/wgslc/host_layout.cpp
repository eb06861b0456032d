#include "host_layout.hpp"

#include <array>
#include <cctype>
#include <map>
#include <set>

namespace wgslc::command {
namespace {

/// The names in one scope. Those that can stay as they are written are taken first, so that no made name displaces one.
class Names {
 public:
  explicit Names(bool (*is_reserved)(std::string_view)) : is_reserved_(is_reserved) {}

  void keep(const std::string& written) {
    if (!is_reserved_(written)) taken_.insert(written);
  }

  /// For a name that has been given to `keep`.
  std::string own(const std::string& written) { return is_reserved_(written) ? make(written) : written; }

  std::string make(const std::string& wanted) {
    std::string name = wanted;
    for (uint32_t& tries = tries_[wanted]; is_reserved_(name) || taken_.contains(name); ++tries) {
      name = wanted + "_" + (tries == 0 ? "" : std::to_string(tries + 1));
    }
    taken_.insert(name);
    return name;
  }

 private:
  bool (*is_reserved_)(std::string_view);
  std::set<std::string> taken_;
  std::map<std::string, uint32_t> tries_;
};

/// `viewProj` gives `VIEW_PROJ`.
std::string in_capitals(std::string_view name) {
  std::string result;
  unsigned char previous = 0;
  for (const unsigned char letter : name) {
    if (std::isupper(letter) != 0 && std::islower(previous) != 0) result += '_';
    result += static_cast<char>(std::toupper(letter));
    previous = letter;
  }
  return result;
}

class Builder {
 public:
  Builder(const Reflection& reflection, const std::string& prefix, bool (*is_reserved)(std::string_view))
      : reflection_(reflection), prefix_(prefix), is_reserved_(is_reserved) {}

  HostLayout run() {
    for (const StructInfo& info : reflection_.structs) {
      if (info.host_shared) names_.keep(prefix_ + info.name);
    }
    for (const StructInfo& info : reflection_.structs) {
      struct_names_.push_back(info.host_shared ? names_.own(prefix_ + info.name) : "");
      if (info.host_shared) add_struct(info);
    }
    for (const EntryPointInfo& entry : reflection_.entry_points) add_bindings(entry.bindings);
    add_bindings(reflection_.unused_bindings);
    for (const EntryPointInfo& entry : reflection_.entry_points) add_entry_point(entry);
    return std::move(layout_);
  }

 private:
  void add_struct(const StructInfo& info) {
    HostStruct& made = layout_.structs.emplace_back(HostStruct{.name = struct_names_.back(), .size = info.size});
    Names names(is_reserved_);
    for (const MemberInfo& member : info.members) names.keep(member.name);

    uint32_t end = 0;
    const auto pad_to = [&](uint32_t offset) {
      if (offset == end) return;
      made.fields.push_back(
          {.name = names.make("_pad" + std::to_string(end)), .offset = end, .extents = {offset - end}});
    };
    for (const MemberInfo& member : info.members) {
      pad_to(member.offset);
      HostField& field = made.fields.emplace_back(HostField{.name = names.own(member.name), .offset = member.offset});
      const TypeInfo& type = reflection_.types[member.type_id];
      describe(type, type.size, field);
      end = member.offset + type.size;
    }
    pad_to(info.size);
  }

  /// The type fills `bytes`, so a vector of three that is an element or a column gets a fourth component.
  void describe(const TypeInfo& type, uint32_t bytes, HostField& field) const {
    if (type.structure) {
      field.structure = struct_names_[*type.structure];
    } else if (!type.element) {
      field.scalar = type.scalar;
    } else {
      field.is_runtime_sized = field.is_runtime_sized || type.count == 0;
      field.extents.push_back(bytes / type.stride);
      describe(reflection_.types[*type.element], type.stride, field);
    }
  }

  void add_constant(const std::string& subject, const char* what, uint32_t value) {
    layout_.constants.push_back({names_.make(in_capitals(prefix_ + subject) + "_" + what), value});
  }

  void add_bindings(const std::vector<BindingInfo>& bindings) {
    for (const BindingInfo& binding : bindings) {
      if (!declarations_.insert(binding.name).second) continue;
      add_constant(binding.name, "SET", binding.set);
      add_constant(binding.name, "BINDING", binding.binding);
    }
  }

  void add_entry_point(const EntryPointInfo& entry) {
    for (const OverrideInfo& item : entry.overrides) {
      if (declarations_.insert(item.name).second) add_constant(item.name, "SPEC_ID", item.spec_id);
    }
    const auto add_locations = [&](const std::vector<InterfaceInfo>& values, const char* direction) {
      for (const InterfaceInfo& value : values) {
        const std::string name = value.name.empty() ? "" : "_" + value.name;
        if (value.location) add_constant(entry.name + direction + name, "LOCATION", *value.location);
      }
    };
    add_locations(entry.inputs, "_in");
    add_locations(entry.outputs, "_out");

    constexpr std::array kAxes{"WORKGROUP_SIZE_X", "WORKGROUP_SIZE_Y", "WORKGROUP_SIZE_Z"};
    for (size_t axis = 0; axis < kAxes.size(); ++axis) {
      if (entry.workgroup_size[axis] != 0) add_constant(entry.name, kAxes[axis], entry.workgroup_size[axis]);
    }
  }

  const Reflection& reflection_;
  const std::string& prefix_;
  bool (*is_reserved_)(std::string_view);
  Names names_{is_reserved_};
  std::vector<std::string> struct_names_;  ///< In step with the reflection's.
  std::set<std::string> declarations_;     ///< That have their constants.
  HostLayout layout_;
};

}  // namespace

HostLayout host_layout(const Reflection& reflection, const std::string& prefix, bool (*is_reserved)(std::string_view)) {
  return Builder(reflection, prefix, is_reserved).run();
}

}  // namespace wgslc::command
