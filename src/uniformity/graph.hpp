// One function's uniformity graph, and the summary that its callers see. An edge from A to B says that A is uniform
// only if B is.
#pragma once

#include <cstdint>

#include "base/budget.hpp"
#include "base/vector.hpp"
#include "ir/program.hpp"

namespace wgslc {

// `uniform` stands for everything that depends on nothing, and has no edges to or from it.
enum class Node : uint32_t { uniform };

// What a node stands for, where a summary or a message needs to know.
enum class NodeKind : uint8_t {
  plain,
  start,     // Control flow at the start of the function.
  argument,  // The value of a parameter. inst: the parameter.
  contents,  // What a function-space pointer parameter points to at the start. inst: the parameter.
  varying,   // May be non-uniform. inst: the load, call or parameter that makes it so.
  branch,    // Control flow after a condition. inst: the branch.
  assigned,  // A variable's value. inst: the store.
  called,    // What a call returns or writes. inst: the call.
  gathered,  // A structure that is made from its members. inst: the constructor.
};

class Graph {
 public:
  struct Info {
    NodeKind kind = NodeKind::plain;
    InstId inst{};
    uint32_t first_edge = 0;
  };

  struct Edge {
    Node to{};
    uint32_t next = 0;
  };

  explicit Graph(Budget& budget) : budget_(budget) {}

  void clear() {
    nodes_.resize(0);
    nodes_.add({});
    edges_.resize(1);
  }

  [[nodiscard]] uint32_t size() const { return nodes_.size(); }
  const Info& operator[](Node node) const { return nodes_[node]; }

  Node add(NodeKind kind = NodeKind::plain, InstId inst = {}) { return nodes_.add({kind, inst}); }

  void connect(Node from, Node to) {
    if (to == Node::uniform) return;
    budget_.spend(1);
    nodes_[from].first_edge = static_cast<uint32_t>(edges_.add({to, nodes_[from].first_edge}));
  }

  Node add(NodeKind kind, InstId inst, Node a, Node b = Node::uniform) {
    const Node node = add(kind, inst);
    connect(node, a);
    connect(node, b);
    return node;
  }

  // A node that is uniform if both are. Most expressions need no new one.
  Node join(Node a, Node b) {
    if (a == b || b == Node::uniform) return a;
    return a == Node::uniform ? b : add(NodeKind::plain, {}, a, b);
  }

  template <class Visit>
  void for_each_edge(Node from, Visit visit) const {
    for (uint32_t edge = nodes_[from].first_edge; edge != 0; edge = edges_[edge].next) visit(edges_[edge].to);
  }

 private:
  Budget& budget_;
  Vector<Info, 128, Node> nodes_;
  Vector<Edge, 256> edges_;
};

// Why something must be uniform.
struct Demand {
  enum class Of : uint8_t { control_flow, argument, contents };

  FilterSeverity severity = FilterSeverity::off;
  InstId builtin{};  // The collective operation at the end of the calls.
  InstId site{};     // The call in this function that leads to it.
  Of of{};           // What that call needs to be uniform.
  uint32_t argument = 0;
  InstId branch{};  // In a parameter's summary: the condition through which the parameter matters, if any.
};

// A node that must be uniform.
struct Requirement {
  Demand demand;
  Node node{};
};

// A function's result, and what it leaves behind each pointer parameter, are terms: lists of dependencies. What several
// of them have in common is a term of its own, so that a call costs the sum of their sizes and not the product.
struct Dependency {
  enum class Kind : uint8_t { varying, argument, contents, term };

  Kind kind{};
  uint32_t index = 0;  // The InstId that varies, a parameter, or a Term.
};

enum class Term : uint32_t { none };  // Numbered from 1 in each function.

struct ParameterSummary {
  Demand value;
  Demand contents;
  Term output{};
};

// §15.2.3's tags, for all functions in one uniformity scope.
struct Summaries {
  struct OfFunction {
    Demand call_site;
    Range terms;
    Term result{};
  };

  Vector<OfFunction, 16, FunctionId> functions;
  Vector<ParameterSummary, 32> parameters;  // In step with `Program::parameters`.
  Vector<Range, 16> terms;
  Vector<Dependency, 64> dependencies;
};

// A function's graph, with the nodes that matter outside it.
struct FunctionGraph {
  explicit FunctionGraph(Budget& budget) : graph(budget) {}

  Graph graph;
  Vector<Requirement, 16> requirements;
  Node result{};
  Vector<Node, 16> outputs;  // For each parameter, its contents at the end.
};

}  // namespace wgslc
