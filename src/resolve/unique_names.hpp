// Two modules may declare one name, which a host, a debugger and a browser could not tell apart.
#pragma once

#include <forward_list>
#include <span>
#include <string>
#include <unordered_set>

#include "resolve/resolution.hpp"

namespace wgslc {

// A declaration that the root shows as its own, under this name.
struct Export {
  DeclarationId declaration{};
  std::string_view name;
};

// Adds "_2", "_3" and so on to `wanted` until it is not taken, and takes it.
std::string_view take_free_name(std::string_view wanted, std::unordered_set<std::string_view>& taken,
                                std::forward_list<std::string>& made_names);

// The root and its exports keep their names. Where others collide, each gets its module's path: `package_lights_pi`.
void make_names_unique(Resolution& resolution, std::span<const Export> exports,
                       std::forward_list<std::string>& made_names);

}  // namespace wgslc
