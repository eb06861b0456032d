// The four calls of the Python and JavaScript packages: a source and options in, and plain data out.
//
// Beyond what `Trees` needs, the `Host` reads values: `kind(value)`, `truth(value)`, `number(value)`, `text(value)`,
// which spells any of them, `items(list)` and `entries(object)`. It also makes one `of_words(words)`.
#pragma once

#include <cmath>
#include <new>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "choices.hpp"
#include "trees.hpp"
#include "wgslc/project.hpp"

namespace wgslc::tools {

enum class Call : uint8_t { check, compile, reflect, link };
enum class Kind : uint8_t { null, boolean, number, text, list, object, other };

struct Request {
  std::string name = "shader.wgsl";
  std::vector<File> files;
  ModuleOptions module;
  PipelineOptions pipeline;
  bool module_only = false;
};

struct Outcome {
  Report report;
  std::vector<uint32_t> spirv;
  Reflection reflection;
  std::string wgsl;
};

/// It touches none of the host's values.
inline Outcome run(Call call, std::string source, Request request) {
  request.files.push_back({request.name, std::move(source)});
  const Project project(std::move(request.files));
  Linked linked = call == Call::link ? project.link(request.name, request.module)
                                     : Linked{project.check(request.name, request.module)};
  const Module& module = linked.module;

  Outcome outcome{.report = module.report(), .wgsl = std::move(linked.wgsl)};
  const auto add = [&](const Report& step) {
    outcome.report.status = step.status;
    outcome.report.diagnostics.insert(outcome.report.diagnostics.end(), step.diagnostics.begin(),
                                      step.diagnostics.end());
  };
  if (module.ok() && call == Call::compile) {
    Compiled compiled = module.compile(request.pipeline);
    add(compiled);
    outcome.spirv = std::move(compiled.spirv);
  } else if (module.ok() && call == Call::reflect) {
    Reflected reflected = module.reflect(request.pipeline);
    add(reflected);
    outcome.reflection = std::move(reflected.reflection);
  } else if (module.ok() && !request.module_only) {
    add(module.check_pipeline(request.pipeline));
  }
  if (outcome.report.status == ReportStatus::out_of_memory) throw std::bad_alloc();
  if (!outcome.report.ok()) outcome.wgsl.clear();
  return outcome;
}

template <typename Host>
typename Host::Value tree_of(Call call, const Outcome& outcome, const std::string& name) {
  const Report& report = outcome.report;
  const auto file_of = [&](const SourceRange& range) -> const std::string& {
    return range.file.empty() ? name : range.file;
  };
  typename Host::Value result = Host::object();
  Host::set(result, "ok", Host::of(report.ok()));
  Host::set(result, "diagnostics", Trees<Host>::of_diagnostics(report.diagnostics, file_of));
  Host::set(result, "text", Host::of(std::string_view(render(report, {.name = name}))));
  if (call == Call::compile) Host::set(result, "spirv", Host::of_words(outcome.spirv));
  if (call == Call::reflect) Host::set(result, "reflection", Trees<Host>::of(outcome.reflection));
  if (call == Call::link) Host::set(result, "wgsl", Host::of(std::string_view(outcome.wgsl)));
  return result;
}

/// Throws `std::invalid_argument` for an option that is unknown, or whose value is of the wrong kind.
template <typename Host>
class OptionReader {
 public:
  using Value = typename Host::Value;

  static Request read(const Value& options) {
    Request request;
    for (const auto& [key, value] : Host::entries(options)) {
      if (Host::kind(value) != Kind::null) OptionReader(key).read_into(request, value);
    }
    request.pipeline.source_name = request.name;
    return request;
  }

 private:
  explicit OptionReader(const std::string& key) : key_(key) {}

  void read_into(Request& request, const Value& value) const {
    bool is_known = false;
    const auto option = [&](std::string_view name, auto& field) {
      if (name != key_) return;
      take(value, field);
      is_known = true;
    };
    option("name", request.name);
    option("files", request.files);
    option("module_only", request.module_only);

    ModuleOptions& module = request.module;
    option("disabled_features", module.disabled_features);
    option("with_files", module.with);
    option("wesl", module.wesl);
    option("packages", module.packages);
    option("preprocess", module.preprocess);
    option("include_folders", module.include_folders);
    option("defines", module.defines);
    option("native", module.native);
    option("auto_bind", module.auto_bind);

    PipelineOptions& pipeline = request.pipeline;
    option("entry_point", pipeline.entry_point);
    option("overrides", pipeline.overrides);
    option("max_workgroup_storage", pipeline.max_workgroup_storage);
    option("webgpu_limits", pipeline.webgpu_limits);
    option("target", pipeline.target);
    option("spec_constants", pipeline.spec_constants);
    option("flip_y", pipeline.flip_y);
    option("binding_remaps", pipeline.binding_remaps);
    option("debug_info", pipeline.debug_info);
    option("bounds_checks", pipeline.bounds_checks);
    option("bound_loops", pipeline.bound_loops);
    option("zero_workgroup_memory", pipeline.zero_workgroup_memory);
    option("find_races", pipeline.find_races);
    option("mobile", pipeline.mobile);
    option("robust_buffers", pipeline.robust_buffers);
    option("robust_images", pipeline.robust_images);
    option("point_size", pipeline.point_size);
    option("pair_stages", pipeline.pair_stages);
    if (!is_known) throw std::invalid_argument("wgslc has no option '" + key_ + "'");
  }

  void require(bool holds, const std::string& wanted) const {
    if (!holds) throw std::invalid_argument("the option '" + key_ + "' needs " + wanted);
  }

  void take(const Value& value, bool& field) const {
    require(Host::kind(value) == Kind::boolean, "true or false");
    field = Host::truth(value);
  }

  void take(const Value& value, uint32_t& field) const {
    const double number = Host::kind(value) == Kind::number ? Host::number(value) : -1;
    require(number >= 0 && number <= UINT32_MAX && number == std::trunc(number), "a whole number that fits 32 bits");
    field = static_cast<uint32_t>(number);
  }

  void take(const Value& value, std::string& field) const {
    require(Host::kind(value) == Kind::text, "a string");
    field = Host::text(value);
  }

  template <typename Enum>
  void choose(const Value& value, Enum& field, std::span<const Named<Enum>> choices) const {
    std::string all;
    for (const auto& [name, choice] : choices) {
      all += (all.empty() ? "one of " : ", ") + std::string(name);
      if (name != Host::text(value)) continue;
      field = choice;
      return;
    }
    require(false, all);
  }

  void take(const Value& value, TargetEnv& field) const { choose<TargetEnv>(value, field, kTargetNames); }
  void take(const Value& value, DebugInfo& field) const { choose<DebugInfo>(value, field, kDebugInfoNames); }

  void take(const Value& value, BindingRemap& field) const {
    std::vector<uint32_t> numbers;
    take(value, numbers);
    require(numbers.size() == 4, "a group, a binding, a new set and a new binding in each item");
    field = {numbers[0], numbers[1], numbers[2], numbers[3]};
  }

  // The rest are the values of entries, whose keys are their names.
  void take(const Value& value, File& file) const { take(value, file.text); }
  void take(const Value& value, Package& package) const { take(value, package.path); }

  void take(const Value& value, OverrideValue& given) const {
    require(Host::kind(value) == Kind::number || Host::kind(value) == Kind::boolean, "numbers or booleans");
    given.value = Host::number(value);
  }

  void take(const Value& value, Define& define) const {
    const Kind kind = Host::kind(value);
    require(kind == Kind::boolean || kind == Kind::number || kind == Kind::text, "booleans, numbers or strings");
    if (kind != Kind::boolean) define.value = Host::text(value);
    if (kind == Kind::boolean && !Host::truth(value)) define.value = "false";
  }

  template <typename T>
  void take(const Value& value, std::vector<T>& list) const {
    if constexpr (requires(T item) { item.name; }) {
      require(Host::kind(value) == Kind::object, "names with their values");
      for (const auto& [name, item] : Host::entries(value)) take(item, list.emplace_back(T{.name = name}));
    } else {
      require(Host::kind(value) == Kind::list, "a list");
      for (const auto& item : Host::items(value)) take(item, list.emplace_back());
    }
  }

  const std::string& key_;
};

}  // namespace wgslc::tools
