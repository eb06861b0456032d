// The overloads of builtins, parsed at compile time from the notation of lang/builtins.def.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "lang/opaque_types.hpp"
#include "lang/textures.hpp"
#include "lang/vocabulary.hpp"

namespace wgslc {

// A count of rows or columns: 1 to 4, or a variable that is the same wherever one overload uses it.
enum class Extent : uint8_t { one = 1, n = 5, c, r, k, end };

// What a parameter or result accepts.
struct Pattern {
  enum class Kind : uint8_t {
    none,
    numeric,
    texture,
    opaque,
    ray_query_pointer,
    ray_desc,
    atomic_pointer,
    workgroup_atomic_pointer,
    array_pointer,  // To a runtime-sized array.
    buffer_pointer,
    workgroup_pointer,  // To a constructible type.
    pointee,            // The results, from here on.
    frexp_result,
    modf_result,
    exchange_result,
    ray_intersection,
  };
  enum class Element : uint8_t {
    fixed,     // `scalar`.
    t,         // The overload's type variable.
    integer,   // i32 or u32, whatever the other arguments are.
    exponent,  // AbstractInt if T is abstract, else i32.
  };
  // What a texture builtin's parameter is for, from its name.
  enum class Role : uint8_t {
    t,
    s,
    coords,
    array_index,
    level,
    sample_index,
    bias,
    depth_ref,
    ddx,
    ddy,
    offset,
    component,
    value,
    other
  };

  Kind kind = Kind::none;
  Element element = Element::fixed;
  Scalar scalar = Scalar::none;
  Extent rows = Extent::one;
  Extent columns = Extent::one;
  bool or_scalar = false;  // `rows` may be 1.
  Role role = Role::other;
  OpaqueType opaque{};
  bool is_atomic = false;  // Of a storage texture, which must then have that access.
  uint8_t accesses = 7;    // Of a storage texture, a bit for each Access.
  uint32_t textures = 0;   // A bit for each TextureType.
};

struct Overload {
  std::array<Pattern, 7> parameters;
  Pattern result;
  uint8_t least = 0;  // Arguments.
  uint8_t most = 0;
  ScalarSet scalars = 0;         // What T may be.
  ScalarSet native_scalars = 0;  // Those of them that WGSL itself does not allow here.
  std::string_view text;         // From the opening parenthesis to the result.
};

// Any mistake in a signature makes the parser's evaluation non-constant, and so fails the build.
class SignatureParser {
 public:
  explicit constexpr SignatureParser(std::string_view text) : text_(text) {}

  // overload: (scalar_set ' ')? '(' parameters ')' (' -> ' pattern)? ';'
  constexpr Overload overload() {
    Overload result;
    accept(" ");
    while (!text_.starts_with('(')) {
      const bool is_native = accept("+");
      const ScalarSet set = scalar_set(word());
      result.scalars |= set;
      result.native_scalars |= is_native ? set : set & kWideScalars;
      if (!accept("|")) accept(" ");
    }
    const std::string_view start = text_;
    for (accept("("); !accept(")"); accept(", ")) {
      const std::string_view name = word();
      if (!accept("?")) ++result.least;
      accept(": ");
      Pattern& parameter = result.parameters[result.most++] = pattern();
      parameter.role = find_name<Pattern::Role>(kRoles, name).value_or(Pattern::Role::other);
    }
    if (accept(" -> ")) result.result = pattern();
    result.text = start.substr(0, start.size() - text_.size());
    accept(";");
    return result;
  }

 private:
  using Kind = Pattern::Kind;
  static constexpr std::string_view kRoles[] = {"t",    "s",         "coords", "array_index", "level",  "sample_index",
                                                "bias", "depth_ref", "ddx",    "ddy",         "offset", "component",
                                                "value"};

  constexpr bool accept(std::string_view prefix) {
    if (!text_.starts_with(prefix)) return false;
    text_.remove_prefix(prefix.size());
    return true;
  }

  constexpr std::string_view word() {
    size_t length = 0;
    while (length < text_.size() && (text_[length] >= 'A' || (text_[length] >= '0' && text_[length] <= '9')) &&
           text_[length] != '|') {
      ++length;
    }
    const std::string_view result = text_.substr(0, length);
    text_.remove_prefix(length);
    return result;
  }

  static constexpr ScalarSet scalar_set(std::string_view name) {
    if (name == "float") return kFloats;
    if (name == "integer") return kSigned | kUnsigned;
    if (name == "signed") return kFloats | kSigned;
    if (name == "number") return kFloats | kSigned | kUnsigned;
    return scalar_bit(find_name<Scalar>(kScalars, name).value());
  }

  static constexpr Extent extent(char c) {
    if (c <= '4') return static_cast<Extent>(c - '0');
    return c == 'N' ? Extent::n : c == 'C' ? Extent::c : c == 'R' ? Extent::r : Extent::k;
  }

  constexpr Pattern pattern() {
    SignatureParser ahead = *this;
    if (const auto opaque = find_name<OpaqueType>(kOpaqueTypes, ahead.word())) {
      *this = ahead;
      return {.kind = Kind::opaque, .opaque = *opaque};
    }
    if (accept("ptr<function, ray_query>")) return {.kind = Kind::ray_query_pointer};
    if (accept("RayDesc")) return {.kind = Kind::ray_desc};
    if (accept("RayIntersection")) return {.kind = Kind::ray_intersection};
    if (accept("ptr<AS, atomic<T>, read_write>")) return {.kind = Kind::atomic_pointer};
    if (accept("ptr<workgroup, atomic<T>>")) return {.kind = Kind::workgroup_atomic_pointer};
    if (accept("ptr<AS, array<E>, AM>")) return {.kind = Kind::array_pointer};
    if (accept("ptr<AS, buffer, AM>")) return {.kind = Kind::buffer_pointer};
    if (accept("ptr<workgroup, S>")) return {.kind = Kind::workgroup_pointer};
    if (accept("S")) return {.kind = Kind::pointee};
    if (accept("__frexp_result")) return {.kind = Kind::frexp_result};
    if (accept("__modf_result")) return {.kind = Kind::modf_result};
    if (accept("__atomic_compare_exchange_result<T>")) return {.kind = Kind::exchange_result};
    return text_.starts_with("texture") ? texture() : numeric();
  }

  // numeric: element | 'V' ('<' element '>')? | 'vec' extent '<' element '>' | 'mat' extent 'x' extent '<' element '>'
  constexpr Pattern numeric() {
    Pattern result{.kind = Kind::numeric, .element = Pattern::Element::t};
    if (accept("V")) {
      result.rows = Extent::n;
      result.or_scalar = true;
    } else if (accept("vec")) {
      result.rows = extent(word()[0]);
    } else if (accept("mat")) {
      const std::string_view size = word();
      result.columns = extent(size[0]);
      result.rows = extent(size[2]);
    } else {
      element(result);
    }
    if (accept("<")) {
      element(result);
      accept(">");
    }
    return result;
  }

  constexpr void element(Pattern& pattern) {
    if (accept("T")) {
      pattern.element = Pattern::Element::t;
    } else if (accept("i32|u32")) {
      pattern.element = Pattern::Element::integer;
    } else if (accept("i32|AbstractInt")) {
      pattern.element = Pattern::Element::exponent;
    } else {
      pattern.element = Pattern::Element::fixed;
      pattern.scalar = find_name<Scalar>(kScalars, word()).value();
    }
  }

  // texture: name ('<' (element | 'F, atomic' | 'F, ' access ('|' access)*) '>')? ('|' texture)?
  constexpr Pattern texture() {
    Pattern result{.kind = Kind::texture};
    do {
      result.textures |= 1U << find_name<uint32_t>(kTextures, word()).value();
      if (accept("<F, atomic")) {
        result.element = Pattern::Element::t;
        result.is_atomic = true;
      } else if (accept("<F, ")) {
        result.element = Pattern::Element::t;
        result.accesses = 0;
        do {
          result.accesses |= static_cast<uint8_t>(1U << find_name<uint32_t>(kAccessNames, word()).value());
        } while (accept("|"));
      } else if (accept("<")) {
        element(result);
      }
      accept(">");
    } while (accept("|"));
    return result;
  }

  std::string_view text_;
};

constexpr size_t count_overloads(std::string_view signatures) {
  return static_cast<size_t>(std::count(signatures.begin(), signatures.end(), ';'));
}

template <size_t kCount>
constexpr std::array<Overload, kCount> parse_overloads(std::string_view signatures) {
  std::array<Overload, kCount> overloads{};
  SignatureParser parser(signatures);
  for (Overload& overload : overloads) overload = parser.overload();
  return overloads;
}

}  // namespace wgslc
