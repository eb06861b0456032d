#include "races/messages.hpp"

#include <algorithm>

namespace wgslc::races {
namespace {

struct Wording {
  std::string_view does;
  std::string_view doing;
  std::string_view noun;
};

Wording wording_of(AccessKind kind) {
  switch (kind) {
    case AccessKind::read:
    case AccessKind::atomic_load: return {"reads", "reading", "read"};
    case AccessKind::write: return {"writes", "writing", "write"};
    case AccessKind::atomic_store: return {"stores to", "storing to", "store"};
    case AccessKind::atomic_update: return {"updates", "updating", "update"};
  }
  unreachable();
}

const WorkgroupAccess& access_of(const Program& program, const Party& party) {
  return *std::ranges::lower_bound(program.workgroup_accesses, party.site, {}, &WorkgroupAccess::id);
}

std::string describe_overrun(const Shapes& shapes, const Finding& finding) {
  const std::string indexed = shapes.spell(finding.variable, finding.leaf, finding.indexed);
  const char* const part = is_vector(finding.indexed) ? "component" : is_matrix(finding.indexed) ? "column" : "element";
  return format("invocation {} {} '{}[{}]', but '{}' has only {}", finding.party.invocation,
                wording_of(finding.party.kind).does, indexed, finding.index, indexed,
                counted(shapes.count(finding.indexed), part));
}

std::string describe_race(const Shapes& shapes, const Finding& race) {
  return format("invocation {} {} '{}' while invocation {} may still be {} it", race.party.invocation,
                wording_of(race.party.kind).does, shapes.spell(race.variable, race.leaf), race.earlier.invocation,
                wording_of(race.earlier.kind).doing);
}

void explain_race(const Program& program, const Finding& race, std::optional<Place> remedy, Diagnostics& diagnostics) {
  const bool is_same_kind = race.earlier.kind == race.party.kind;
  diagnostics.note(access_of(program, race.earlier).span,
                   format("the {}{} is here", is_same_kind ? "other " : "", wording_of(race.earlier.kind).noun));
  if (race.is_of_components) {
    diagnostics.note(kNowhere, "a write to one component of a vector may touch the others too");
  }
  if (race.wrong_barrier != InstId::none) {
    const Builtin barrier = program.code[race.wrong_barrier].as<inst::CallBuiltin>().builtin;
    diagnostics.note({program.code[race.wrong_barrier].offset},
                     format("'{}' does not order workgroup memory", row_of(barrier).name));
  }
  if (remedy) diagnostics.note({remedy->offset}, "put 'workgroupBarrier();' here");
}

}  // namespace

// Turning the rule off at either of a race's places silences it.
FilterSeverity severity_of(const Program& program, const Finding& finding) {
  const WorkgroupAccess& access = access_of(program, finding.party);
  if (!finding.is_race()) return access.index;
  return access_of(program, finding.earlier).race == FilterSeverity::off ? FilterSeverity::off : access.race;
}

void report(const Subject& subject, const Pipeline::Entry& entry, const Finding& finding, std::optional<Place> remedy,
            Diagnostics& diagnostics) {
  const Program& program = subject.pipeline.program;
  diagnostics.add(
      static_cast<Severity>(severity_of(program, finding)), finding.problem, access_of(program, finding.party).span,
      finding.is_race() ? describe_race(subject.shapes, finding) : describe_overrun(subject.shapes, finding));
  if (finding.is_race()) explain_race(program, finding, remedy, diagnostics);
  if ((finding.origins & kSubgroups) != 0 && !entry.point->subgroup_size) {
    diagnostics.note(kNowhere, format("this assumes subgroups of {} consecutive invocations", kUsualSubgroupSize));
  }
  const Function& function = subject.pipeline.function(entry);
  if (program.entry_points.size() > 1 && !function.code.contains(index_of(finding.party.site))) {
    diagnostics.note(function.span, format("the entry point is '{}'", function.name));
  }
}

}  // namespace wgslc::races
