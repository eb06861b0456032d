#include "lang/builtins.hpp"

#include "lang/shortcuts.hpp"

namespace wgslc {
namespace {

#define BUILTIN(id, name, signatures, ...) \
  constexpr auto k_##id##_overloads = parse_overloads<count_overloads(signatures)>(signatures);
#include "lang/builtins.def"

constexpr std::span<const Overload> kOverloads[] = {
#define BUILTIN(id, ...) k_##id##_overloads,
#include "lang/builtins.def"
};

}  // namespace

constinit const std::array<Shortcuts, std::size(kBuiltins)> kShortcuts = {
#define BUILTIN(id, ...) shortcuts_for(k_##id##_overloads),
#include "lang/builtins.def"
};

std::span<const Overload> overloads_of(Builtin builtin) { return kOverloads[index_of(builtin)]; }

}  // namespace wgslc
