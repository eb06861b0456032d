// Compiles every accepted case that has an entry point for all three targets, and validates the output. The cases come
// on standard input as JSON Lines, with `id`, `code`, and perhaps `expect`, `entry` and `overrides`.
#include <algorithm>
#include <iostream>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include <spirv-tools/libspirv.h>
#include <nlohmann/json.hpp>

#include "fuzz/input.hpp"
#include "fuzz/properties.hpp"
#include "support/compile.hpp"

namespace wgslc::fuzz {
namespace {

class Run {
 public:
  void work() {
    for (std::string line; next(line);) {
      const auto item = nlohmann::json::parse(line);
      if (item.value("expect", "") == "reject") continue;
      try {
        count(run_case(item));
      } catch (const std::runtime_error& violation) {
        const std::scoped_lock lock(mutex_);
        std::cout << item["id"] << ": " << violation.what() << "\n";
        ++counts_[kFailed];
      }
    }
  }

  int finish() {
    std::cout << spvSoftwareVersionDetailsString() << "\n";
    for (const auto& [what, number] : counts_) std::cout << number << " " << what << "\n";
    return counts_[kFailed] == 0 && counts_[kValid] != 0 ? 0 : 1;
  }

 private:
  static constexpr const char* kFailed = "cases FAILED";
  static constexpr const char* kValid = "cases are valid at every target";

  bool next(std::string& line) {
    const std::scoped_lock lock(mutex_);
    return static_cast<bool>(std::getline(std::cin, line));
  }

  void count(const std::string& what) {
    const std::scoped_lock lock(mutex_);
    ++counts_[what];
  }

  std::string run_case(const nlohmann::json& item) {
    const Module module = Module::check(item["code"].get_ref<const std::string&>());
    if (!module.ok()) return "cases are rejected (verdicts are for the conformance runner to judge)";
    PipelineOptions options{.entry_point = item.value("entry", ""), .max_workgroup_storage = UINT32_MAX};
    const auto overrides = item.value("overrides", nlohmann::json::object());
    for (const auto& [name, value] : overrides.items()) {
      options.overrides.push_back({name, value.is_boolean() ? (value ? 1.0 : 0.0) : value.get<double>()});
    }
    const Reflected reflected = module.reflect(options);
    if (reflected.ok() && reflected.reflection.entry_points.empty()) return "cases have no entry point";
    add_missing_overrides(module, options);
    if (!module.check_pipeline(options).ok()) return "cases give a pipeline-creation error";

    for (const TargetEnv target : test::kTargets) {
      options.target = target;
      const Compiled compiled = module.compile(options);
      const std::string messages = test::describe(compiled);
      if (!compiled.ok() && messages.find("limit") != std::string::npos) return "cases pass a stated limit";
      require(compiled.ok(), "what passes the check compiles", messages);
      if (validate_once(compiled.spirv, target)) count("distinct modules were validated");
    }
    return kValid;
  }

  std::mutex mutex_;
  std::map<std::string, size_t> counts_;
};

}  // namespace
}  // namespace wgslc::fuzz

int main() {
  std::ios::sync_with_stdio(false);
  wgslc::fuzz::Run run;
  std::vector<std::thread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::thread& thread : threads) thread = std::thread([&] { run.work(); });
  for (std::thread& thread : threads) thread.join();
  return run.finish();
}
