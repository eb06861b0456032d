// Checks every combination of some defines and overrides.
//
// The combinations form a tree with a level for each variation. A define's values each need a module of their own,
// while an override's share their parent's. Switches come first, since they decide which overrides are declared.
#include <algorithm>
#include <iterator>
#include <map>
#include <new>
#include <set>
#include <span>
#include <tuple>

#include "base/floats.hpp"
#include "base/host_state.hpp"
#include "base/limits.hpp"
#include "base/problems.hpp"
#include "base/text.hpp"
#include "wgslc/project.hpp"

namespace wgslc {
namespace {

// The choices on the way to one node of the tree.
struct Variant {
  ModuleOptions module;
  std::vector<OverrideValue> overrides;
  std::string description;

  void describe(const std::string& choice) { description += (description.empty() ? "" : ", ") + printable(choice); }
};

std::optional<double> override_value(const std::string& text) {
  if (text == "true") return 1;
  if (text == "false") return 0;
  const HostStateGuard guard;
  return parse_decimal(std::string_view(text).substr(text.starts_with('+') ? 1 : 0));
}

void add_once(std::vector<std::string>& list, const std::string& name) {
  if (std::ranges::find(list, name) == list.end()) list.push_back(name);
}

class VariantChecker {
 public:
  VariantChecker(const Project& project, std::string_view root, const VariantOptions& options)
      : project_(project), root_(root), options_(options) {}

  Varied run() {
    const auto has_values = [](const Variation& variation) { return !variation.values.empty(); };
    std::vector<Variation> variations;
    std::ranges::remove_copy_if(options_.variations, std::back_inserter(variations), has_values);
    std::ranges::copy_if(options_.variations, std::back_inserter(variations), has_values);
    Variant first{.module = options_.module, .overrides = options_.pipeline.overrides};
    for (const Variation& variation : variations) {
      std::erase_if(first.module.defines, [&](const Define& given) { return given.name == variation.name; });
      std::erase_if(first.overrides, [&](const OverrideValue& given) { return given.name == variation.name; });
    }
    if (are_few_enough(variations)) visit(variations, first, project_.check(root_, first.module));

    for (auto& [place, diagnostic] : found_) {
      if (diagnostic.severity == Severity::error) result_.status = Status::error;
      result_.diagnostics.push_back(std::move(diagnostic));
    }
    return std::move(result_);
  }

 private:
  // Numbers in a message may differ between variants, so what makes two the same is their place and kind.
  using Identity = std::tuple<std::string, uint32_t, uint32_t, std::string, Severity>;

  static Identity identity_of(const Diagnostic& diagnostic) {
    const auto& [offset, line, column] = diagnostic.range.begin;
    return {diagnostic.range.file, line, column, line == 0 ? diagnostic.message : diagnostic.code, diagnostic.severity};
  }

  void refuse(Problem problem, std::string message) {
    const Diagnostic diagnostic{.message = std::move(message), .code = std::string(row_of(problem).code)};
    keep({.diagnostics = {diagnostic}}, {});
  }

  bool are_few_enough(std::span<const Variation> variations) {
    uint64_t count = 1;
    for (const Variation& variation : variations) {
      count *= variation.values.empty() ? 2 : variation.values.size();
      if (count > limits::kVariants) break;
    }
    if (count <= limits::kVariants && variations.size() <= limits::kVariations) return true;
    refuse(Problem::limit, format("there are more than the limit of {} variants, or of {} names that vary",
                                  limits::kVariants, limits::kVariations));
    return false;
  }

  void visit(std::span<const Variation> variations, const Variant& variant, const Module& module) {
    if (variations.empty()) {
      check(variant, module);
    } else if (module.has_override(variations.front().name)) {
      vary_override(variations, variant, module);
    } else {
      vary_define(variations, variant, module);
    }
  }

  void vary_override(std::span<const Variation> variations, const Variant& parent, const Module& module) {
    const auto& [name, values] = variations.front();
    for (const std::string& text : values.empty() ? std::vector<std::string>{"false", "true"} : values) {
      const std::optional<double> value = override_value(text);
      if (!value) {
        refuse(Problem::invalid_override,
               format("the override '{}' cannot be '{}', which is not true, false or a number", name, printable(text)));
        continue;
      }
      Variant variant = parent;
      variant.overrides.push_back({name, *value});
      variant.describe(format("{}={}", name, text));
      visit(variations.subspan(1), variant, module);
    }
  }

  void vary_define(std::span<const Variation> variations, const Variant& parent, const Module& module) {
    const std::string& name = variations.front().name;
    const std::vector<std::string>& values = variations.front().values;
    const auto define = [&](const std::optional<std::string>& value) {
      Variant variant = parent;
      variant.module.defines.push_back({name, value});
      variant.describe(value ? format("{}={}", name, *value) : name + " on");
      visit(variations.subspan(1), variant, project_.check(root_, variant.module));
    };
    for (const std::string& value : values) define(value);
    if (!values.empty()) return;
    Variant off = parent;
    off.describe(name + " off");
    visit(variations.subspan(1), off, module);
    define(std::nullopt);
  }

  void check(const Variant& variant, const Module& module) {
    for (const std::string& file : module.files()) {
      if (files_.insert(file).second) result_.files.push_back(file);
    }
    PipelineOptions pipeline = options_.pipeline;
    pipeline.overrides = variant.overrides;
    std::erase_if(pipeline.overrides, [&](const OverrideValue& given) { return !module.has_override(given.name); });
    for (const OverrideValue& given : pipeline.overrides) add_once(result_.overrides, given.name);
    keep(module.report(), variant);
    if (module.ok() && !options_.module_only) keep(module.check_pipeline(pipeline), variant);
  }

  // Two in one report are different, even at one place.
  void keep(const Report& report, const Variant& variant) {
    if (report.status == Status::out_of_memory) throw std::bad_alloc();
    std::multimap<Identity, Diagnostic> fresh;
    for (const Diagnostic& diagnostic : report.diagnostics) {
      Identity identity = identity_of(diagnostic);
      if (found_.contains(identity)) continue;
      Diagnostic& kept = fresh.emplace(std::move(identity), diagnostic)->second;
      if (!variant.description.empty()) kept.notes.push_back({.message = "in the variant " + variant.description});
    }
    found_.merge(fresh);
  }

  const Project& project_;
  std::string_view root_;
  const VariantOptions& options_;
  std::multimap<Identity, Diagnostic> found_;
  std::set<std::string> files_;
  Varied result_;
};

}  // namespace

Varied Project::check_variants(std::string_view root, const VariantOptions& options) const noexcept try {
  return VariantChecker(*this, root, options).run();
} catch (const std::bad_alloc&) {
  return {{.status = Status::out_of_memory}};
}

}  // namespace wgslc
