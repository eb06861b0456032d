// WGSL's small closed sets: address spaces, stages, attributes and so on. Each enumeration is followed
// by its table, in the same order.
#pragma once

#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

#include "base/text.hpp"
#include "base/vector.hpp"
#include "lang/scalars.hpp"
#include "wgslc/diagnostic.hpp"
#include "wgslc/reflection.hpp"

namespace wgslc {

// A table's row is a name, or a structure with one.
constexpr std::string_view row_name(std::string_view row) { return row; }
template <class Row>
constexpr auto row_name(const Row& row) -> decltype(row.name) {
  return row.name;
}

template <class Enum, class Table>
constexpr std::optional<Enum> find_name(const Table& table, std::string_view name) {
  for (size_t i = 0; i < std::size(table); ++i) {
    const std::string_view row = row_name(table[i]);
    if (row.size() == name.size() && (name.empty() || row[0] == name[0]) && row == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

// The end of a message about a name that is not in `table`: the nearest name, or else all of a few.
template <class Table>
std::string suggest_name(const Table& table, std::string_view name) {
  constexpr size_t kMostListed = 16;
  constexpr size_t kMostCompared = 256;
  Suggestion suggestion(name);
  std::string all;
  for (const auto& row : std::span(table).first(std::min(std::size(table), kMostCompared))) {
    suggestion.consider(row_name(row));
    if (std::size(table) <= kMostListed) all += format(all.empty() ? "; the choices are {}" : ", {}", row_name(row));
  }
  return suggestion.text().empty() ? all : suggestion.text();
}

enum class AddressSpace : uint8_t { function, private_, workgroup, uniform, storage, immediate, handle };
inline constexpr std::string_view kAddressSpaceNames[] = {"function", "private", "workgroup",
                                                          "uniform",  "storage", "immediate"};
constexpr std::string_view name_of(AddressSpace s) {
  return s == AddressSpace::handle ? "handle" : kAddressSpaceNames[index_of(s)];
}

// Its memory comes from the host, so it has a layout.
constexpr bool is_host_shared(AddressSpace s) {
  return s == AddressSpace::uniform || s == AddressSpace::storage || s == AddressSpace::immediate;
}

inline constexpr std::string_view kAccessNames[] = {"read", "write", "read_write"};
constexpr std::string_view name_of(Access access) { return kAccessNames[index_of(access)]; }
constexpr Access default_access(AddressSpace s) {
  return is_host_shared(s) || s == AddressSpace::handle ? Access::read : Access::read_write;
}

// The memory that a pointer or reference leads to, in one byte.
class Region {
 public:
  Region() = default;
  Region(AddressSpace space, Access access) : bits_(static_cast<uint8_t>(index_of(space) | index_of(access) << 4)) {}

  [[nodiscard]] AddressSpace space() const { return static_cast<AddressSpace>(bits_ & 15); }
  [[nodiscard]] Access access() const { return static_cast<Access>(bits_ >> 4); }

 private:
  uint8_t bits_ = 0;
};

inline constexpr std::string_view kStageNames[] = {"vertex", "fragment", "compute"};
constexpr std::string_view name_of(Stage stage) { return kStageNames[index_of(stage)]; }

using Stages = uint8_t;
constexpr Stages stage_bit(Stage stage) { return static_cast<Stages>(1U << index_of(stage)); }
constexpr Stages kVertex = stage_bit(Stage::vertex);
constexpr Stages kFragment = stage_bit(Stage::fragment);
constexpr Stages kCompute = stage_bit(Stage::compute);
constexpr Stages kAllStages = kVertex | kFragment | kCompute;

enum class DiagnosticRule : uint8_t {
  derivative_uniformity,
  subgroup_uniformity,
  workgroup_race,
  workgroup_index,
  subgroup_matrix_uniformity,  // It has no row, since it is known only with its extension.
};
inline constexpr std::string_view kDiagnosticRuleNames[] = {"derivative_uniformity", "subgroup_uniformity",
                                                            "wgslc.workgroup_race", "wgslc.workgroup_index"};

// A severity as a diagnostic filter gives it.
enum class FilterSeverity : uint8_t { error, warning, info, off };
inline constexpr std::string_view kSeverityNames[] = {"error", "warning", "info", "off"};

// Apart from `off`, the two enumerations agree.
constexpr Severity severity_of(FilterSeverity filter) { return static_cast<Severity>(filter); }
constexpr FilterSeverity filter_of(Severity severity) { return static_cast<FilterSeverity>(severity); }
static_assert(severity_of(FilterSeverity::warning) == Severity::warning &&
              filter_of(Severity::info) == FilterSeverity::info);

// clang-format off
enum class Attribute : uint8_t {
  align, binding, blend_src, builtin, compute, diagnostic, fragment, group, id, interpolate, invariant, location,
  must_use, size, subgroup_size, vertex, workgroup_size, early_depth_test,
  unknown,  // It has no row.
};
// clang-format on

constexpr bool is_stage(Attribute a) {
  return a == Attribute::vertex || a == Attribute::fragment || a == Attribute::compute;
}

struct AttributeRow {
  std::string_view name;
  uint8_t least_arguments;
  uint8_t most_arguments;
  std::string_view applies_to;
  bool takes_context_names = false;  // Its arguments are context-dependent names, not expressions.
};

inline constexpr AttributeRow kAttributes[] = {
    {"align", 1, 1, "structure members"},
    {"binding", 1, 1, "buffer, texture and sampler variables"},
    {"blend_src", 1, 1, "structure members"},
    {"builtin", 1, 2, "structure members and an entry point's parameters and return type", true},
    {"compute", 0, 0, "functions"},
    {"diagnostic", 2, 2, "functions, blocks, and if, switch and loop statements", true},
    {"fragment", 0, 0, "functions"},
    {"group", 1, 1, "buffer, texture and sampler variables"},
    {"id", 1, 1, "overrides"},
    {"interpolate", 1, 2, "structure members and an entry point's parameters and return type", true},
    {"invariant", 0, 0, "structure members and an entry point's parameters and return type"},
    {"location", 1, 1, "structure members and an entry point's parameters and return type"},
    {"must_use", 0, 0, "functions"},
    {"size", 1, 1, "structure members"},
    {"subgroup_size", 1, 1, "compute entry points"},
    {"vertex", 0, 0, "functions"},
    {"workgroup_size", 1, 3, "compute entry points"},
    {"early_depth_test", 1, 1, "fragment entry points", true},
};
constexpr const AttributeRow& row_of(Attribute attribute) { return kAttributes[index_of(attribute)]; }

enum class Interpolation : uint8_t { perspective, linear, flat };
inline constexpr std::string_view kInterpolationNames[] = {"perspective", "linear", "flat"};

enum class Sampling : uint8_t { center, centroid, sample, first, either };
inline constexpr std::string_view kSamplingNames[] = {"center", "centroid", "sample", "first", "either"};

constexpr bool is_flat(Sampling sampling) { return sampling == Sampling::first || sampling == Sampling::either; }

enum class DepthMode : uint8_t { less, greater, any };
inline constexpr std::string_view kDepthModeNames[] = {"less", "greater"};

enum class EarlyDepthTest : uint8_t { force, greater_equal, less_equal, unchanged, none };
inline constexpr std::string_view kEarlyDepthTestNames[] = {"force", "greater_equal", "less_equal", "unchanged"};

}  // namespace wgslc
