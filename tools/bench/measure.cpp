// Measures jobs on the shaders at standard input, in this process. bench.py is its caller.
//
//   measure output JOB             prints the first shader's SPIR-V, or else the refusal with status 1
//   measure memory JOB             prints the peak bytes that one run on the first shader touches
//   measure SECONDS JOB[,JOB]...   prints a line for each shader, with each job's median seconds
//
// Each shader is a line `BYTES ENTRY [OVERRIDE VALUE]...` and then its text. The ENTRY `*` selects every entry point.
// Each run starts from nothing and frees what it made.
#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <climits>
#include <deque>
#include <fstream>
#include <functional>
#include <iostream>
#include <memory>
#include <random>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "wesl_shader.hpp"
#include "wgslc/wgslc.h"
#include "wgslc/wgslc.hpp"

extern "C" {
struct NagaModule;
using Receive = void (*)(void* context, const char* bytes, size_t size);
NagaModule* naga_check(const char* source, size_t size, Receive receive, void* context);
bool naga_write(const NagaModule* module, const char* entry, const wgslc_override_value* overrides, size_t count,
                Receive receive, void* context);
void naga_free(NagaModule* module);
}

namespace {

struct Shader {
  std::string source;
  wgslc::PipelineOptions options{.debug_info = wgslc::DebugInfo::none};
  std::vector<wgslc_override_value> c_overrides;
};

/// Returns whether the shader was accepted. Given a string, it leaves the SPIR-V or the error there.
using Job = std::function<bool(std::string* output)>;

void keep(void* output, const char* bytes, size_t size) {
  if (output != nullptr) static_cast<std::string*>(output)->assign(bytes, size);
}

bool finish(const wgslc::Report& report, std::string* output) {
  if (output == nullptr || report.ok()) return report.ok();
  const auto error = std::ranges::find(report.diagnostics, wgslc::Severity::error, &wgslc::Diagnostic::severity);
  *output = error == report.diagnostics.end() ? "out of memory" : error->message;
  return false;
}

bool compile(const wgslc::Module& module, const Shader& shader, std::string* output) {
  const wgslc::Compiled compiled = module.compile(shader.options);
  keep(output, reinterpret_cast<const char*>(compiled.spirv.data()), compiled.spirv.size() * sizeof(uint32_t));
  return finish(compiled, output);
}

bool run_in_c(decltype(wgslc_compile) step, const Shader& shader) {
  const wgslc_pipeline_options options{.entry_point = shader.options.entry_point.c_str(),
                                       .overrides = shader.c_overrides.data(),
                                       .override_count = shader.c_overrides.size(),
                                       .debug_info = WGSLC_DEBUG_INFO_NONE};
  wgslc_module* const module = wgslc_module_create(shader.source.data(), shader.source.size(), nullptr);
  const wgslc_result* const result = step(module, &options);
  const bool ok = result->status == WGSLC_STATUS_OK;
  wgslc_result_destroy(result);
  wgslc_module_destroy(module);
  return ok;
}

using NagaPointer = std::unique_ptr<NagaModule, decltype(&naga_free)>;

NagaPointer check_with_naga(const Shader& shader, std::string* output) {
  return {naga_check(shader.source.data(), shader.source.size(), keep, output), naga_free};
}

bool write_with_naga(const NagaModule* module, const Shader& shader, std::string* output) {
  return module != nullptr && naga_write(module, shader.options.entry_point.c_str(), shader.c_overrides.data(),
                                         shader.c_overrides.size(), keep, output);
}

/// The shader's text describes its files.
Job wesl_job(const Shader& shader, bool keeps_files) {
  static const wgslc::Project kKept = WeslShader::new_project();
  const auto files = std::make_shared<WeslShader>(shader.source);
  return [=, &shader](std::string* out) {
    return compile(files->check(keeps_files ? kKept : WeslShader::new_project()), shader, out);
  };
}

Job peers_wesl_job(const Shader& shader, bool bare) {
  const auto files = std::make_shared<WeslShader>(shader.source, bare);
  return [=, &shader](std::string* out) {
    Shader linked;
    if (files->link_with_peer(linked.source)) return write_with_naga(check_with_naga(linked, out).get(), shader, out);
    keep(out, linked.source.data(), linked.source.size());
    return false;
  };
}

Job make_job(const std::string& name, const Shader& shader) {
  const auto check = [&shader] { return wgslc::Module::check(shader.source); };
  if (name == "check") return [=](std::string* out) { return finish(check().report(), out); };
  if (name == "compile") return [=, &shader](std::string* out) { return compile(check(), shader, out); };
  if (name == "pipeline") return [module = check(), &shader](std::string* out) { return compile(module, shader, out); };
  if (name == "races") {
    wgslc::PipelineOptions options = shader.options;
    options.max_workgroup_storage = UINT32_MAX;
    return [module = check(), options](std::string* out) { return finish(module.check_pipeline(options), out); };
  }
  if (name == "reflect") return [=, &shader](std::string* out) { return finish(check().reflect(shader.options), out); };
  if (name == "c-compile") return [&](std::string*) { return run_in_c(wgslc_compile, shader); };
  if (name == "c-reflect") return [&](std::string*) { return run_in_c(wgslc_reflect, shader); };
  if (name == "naga-check") return [&](std::string* out) { return check_with_naga(shader, out) != nullptr; };
  if (name == "naga-compile") {
    return [&](std::string* out) { return write_with_naga(check_with_naga(shader, out).get(), shader, out); };
  }
  if (name == "naga-pipeline") {
    const std::shared_ptr<NagaModule> module = check_with_naga(shader, nullptr);
    return [module, &shader](std::string* out) { return write_with_naga(module.get(), shader, out); };
  }
  if (name == "wesl" || name == "wesl-bare") return wesl_job(shader, /*keeps_files=*/false);
  if (name == "wesl-kept") return wesl_job(shader, /*keeps_files=*/true);
  if (name == "naga-wesl" || name == "naga-wesl-kept") return peers_wesl_job(shader, /*bare=*/false);
  if (name == "naga-wesl-bare") return peers_wesl_job(shader, /*bare=*/true);
  throw std::invalid_argument("no job is called " + name);
}

/// The heap and stack pages that the process has touched. Pages of code are left out.
size_t anonymous_bytes() {
  std::ifstream file("/proc/self/smaps_rollup");
  std::string word;
  while (file >> word && word != "Anonymous:") {
  }
  size_t kibibytes = 0;
  file >> kibibytes;
  return kibibytes * 1024;
}

size_t peak_bytes(const Job& job) {
  // The allocator gives back what is free now, and nothing later, so what it holds at the end is the peak.
  malloc_trim(0);
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  const size_t before = anonymous_bytes();
  job(nullptr);
  return anonymous_bytes() - before;
}

/// One job on one shader.
struct Trial {
  Job job;
  std::vector<double> seconds;
};

/// By job, and then by shader.
using Trials = std::vector<std::vector<Trial>>;

/// In a round, each job goes through all the shaders once, as an engine does. Repeating one shader would let the
/// branch predictor learn it. Each round starts somewhere else, since the first few find the caches full of another
/// job.
void run_rounds(Trials& trials, double budget) {
  constexpr size_t kFewestRounds = 5;
  const size_t shaders = trials.front().size();
  std::random_device random;
  double spent = 0;
  for (size_t round = 0; round < kFewestRounds || spent < budget; ++round) {
    const size_t first = random() % shaders;
    for (std::vector<Trial>& of_job : trials) {
      for (size_t turn = 0; turn < shaders; ++turn) {
        Trial& trial = of_job[(first + turn) % shaders];
        const auto start = std::chrono::steady_clock::now();
        trial.job(nullptr);
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        spent += trial.seconds.emplace_back(elapsed.count());
      }
    }
  }
}

void print_medians(Trials& trials) {
  for (size_t shader = 0; shader < trials.front().size(); ++shader) {
    for (std::vector<Trial>& of_job : trials) {
      std::vector<double>& seconds = of_job[shader].seconds;
      std::ranges::sort(seconds);
      std::cout << seconds[seconds.size() / 2] << ' ';
    }
    std::cout << '\n';
  }
}

/// A deque, because the jobs and `c_overrides` point into its items.
std::deque<Shader> read_shaders() {
  std::deque<Shader> shaders;
  for (std::string line; std::getline(std::cin, line);) {
    Shader& shader = shaders.emplace_back();
    std::istringstream heading(line);
    std::streamsize bytes = 0;
    std::string entry;
    heading >> bytes >> entry;
    if (entry != "*") shader.options.entry_point = entry;
    for (wgslc::OverrideValue given; heading >> given.name >> given.value;) shader.options.overrides.push_back(given);
    for (const auto& [name, value] : shader.options.overrides) shader.c_overrides.push_back({name.c_str(), value});
    shader.source.resize(static_cast<size_t>(bytes));
    std::cin.read(shader.source.data(), bytes);
  }
  return shaders;
}

int run(const std::vector<std::string>& words) {
  const std::string& action = words.at(0);
  const std::deque<Shader> shaders = read_shaders();
  Trials trials;
  std::istringstream names(words.at(1));
  for (std::string name; std::getline(names, name, ',');) {
    std::vector<Trial>& of_job = trials.emplace_back();
    for (const Shader& shader : shaders) of_job.push_back({.job = make_job(name, shader)});
  }

  const Job& first = trials.at(0).at(0).job;
  if (action == "output") {
    std::string output;
    const bool ok = first(&output);
    std::cout << output;
    return ok ? 0 : 1;
  }
  if (action == "memory") {
    std::cout << peak_bytes(first) << '\n';
  } else {
    run_rounds(trials, std::stod(action));
    print_medians(trials);
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) try {
  std::ios::sync_with_stdio(false);
  return run({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << "measure: " << error.what() << '\n';
  return 2;
}
