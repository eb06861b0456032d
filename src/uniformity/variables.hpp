// The values of a function's variables along its control flow (§15.2.5). Every change goes in a log, and a join looks
// only at the changes since its last incoming edge. So the cost follows the assignments, not the number of variables
// times the number of branches.
#pragma once

#include "base/hash_map.hpp"
#include "uniformity/graph.hpp"

namespace wgslc {

class Variables {
 public:
  // A place where paths of control flow meet.
  struct Join {
    uint32_t id = 0;
    InstId construct{};  // Variables declared after it are out of scope at the join.
    uint32_t start = 0;  // In the log.
    uint32_t cursor = 0;
    uint32_t first_phi = 0;
    bool reached = false;
  };

  // A variable is named by the instruction that declares it, or by its pointer parameter.
  Variables(Graph& graph, Budget& budget, Range code)
      : graph_(graph), budget_(budget), first_(code.begin), states_(code.size(), {}), phis_(1, {}) {}

  [[nodiscard]] Node get(InstId variable) { return state(variable).value; }
  void declare(InstId variable, Node value) { state(variable).value = value; }

  void set(InstId variable, Node value) {
    budget_.spend(kStepsPerChange);
    log_.add({variable, get(variable)});
    state(variable).value = value;
  }

  [[nodiscard]] uint32_t now() const { return log_.size(); }

  // Gives the variables declared before `construct` the values that they had at `time`.
  void rewind(uint32_t time, InstId construct) {
    for_each_changed(time, construct, [&](InstId variable, Node old) {
      if (get(variable) != old) set(variable, old);
    });
  }

  Join begin_join(InstId construct) {
    return {.id = ++joins_, .construct = construct, .start = now(), .cursor = now()};
  }

  // Control flow goes from here to the join.
  void arrive(Join& join) {
    for_each_changed(join.cursor, join.construct, [&](InstId variable, Node old) {
      Node& phi = phi_nodes_[pair_key(join.id, variable)];
      if (phi == Node::uniform) {
        phi = graph_.add();
        join.first_phi = static_cast<uint32_t>(phis_.add({variable, phi, join.first_phi}));
        if (join.reached) graph_.connect(phi, old);
      }
      graph_.connect(phi, get(variable));
    });
    join.cursor = now();
    join.reached = true;
  }

  // Goes on from the join.
  void leave(const Join& join) {
    rewind(join.start, join.construct);
    for (uint32_t at = join.first_phi; at != 0; at = phis_[at].next) set(phis_[at].variable, phis_[at].node);
  }

 private:
  // A change brings a node and often a phi with it, which take as much memory as several edges.
  static constexpr uint32_t kStepsPerChange = 4;

  struct State {
    Node value{};
    uint32_t visit = 0;
  };

  struct Change {
    InstId variable;
    Node old;
  };

  struct Phi {
    InstId variable{};
    Node node{};
    uint32_t next = 0;
  };

  State& state(InstId variable) { return states_[index_of(variable) - first_]; }

  // Calls `visit(variable, its value at time)` once for each variable that has changed since.
  template <class Visit>
  void for_each_changed(uint32_t time, InstId construct, Visit visit) {
    const uint32_t end = now();
    budget_.spend(end - time);
    ++visit_;
    for (; time < end; ++time) {
      const Change change = log_[time];
      if (change.variable > construct || state(change.variable).visit == visit_) continue;
      state(change.variable).visit = visit_;
      visit(change.variable, change.old);
    }
  }

  Graph& graph_;
  Budget& budget_;
  uint32_t first_;
  Vector<State, 256> states_;
  Vector<Change, 64> log_;
  Vector<Phi, 32> phis_;
  HashMap<Node> phi_nodes_;
  uint32_t joins_ = 0;
  uint32_t visit_ = 0;
};

}  // namespace wgslc
