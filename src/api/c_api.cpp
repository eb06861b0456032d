// The C API, as a thin layer over the C++ one. That never throws, so only this layer's own allocations can.
#include <memory>
#include <new>
#include <variant>

#include "api/c_api_options.hpp"
#include "api/c_api_views.hpp"
#include "base/problems.hpp"
#include "base/unicode.hpp"
#include "wgslc/wgslc.h"
#include "wgslc/wgslc.hpp"

namespace wgslc::c_api {

/// Each result that the API gives out is one of these.
struct Result : wgslc_result {
  const Report* report = nullptr;  ///< What it is a view of. Null if memory ran out.
};

}  // namespace wgslc::c_api

// NOLINTBEGIN(readability-identifier-naming): the C API names them.
struct wgslc_module {
  wgslc::Linked linked;  ///< With no text, unless it was linked.
  wgslc::c_api::Views views;
  wgslc::c_api::Result report;
};

struct wgslc_project {
  wgslc::Project project;
};

struct wgslc_load {
  wgslc::Loaded loaded;
  bool is_out_of_memory = false;  ///< An exception must not pass through the host's loader.
};
// NOLINTEND(readability-identifier-naming)

namespace wgslc::c_api {
namespace {

/// Needs no memory, so that a step always has a result to give.
constexpr Result kOutOfMemoryResult{{.status = WGSLC_STATUS_OUT_OF_MEMORY, .wgsl = ""}};

struct OwnedResult : Result {
  std::variant<Report, Checked, Compiled, Reflected, Varied> outcome;
  Views views;
};

template <typename Outcome>
const wgslc_result* own(Outcome outcome) {
  auto owned = std::make_unique<OwnedResult>();
  const Outcome& kept = owned->outcome.emplace<Outcome>(std::move(outcome));
  static_cast<Result&>(*owned) = {owned->views.view(kept), &kept};
  return owned.release();
}

/// `step` gives the outcome. It runs only if the module or project that it needs exists.
template <typename Step>
const wgslc_result* make_result(const void* subject, Step step) try {
  if (subject == nullptr) return &kOutOfMemoryResult;
  try {
    return own(step());
  } catch (const BadOption& bad) {
    const Diagnostic error{.message = bad.message, .code = std::string(row_of(Problem::invalid_option).code)};
    return own(Report{Status::error, {error}});
  }
} catch (...) {
  return &kOutOfMemoryResult;
}

template <typename Step>
const wgslc_result* run_step(const wgslc_module* module, const wgslc_pipeline_options* options, Step step) {
  return make_result(module, [&] { return (module->linked.module.*step)(convert(options)); });
}

template <typename Check>
wgslc_module* make_module(Check check) try {
  auto module = std::make_unique<wgslc_module>(Linked{check()});
  module->report = {module->views.view(module->linked), &module->linked.module.report()};
  return module.release();
} catch (...) {
  return nullptr;
}

void answer(wgslc_load& load, std::string_view text, bool is_error) {
  try {
    load.loaded = is_error ? Loaded{.unreadable = std::string(text)} : Loaded{.text = std::string(text)};
  } catch (const std::bad_alloc&) {
    load.is_out_of_memory = true;
  }
}

}  // namespace
}  // namespace wgslc::c_api

using wgslc::c_api::convert;
using wgslc::c_api::or_empty;
using wgslc::c_api::text_or_empty;

const char* wgslc_version(void) { return wgslc::version().data(); }

bool wgslc_is_feature(const char* name) { return wgslc::is_feature(or_empty(name)); }

bool wgslc_get_code(size_t index, wgslc_code_info* info) {
  if (wgslc::code_info(index) == nullptr || info == nullptr) return false;
  const auto& [code, description, help] = *wgslc::code_info(index);
  *info = {code.data(), description.data(),
           help.data()};  // NOLINT(bugprone-suspicious-stringview-data-usage): each has a NUL.
  return true;
}

wgslc_module* wgslc_module_create(const char* source, size_t size, const wgslc_module_options* options) {
  return wgslc::c_api::make_module([&] { return wgslc::Module::check(text_or_empty(source, size), convert(options)); });
}

void wgslc_module_destroy(wgslc_module* module) { delete module; }

const wgslc_result* wgslc_module_report(const wgslc_module* module) {
  return module == nullptr ? &wgslc::c_api::kOutOfMemoryResult : &module->report;
}

bool wgslc_module_has_override(const wgslc_module* module, const char* name) {
  return module != nullptr && module->linked.module.has_override(or_empty(name));
}

const wgslc_result* wgslc_check_pipeline(const wgslc_module* module, const wgslc_pipeline_options* options) {
  return wgslc::c_api::run_step(module, options, &wgslc::Module::check_pipeline);
}

const wgslc_result* wgslc_compile(const wgslc_module* module, const wgslc_pipeline_options* options) {
  return wgslc::c_api::run_step(module, options, &wgslc::Module::compile);
}

const wgslc_result* wgslc_reflect(const wgslc_module* module, const wgslc_pipeline_options* options) {
  return wgslc::c_api::run_step(module, options, &wgslc::Module::reflect);
}

wgslc_project* wgslc_project_create(const wgslc_file* files, size_t count) try {
  std::vector<wgslc::File> copies;
  for (const wgslc_file& file : or_empty(files, count)) {
    copies.push_back({or_empty(file.name), std::string(text_or_empty(file.text, file.size))});
  }
  return new wgslc_project{wgslc::Project(std::move(copies))};
} catch (...) {
  return nullptr;
}

wgslc_project* wgslc_project_create_with_loader(wgslc_loader loader, void* context) try {
  return new wgslc_project{wgslc::Project([loader, context](const std::string& name) {
    wgslc_load load;
    if (loader != nullptr) loader(context, name.c_str(), &load);
    if (load.is_out_of_memory) throw std::bad_alloc();
    return std::move(load.loaded);
  })};
} catch (...) {
  return nullptr;
}

void wgslc_project_destroy(wgslc_project* project) { delete project; }

void wgslc_load_text(wgslc_load* load, const char* text, size_t size) {
  wgslc::c_api::answer(*load, text_or_empty(text, size), /*is_error=*/false);
}

void wgslc_load_error(wgslc_load* load, const char* reason) {
  wgslc::c_api::answer(*load, *or_empty(reason) == '\0' ? "the loader failed" : reason, /*is_error=*/true);
}

bool wgslc_project_forget(wgslc_project* project, const char* name) try {
  if (project != nullptr) project->project.forget(or_empty(name));
  return project != nullptr;
} catch (...) {
  return false;
}

wgslc_module* wgslc_project_check(wgslc_project* project, const char* root, const wgslc_module_options* options) {
  if (project == nullptr) return nullptr;
  return wgslc::c_api::make_module([&] { return project->project.check(or_empty(root), convert(options)); });
}

wgslc_module* wgslc_project_link(wgslc_project* project, const char* root, const wgslc_module_options* options) {
  if (project == nullptr) return nullptr;
  return wgslc::c_api::make_module([&] { return project->project.link(or_empty(root), convert(options)); });
}

const wgslc_result* wgslc_project_check_variants(wgslc_project* project, const char* root,
                                                 const wgslc_variant_options* options) {
  return wgslc::c_api::make_result(project,
                                   [&] { return project->project.check_variants(or_empty(root), convert(options)); });
}

size_t wgslc_render(const wgslc_result* result, const wgslc_render_options* options, char* buffer, size_t size) {
  wgslc::RenderOptions converted;
  if (options != nullptr) {
    if (*or_empty(options->name) != '\0') converted.name = options->name;
    converted.colour = options->colour;
  }
  const wgslc::Report out_of_memory{.status = wgslc::Status::out_of_memory};
  const wgslc::Report* const report = static_cast<const wgslc::c_api::Result*>(result)->report;
  const std::string text = wgslc::render(report == nullptr ? out_of_memory : *report, converted);
  if (buffer != nullptr && size != 0) buffer[text.copy(buffer, wgslc::utf8_prefix(text, size - 1).size())] = '\0';
  return text.size();
}

void wgslc_result_destroy(const wgslc_result* result) {
  if (result != &wgslc::c_api::kOutOfMemoryResult) delete static_cast<const wgslc::c_api::OwnedResult*>(result);
}
