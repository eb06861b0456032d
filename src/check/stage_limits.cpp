#include "check/stage_limits.hpp"

namespace wgslc {

void StageLimits::end_function() {
  current_.uses.end = uses_.size();
  functions_.add(current_);
  current_ = {.uses = {uses_.size(), 0}};
}

// A breadth-first search from the entry point, through only the calls that lead to something forbidden.
void StageLimits::check(FunctionId entry, Stage stage) {
  Vector<Visit, 8> visits(1, {entry, {}, 0});
  for (uint32_t visit = 0; visit < visits.size(); ++visit) {
    OfFunction& function = functions_[visits[visit].function];
    if (((function.allowed | function.reported) & stage_bit(stage)) != 0) continue;
    function.reported |= stage_bit(stage);
    for (const Use& use : uses_.slice(function.uses)) {
      if ((use.allowed & stage_bit(stage)) != 0) continue;
      if (use.kind == Kind::call) {
        visits.add({use.callee, use.place, visit});
      } else {
        report(use, stage, visits, visit);
      }
    }
  }
}

void StageLimits::report(const Use& use, Stage stage, std::span<const Visit> visits, uint32_t visit) {
  constexpr uint32_t kMostCallsShown = 8;
  const auto function_name = [&](uint32_t at) { return program_.functions[visits[at].function].name; };
  const std::string_view name = program_.sources.text(use.place);
  std::string_view stages = "fragment and compute";
  if (use.allowed == kCompute) stages = "compute";
  if (use.allowed == kFragment) stages = "fragment";
  std::string_view subject;
  std::string_view advice;
  if (use.kind == Kind::workgroup_variable) {
    subject = "the workgroup variable ";
    advice = "; use 'var<private>' or a buffer there";
  } else if (use.kind == Kind::writable_resource) {
    subject = "the writable resource ";
    advice = "; declare it with 'read' access";
  } else if (name.starts_with("textureSample")) {
    advice = name.ends_with("Compare") ? "; use 'textureSampleCompareLevel'" : "; use 'textureSampleLevel'";
  }
  diagnostics_.error(Problem::wrong_stage, use.place,
                     format("{}'{}' is only for {} shaders, but the {} entry point '{}' uses it{}", subject, name,
                            stages, name_of(stage), function_name(0), advice));
  for (uint32_t shown = 0; visit != 0 && shown < kMostCallsShown; ++shown, visit = visits[visit].caller) {
    diagnostics_.note(visits[visit].call,
                      format("'{}' reaches it through this call", function_name(visits[visit].caller)));
  }
}

}  // namespace wgslc
