// Turns the library's results into plain data: JSON for the command, and dictionaries or objects for the packages.
//
// A `Host` has a `Value`, and static functions to make one: `null()`, `of(bool)`, `of(int64_t)`, `of(double)`,
// `of(std::string_view)`, `list()` with `append(list, item)`, and `object()` with `set(object, key, value)`.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>

#include "wgslc/diagnostic.hpp"
#include "wgslc/reflection_fields.hpp"

namespace wgslc::tools {

constexpr std::string_view name_of(Severity severity) {
  if (severity == Severity::error) return "error";
  return severity == Severity::warning ? "warning" : "info";
}

template <typename Host>
class Trees {
 public:
  using Value = typename Host::Value;

  /// Of reflection, or any part of it. What is absent or empty in C++ is null, so objects of one kind have the same
  /// keys.
  template <typename T>
  static Value of(const T& item) {
    if constexpr (std::same_as<T, bool> || std::floating_point<T>) {
      return Host::of(item);
    } else if constexpr (std::integral<T>) {
      return Host::of(static_cast<int64_t>(item));
    } else if constexpr (std::is_enum_v<T>) {
      return of(text_of(item));
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      return item.empty() ? Host::null() : Host::of(std::string_view(item));
    } else if constexpr (requires { item.has_value(); }) {
      return item ? of(*item) : Host::null();
    } else if constexpr (std::ranges::range<T>) {
      return list_of(item, [](const auto& element) { return of(element); });
    } else {
      Value object = Host::object();
      for_each_field(item, [&](const char* key, const auto& field) { Host::set(object, key, of(field)); });
      retype_numbers(item, object);
      return object;
    }
  }

  /// `file_of(range)` gives the name to show for a range's file.
  template <typename FileOf>
  static Value of_diagnostics(const std::vector<Diagnostic>& diagnostics, FileOf file_of) {
    const auto located = [&](Value object, const auto& said) {
      Host::set(object, "message", Host::of(std::string_view(said.message)));
      Host::set(object, "file", Host::of(std::string_view(file_of(said.range))));
      Host::set(object, "line", of(said.range.begin.line));
      Host::set(object, "column", of(said.range.begin.column));
      Host::set(object, "end_line", of(said.range.end.line));
      Host::set(object, "end_column", of(said.range.end.column));
      return object;
    };
    return list_of(diagnostics, [&](const Diagnostic& diagnostic) {
      Value object = Host::object();
      Host::set(object, "severity", of(name_of(diagnostic.severity)));
      Host::set(object, "code", Host::of(std::string_view(diagnostic.code)));
      object = located(std::move(object), diagnostic);
      Host::set(object, "notes",
                list_of(diagnostic.notes, [&](const Note& note) { return located(Host::object(), note); }));
      return object;
    });
  }

 private:
  template <typename Range, typename Convert>
  static Value list_of(const Range& items, Convert convert) {
    Value list = Host::list();
    for (const auto& item : items) Host::append(list, convert(item));
    return list;
  }

  /// C++ holds the value of any scalar in a double.
  static Value number(ScalarType type, double value) {
    if (type == ScalarType::boolean) return Host::of(value != 0);
    const bool is_float = type == ScalarType::f16 || type == ScalarType::f32 || type == ScalarType::abstract_float;
    return is_float ? Host::of(value) : Host::of(static_cast<int64_t>(value));
  }

  template <typename T>
  static void retype_numbers(const T& info, Value& object) {
    if constexpr (std::same_as<T, OverrideInfo>) {
      if (info.value) Host::set(object, "value", number(info.type, *info.value));
    } else if constexpr (std::same_as<T, ConstantInfo>) {
      Host::set(object, "values", list_of(info.values, [&](double value) { return number(info.scalar, value); }));
    }
  }
};

}  // namespace wgslc::tools
