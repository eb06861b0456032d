// From the root's syntax to resolved names (§5), loading what it imports on the way.
#pragma once

#include <forward_list>
#include <optional>
#include <span>
#include <string>

#include "resolve/resolution.hpp"
#include "wgslc/options.hpp"

namespace wgslc {

// Parses files as WESL, adds them to the module's sources, and reports their syntax errors.
class ModuleLoader {
 public:
  // Gives nothing if there is no such file.
  virtual std::optional<ParsedFile> load(const std::string& name, Span wanted_at) = 0;

  // For a declaration that is made from the options.
  virtual ParsedFile parse_option(std::string_view text) = 0;

 protected:
  ~ModuleLoader() = default;
};

struct ResolveInput {
  std::span<const ParsedFile> roots;  // The root, then the files that are joined to it.
  const ModuleOptions& options;
  ModuleLoader& loader;
  std::forward_list<std::string>& made_names;  // Keeps the qualified names, for as long as they are in use.
};

void resolve(const ResolveInput& input, Resolution& resolution, Diagnostics& diagnostics);

}  // namespace wgslc
