// Compiles every accepted case that has an entry point. The cases come on standard input as JSON Lines, with `id`,
// `code`, and perhaps `expect`, `entry` and `overrides`.
//
//   compile_corpus validate      validates the output for each target, and with source debugging
//   compile_corpus optimize      runs -O on the output for one target, which differs from case to case
//   compile_corpus write FOLDER  writes the output for that target, in a file named for the case
#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <functional>
#include <iostream>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include <spirv-tools/libspirv.h>
#include <nlohmann/json.hpp>

#include "fuzz/input.hpp"
#include "fuzz/properties.hpp"
#include "support/compile.hpp"

namespace wgslc::fuzz {
namespace {

/// A case that passes the pipeline's checks.
struct Case {
  std::string name;  ///< Unique, and fit for a file.
  Module module;
  PipelineOptions options;

  [[nodiscard]] test::Words compile(TargetEnv target) const {
    PipelineOptions targeted = options;
    targeted.target = target;
    Compiled compiled = module.compile(targeted);
    const std::string messages = test::describe(compiled);
    if (!compiled.ok() && messages.contains("limit")) throw PastLimit();
    require(compiled.ok(), "what passes the check compiles", messages);
    return std::move(compiled.spirv);
  }

  struct PastLimit : std::exception {};
};

using Job = std::function<void(const Case&)>;

void validate(const Case& item) {
  for (const TargetEnv target : test::kTargets) validate_once(item.compile(target), target);

  PipelineOptions others = item.options;
  others.debug_info = DebugInfo::source;
  others.target = TargetEnv::vulkan1_0;
  if (!item.module.reflect(others).ok()) others.target = item.options.target;  // It has subgroups.
  validate_once(Case{.module = item.module, .options = others}.compile(others.target), others.target);
}

void optimize(const Case& item) { test::optimize(item.compile(item.options.target)); }

void write(const Case& item, const std::filesystem::path& folder) {
  const test::Words words = item.compile(item.options.target);
  std::ofstream file(folder / (item.name + ".spv"), std::ios::binary);
  file.write(reinterpret_cast<const char*>(words.data()),
             static_cast<std::streamsize>(words.size() * sizeof(words[0])));
  require(file.flush().good(), "the file can be written");
}

std::string name_of(size_t number, const std::string& id) {
  constexpr size_t kMostLetters = 100;
  std::string name = std::to_string(number) + "_" + id.substr(0, kMostLetters);
  std::ranges::replace_if(name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
}

class Run {
 public:
  explicit Run(Job job) : job_(std::move(job)) {}

  void work() {
    std::string line;
    for (size_t number = 0; next(line, number);) {
      const auto item = nlohmann::json::parse(line);
      if (item.value("expect", "") == "reject") continue;
      try {
        count(run_case(item, number));
      } catch (const Case::PastLimit&) {
        count("cases pass a stated limit");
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
    return counts_[kFailed] == 0 && counts_[kPassed] != 0 ? 0 : 1;
  }

 private:
  static constexpr const char* kFailed = "cases FAILED";
  static constexpr const char* kPassed = "cases passed";

  bool next(std::string& line, size_t& number) {
    const std::scoped_lock lock(mutex_);
    number = ++lines_;
    return static_cast<bool>(std::getline(std::cin, line));
  }

  void count(const std::string& what) {
    const std::scoped_lock lock(mutex_);
    ++counts_[what];
  }

  std::string run_case(const nlohmann::json& item, size_t number) {
    const Module module = Module::check(item["code"].get_ref<const std::string&>());
    if (!module.ok()) return "cases are rejected (verdicts are for the conformance runner to judge)";
    PipelineOptions options{.entry_point = item.value("entry", ""),
                            .max_workgroup_storage = UINT32_MAX,
                            .target = test::kTargets.at(number % test::kTargets.size())};
    const auto overrides = item.value("overrides", nlohmann::json::object());
    for (const auto& [name, value] : overrides.items()) {
      options.overrides.push_back({name, value.is_boolean() ? (value ? 1.0 : 0.0) : value.get<double>()});
    }
    const Reflected reflected = module.reflect(options);
    if (reflected.ok() && reflected.reflection.entry_points.empty()) return "cases have no entry point";
    add_missing_overrides(module, options);
    if (!module.check_pipeline(options).ok()) return "cases give a pipeline-creation error";

    job_({.name = name_of(number, item["id"]), .module = module, .options = options});
    return kPassed;
  }

  Job job_;
  std::mutex mutex_;
  std::map<std::string, size_t> counts_;
  size_t lines_ = 0;
};

Job job_for(const std::vector<std::string>& arguments) {
  if (arguments == std::vector<std::string>{"validate"}) return validate;
  if (arguments == std::vector<std::string>{"optimize"}) return optimize;
  if (arguments.size() != 2 || arguments[0] != "write") return nullptr;
  return [folder = arguments[1]](const Case& item) { write(item, folder); };
}

}  // namespace
}  // namespace wgslc::fuzz

int main(int argc, char** argv) {
  const wgslc::fuzz::Job job = wgslc::fuzz::job_for({argv + 1, argv + argc});
  if (!job) {
    std::cerr << "usage: compile_corpus validate | optimize | write FOLDER\n";
    return 2;
  }
  std::ios::sync_with_stdio(false);
  wgslc::fuzz::Run run(job);
  std::vector<std::thread> threads(std::max(std::thread::hardware_concurrency(), 1U));
  for (std::thread& thread : threads) thread = std::thread([&] { run.work(); });
  for (std::thread& thread : threads) thread.join();
  return run.finish();
}
