// Most calls of builtins and operators have a few scalars or vectors of one size, all of one scalar type. A table that
// is made from the signatures gives the overload for each such call, so that none has to be matched.
#pragma once

#include <array>
#include <span>

#include "lang/builtins.hpp"

namespace wgslc {

struct Shortcut {
  ScalarSet scalars = 0;  // What the arguments may become.
  uint8_t overload = 0;
  Scalar result = Scalar::none;  // None for that of the arguments.
  bool gives_scalar = false;     // Whatever the arguments are.
};

constexpr uint32_t kMostShortcutArguments = 3;

// The form of a call is a 1, and then a bit for each argument, which is set for a vector.
using Shortcuts = std::array<Shortcut, 2U << kMostShortcutArguments>;

constexpr Shortcuts shortcuts_for(std::span<const Overload> overloads) {
  const auto is_plain = [](const Pattern& pattern) {
    return pattern.kind == Pattern::Kind::numeric && pattern.columns == Extent::one &&
           (pattern.rows == Extent::one || pattern.rows == Extent::n) &&
           (pattern.element == Pattern::Element::t || pattern.element == Pattern::Element::fixed);
  };

  Shortcuts shortcuts{};
  for (const Overload& overload : overloads) {
    bool qualifies = overload.least == overload.most && overload.most <= kMostShortcutArguments && overload.most != 0 &&
                     is_plain(overload.result);
    const Scalar fixed = overload.parameters[0].scalar;
    uint32_t form_of_vectors = 1;
    bool may_be_scalars = true;
    for (const Pattern& parameter : std::span(overload.parameters).first(overload.most)) {
      qualifies = qualifies && is_plain(parameter) && parameter.scalar == fixed;
      form_of_vectors = form_of_vectors * 2 + (parameter.rows == Extent::n ? 1 : 0);
      may_be_scalars = may_be_scalars && (parameter.rows == Extent::one || parameter.or_scalar);
    }
    if (!qualifies) continue;

    const Shortcut shortcut{.scalars = fixed == Scalar::none ? overload.scalars : scalar_bit(fixed),
                            .overload = static_cast<uint8_t>(&overload - overloads.data()),
                            .result = overload.result.scalar,
                            .gives_scalar = overload.result.rows == Extent::one};
    shortcuts[form_of_vectors] = shortcut;
    if (may_be_scalars) shortcuts[1U << overload.most] = shortcut;
  }
  return shortcuts;
}

extern const std::array<Shortcuts, std::size(kBuiltins)> kShortcuts;

}  // namespace wgslc
