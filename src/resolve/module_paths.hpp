// The module paths that a shader names, as a tree whose top level is the packages. Equal paths have equal ids.
#pragma once

#include <string>

#include "lang/name_index.hpp"

namespace wgslc {

enum class PathId : uint32_t { none };

class ModulePaths {
 public:
  explicit ModulePaths(Budget& budget) : children_(budget) {}

  // With no parent, it is a package. The segment's text must outlive this.
  PathId child(PathId parent, const KeyedName& segment) {
    PathId& id = children_.at(index_of(parent), segment);
    if (id == PathId::none) {
      id = nodes_.next_id();
      nodes_.emplace(segment.text, parent, parent == PathId::none ? id : package(parent));
    }
    return id;
  }

  // From segments that are joined by "::".
  PathId parse(std::string_view text) {
    for (PathId path = PathId::none;;) {
      const size_t end = text.find("::");
      path = child(path, KeyedName::of(text.substr(0, end)));
      if (end == std::string_view::npos) return path;
      text.remove_prefix(end + 2);
    }
  }

  [[nodiscard]] PathId parent(PathId path) const { return nodes_[path].parent; }
  [[nodiscard]] PathId package(PathId path) const { return nodes_[path].package; }
  [[nodiscard]] uint32_t size() const { return nodes_.size(); }

  [[nodiscard]] std::string text(PathId path) const {
    Vector<std::string_view, 8> segments;
    size_t length = 0;
    for (; path != PathId::none; path = parent(path)) {
      segments.add(nodes_[path].segment);
      length += segments.back().size() + 2;
    }
    std::string text;
    text.reserve(length - 2);
    text = segments.pop();
    while (!segments.empty()) text.append("::").append(segments.pop());
    return text;
  }

 private:
  struct Node {
    std::string_view segment;
    PathId parent{};
    PathId package{};
  };

  Vector<Node, 32, PathId> nodes_{1, {}};
  NameIndex<PathId, 32> children_;
};

}  // namespace wgslc
