// Finds what a declaration statically accesses (§13.3).
#pragma once

#include <span>

#include "base/budget.hpp"
#include "ir/program.hpp"

namespace wgslc {

class Reach {
 public:
  Reach(const Program& program, Diagnostics& diagnostics)
      : program_(program),
        budget_(diagnostics, "finding what each entry point uses"),
        visits_(program.declarations.size(), 0) {}

  // Each declaration comes after those that it uses, and `root` is last. The list lasts until the next call.
  std::span<const DeclarationId> from(DeclarationId root) {
    found_.clear();
    ++visit_;
    enter(root);
    while (!path_.empty()) {
      Step& step = path_.back();
      if (step.rest.empty()) {
        found_.add(path_.pop().declaration);
      } else if (const DeclarationId next = program_.mentions[step.rest.begin++]; visits_[next] != visit_) {
        enter(next);
      }
    }
    return found_;
  }

  // Calls `visit(id, global)` for the variables in a list from `from`.
  template <class Visit>
  static void for_each_global(const Program& program, std::span<const DeclarationId> reached, Visit visit) {
    for (const DeclarationId id : reached) {
      const Declaration& declaration = program.declarations[id];
      if (declaration.kind != Declaration::Kind::global) continue;
      visit(GlobalId{declaration.index}, program.globals[GlobalId{declaration.index}]);
    }
  }

 private:
  struct Step {
    DeclarationId declaration;
    Range rest;  // Of its mentions.
  };

  void enter(DeclarationId id) {
    const Range mentions = program_.declarations[id].mentions;
    budget_.spend(mentions.size() + 1);
    visits_[id] = visit_;
    path_.add({id, mentions});
  }

  const Program& program_;
  Budget budget_;
  Vector<uint32_t, 64, DeclarationId> visits_;
  uint32_t visit_ = 0;
  Vector<Step, 16> path_;
  Vector<DeclarationId, 32> found_;
};

}  // namespace wgslc
