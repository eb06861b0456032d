// Checks every combination of some defines and overrides.
//
// The combinations form a tree with a level for each variation. A define's values each need a module of their own,
// while an override's share their parent's. Switches come first, since they decide which overrides are declared.
// If no file under a define's first choice has its name, its other choices would repeat that subtree. Each gets one
// leaf, whose module is enough to find a mistake in the definition itself.
#include <algorithm>
#include <iterator>
#include <map>
#include <new>
#include <set>
#include <span>
#include <tuple>

#include "api/module_input.hpp"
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
  bool is_repeat = false;  // Only the first choices are tried below it.

  void describe(const std::string& choice) { add_to_list(description, printable(choice)); }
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
  VariantChecker(const Project& project, Files& files, std::string_view root, const VariantOptions& options)
      : project_(project), files_(files), root_(root), options_(options) {}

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
    if (are_few_enough(variations)) {
      find_mentions_in_options();
      visit(variations, first, module_of(first));
    }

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

  void find_mentions(std::string_view text) {
    for (const Variation& variation : options_.variations) {
      const std::string_view name = std::string_view(variation.name).substr(0, variation.name.find('('));
      if (!mentioned_.contains(variation.name) && text.find(name) != std::string_view::npos) {
        mentioned_.insert(variation.name);
      }
    }
  }

  // One macro's value may name another.
  void find_mentions_in_options() {
    for (const Define& define : options_.module.defines) find_mentions(define.value.value_or(""));
    for (const Variation& variation : options_.variations) {
      for (const std::string& value : variation.values) find_mentions(value);
    }
  }

  Module module_of(const Variant& variant) {
    Module module = project_.check(root_, variant.module);
    for (const std::string& name : module.files()) {
      if (!searched_.insert(name).second) continue;
      if (const SharedFile file = files_.find(name).file) find_mentions(file->text());
    }
    return module;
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
      if (parent.is_repeat) return;
    }
  }

  void vary_define(std::span<const Variation> variations, const Variant& parent, const Module& module) {
    const auto& [name, values] = variations.front();
    const auto define = [&](const std::optional<std::string>& value, bool is_repeat) {
      Variant variant = parent;
      variant.is_repeat = is_repeat;
      variant.module.defines.push_back({name, value});
      variant.describe(value ? format("{}={}", name, *value) : name + " on");
      visit(variations.subspan(1), variant, module_of(variant));
    };
    if (values.empty()) {
      Variant off = parent;
      off.describe(name + " off");
      visit(variations.subspan(1), off, module);
    } else {
      define(values.front(), parent.is_repeat);
    }
    if (parent.is_repeat) return;
    if (values.empty()) define(std::nullopt, !mentioned_.contains(name));
    for (size_t i = 1; i < values.size(); ++i) define(values[i], !mentioned_.contains(name));
  }

  void check(const Variant& variant, const Module& module) {
    for (const std::string& file : module.files()) {
      if (listed_.insert(file).second) result_.files.push_back(file);
    }
    PipelineOptions pipeline = options_.pipeline;
    pipeline.overrides = variant.overrides;
    std::erase_if(pipeline.overrides, [&](const OverrideValue& given) { return !module.has_override(given.name); });
    for (const OverrideValue& given : pipeline.overrides) add_once(result_.overrides, given.name);
    keep(module.report(), variant);
    if (module.ok() && !options_.module_only && !variant.is_repeat) keep(module.check_pipeline(pipeline), variant);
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
  Files& files_;
  std::string_view root_;
  const VariantOptions& options_;
  std::multimap<Identity, Diagnostic> found_;
  std::set<std::string> listed_;     // The files in the result.
  std::set<std::string> searched_;   // Those too that only an inner node of the tree has read.
  std::set<std::string> mentioned_;  // The varied names that are in those files, or in the value of a define.
  Varied result_;
};

}  // namespace

Varied Project::check_variants(std::string_view root, const VariantOptions& options) const noexcept try {
  if (!state_) return {{.status = Status::out_of_memory}};
  return VariantChecker(*this, state_->files, root, options).run();
} catch (const std::bad_alloc&) {
  return {{.status = Status::out_of_memory}};
}

}  // namespace wgslc
