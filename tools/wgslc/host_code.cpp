#include "host_code.hpp"

#include <algorithm>
#include <initializer_list>

#include "host_layout.hpp"
#include "wgslc/reflection_fields.hpp"

namespace wgslc::command {
namespace {

constexpr std::string_view kHeading = "Written by wgslc from a shader. Do not edit.";
constexpr std::string_view kRuntimeSized = "The first of as many as the buffer holds.";

/// `words` has a space on both sides of each.
bool is_among(std::string_view words, std::string_view name) { return words.contains(" " + std::string(name) + " "); }

bool is_reserved_in_c(std::string_view name) {
  constexpr std::string_view kWords =
      " alignas alignof and and_eq asm auto bitand bitor bool break case catch char class co_await co_return co_yield"
      " compl concept const const_cast consteval constexpr constinit continue contract_assert decltype default delete"
      " do double dynamic_cast else enum explicit export extern false float for friend goto if inline int long"
      " mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register"
      " reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast"
      " struct switch template this thread_local throw true try typedef typeid typename typeof typeof_unqual union"
      " unsigned using virtual void volatile while xor xor_eq"
      // Those of the headers that it includes, of compilers, and of windows.h.
      " NULL assert offsetof unreachable std errno i386 linux unix far near small ";
  const auto begins_with_any = [&](std::initializer_list<std::string_view> starts) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
  };
  const bool is_limit = begins_with_any({"INT", "UINT", "PTRDIFF_", "SIZE_", "SIG_ATOMIC_", "WCHAR_", "WINT_"}) &&
                        (name.ends_with("_MIN") || name.ends_with("_MAX") || name.ends_with("_WIDTH"));
  const bool is_standard_type =
      begins_with_any({"int", "uint", "char", "wchar", "size", "ptrdiff", "max_align", "nullptr"}) &&
      name.ends_with("_t");
  // Such as `_Bool` and `_WIN32`. Nothing reserved ends as a made name does.
  const bool is_implementations = name.size() > 1 && name[0] == '_' && name[1] >= 'A' && name[1] <= 'Z' &&
                                  name.find_last_not_of("0123456789") != name.rfind('_');
  return is_among(kWords, name) || is_limit || is_standard_type || is_implementations;
}

bool is_reserved_in_rust(std::string_view name) {
  return is_among(
      " Self abstract as async await become box break const continue crate do dyn else enum extern false final fn for"
      " gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait"
      " true try type typeof unsafe unsized use virtual where while yield f32 i32 i64 u8 u16 u32 u64 ",
      name);
}

std::string c_type(const HostField& field) {
  if (!field.structure.empty()) return "struct " + field.structure;  // A member may have its type's name.
  switch (field.scalar) {
    case ScalarType::f32: return "float";
    case ScalarType::i32: return "int32_t";
    case ScalarType::u32: return "uint32_t";
    case ScalarType::i64: return "int64_t";
    case ScalarType::u64: return "uint64_t";
    case ScalarType::f16: return "uint16_t";
    default: return "uint8_t";
  }
}

std::string rust_type(const HostField& field) {
  std::string type = field.structure.empty() ? std::string(text_of(field.scalar)) : field.structure;
  if (field.scalar == ScalarType::f16) type = "u16";
  if (field.is_padding()) type = "u8";
  for (size_t i = field.extents.size(); i-- > 0;) type = "[" + type + "; " + std::to_string(field.extents[i]) + "]";
  return type;
}

std::string c_struct(const HostStruct& host) {
  std::string text = "typedef struct " + host.name + " {\n";
  std::string assertions =
      "static_assert(sizeof(" + host.name + ") == " + std::to_string(host.size) + ", \"WGSL's size\");\n";
  for (const HostField& field : host.fields) {
    text += "  " + c_type(field) + " " + field.name;
    for (const uint32_t extent : field.extents) text += "[" + std::to_string(extent) + "]";
    text += field.is_runtime_sized ? "; /* " + std::string(kRuntimeSized) + " */\n" : ";\n";
    if (field.is_padding()) continue;
    assertions += "static_assert(offsetof(" + host.name + ", " + field.name + ") == " + std::to_string(field.offset) +
                  ", \"WGSL's offset\");\n";
  }
  return text + "} " + host.name + ";\n" + assertions;
}

std::string rust_struct(const HostStruct& host) {
  std::string text = "#[allow(dead_code, non_camel_case_types, non_snake_case)]\n#[derive(Clone, Copy)]\n#[repr(C)]\n";
  text += "pub struct " + host.name + " {\n";
  std::string assertions =
      "const _: () = assert!(::core::mem::size_of::<" + host.name + ">() == " + std::to_string(host.size) + ");\n";
  for (const HostField& field : host.fields) {
    if (field.is_runtime_sized) text += "    /// " + std::string(kRuntimeSized) + "\n";
    text += "    pub " + field.name + ": " + rust_type(field) + ",\n";
    if (field.is_padding()) continue;
    assertions += "const _: () = assert!(::core::mem::offset_of!(" + host.name + ", " + field.name +
                  ") == " + std::to_string(field.offset) + ");\n";
  }
  return text + "}\n" + assertions + "impl ::core::default::Default for " + host.name +
         " {\n    fn default() -> Self {\n        // SAFETY: it holds only numbers.\n"
         "        unsafe { ::core::mem::zeroed() }\n    }\n}\n";
}

}  // namespace

std::string c_declarations(const Reflection& reflection, const std::string& prefix) {
  const HostLayout layout = host_layout(reflection, prefix, is_reserved_in_c);
  std::string text = "/* " + std::string(kHeading) + " */\n#pragma once\n\n";
  text += "#include <assert.h>\n#include <stddef.h>\n#include <stdint.h>\n";
  for (const HostStruct& host : layout.structs) text += "\n" + c_struct(host);
  if (!layout.constants.empty()) text += "\n";
  // A macro would take its name from the whole program, and C's enumerators must fit an int.
  for (const auto& [name, value] : layout.constants) {
    const std::string definition = name + " = " + std::to_string(value);
    text += value <= INT32_MAX ? "enum { " + definition + " };\n" : "static const uint32_t " + definition + "u;\n";
  }
  return text;
}

std::string rust_declarations(const Reflection& reflection, const std::string& prefix) {
  const HostLayout layout = host_layout(reflection, prefix, is_reserved_in_rust);
  std::string text = "// " + std::string(kHeading) + "\n";
  for (const HostStruct& host : layout.structs) text += "\n" + rust_struct(host);
  if (!layout.constants.empty()) text += "\n";
  for (const auto& [name, value] : layout.constants) {
    text += "#[allow(dead_code)]\npub const " + name + ": u32 = " + std::to_string(value) + ";\n";
  }
  return text;
}

}  // namespace wgslc::command
