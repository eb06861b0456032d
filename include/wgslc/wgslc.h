/* wgslc's C API, for C99 and later. It mirrors the C++ one, whose headers say more about each field.
 *
 *   wgslc_module* module = wgslc_module_create(source, size, NULL);
 *   const wgslc_result* result = wgslc_compile(module, NULL);
 *   if (result->status == WGSLC_STATUS_OK) use(result->spirv, result->spirv_word_count);
 *   wgslc_result_destroy(result);
 *   wgslc_module_destroy(module);
 *
 * Options that are NULL or all zeros are the defaults. A NULL string or array that goes in counts as empty, and none
 * is kept after the call. A string that comes out is UTF-8, ends with a NUL and is never NULL. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "wgslc/export.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-*,readability-identifier-naming): this is C. */

/* ---- Options ---- */

/* A WESL package's folder. If the name is a module's path, such as package::lights, the path is that module's file. */
typedef struct wgslc_package {
  const char* name;
  const char* path;
} wgslc_package;

/* A macro, or a WESL feature. With a value it is also WESL's constants::NAME, and "false" turns a feature off. */
typedef struct wgslc_define {
  const char* name;
  const char* value; /* NULL for none, which is not the same as an empty one. */
} wgslc_define;

typedef struct wgslc_module_options {
  const char* const* disabled_features; /* Extensions to reject, by their WGSL names. */
  size_t disabled_feature_count;

  const char* const* with; /* Files whose declarations and directives join the shader's. */
  size_t with_count;
  bool wesl;
  const wgslc_package* packages;
  size_t package_count;
  bool preprocess;
  const char* const* include_folders;
  size_t include_folder_count;
  const wgslc_define* defines;
  size_t define_count;

  bool native;    /* Also accept the extensions of native engines. */
  bool auto_bind; /* Number the resources and the vertex inputs that lack their numbers. */
} wgslc_module_options;

typedef struct wgslc_override_value {
  const char* name; /* The override's name, or its @id in decimal. */
  double value;
} wgslc_override_value;

typedef struct wgslc_binding_remap {
  uint32_t group, binding;
  uint32_t new_set, new_binding;
} wgslc_binding_remap;

enum {
  WGSLC_TARGET_VULKAN_1_1,
  WGSLC_TARGET_VULKAN_1_2,
  WGSLC_TARGET_VULKAN_1_3,
  WGSLC_TARGET_VULKAN_1_0,
  WGSLC_TARGET_VULKAN_1_4
};
enum { WGSLC_DEBUG_INFO_NAMES, WGSLC_DEBUG_INFO_NONE, WGSLC_DEBUG_INFO_FULL, WGSLC_DEBUG_INFO_SOURCE };

typedef struct wgslc_pipeline_options {
  const char* entry_point; /* Empty selects every entry point. */
  const wgslc_override_value* overrides;
  size_t override_count;
  uint32_t max_workgroup_storage; /* In bytes, or 0 for 16384. */
  bool webgpu_limits;

  uint32_t target; /* A WGSLC_TARGET_ value. */
  bool spec_constants;
  bool flip_y;
  const wgslc_binding_remap* binding_remaps;
  size_t binding_remap_count;
  uint32_t debug_info; /* A WGSLC_DEBUG_INFO_ value. */
  const char* source_name;

  /* Only for shaders that you trust. */
  bool no_bounds_checks;
  bool no_loop_bounding;
  bool no_zero_workgroup;

  bool no_race_check; /* wgslc_check_pipeline leaves out races and bad indices in workgroup memory. */

  bool mobile; /* Also avoid the forms that Android's drivers get wrong. */

  bool robust_buffers; /* Leave the bounds of runtime-sized arrays to robustBufferAccess2. */
  bool robust_images;  /* Leave the coordinates of texel loads and stores to robustImageAccess. */

  bool no_point_size; /* Vertex shaders leave PointSize unwritten. */
  bool pair_stages;   /* Each fragment entry point must fit one of the module's vertex entry points. */
} wgslc_pipeline_options;

/* An override that takes each of the values in turn, or if the shader has no such override, a define. */
typedef struct wgslc_variation {
  const char* name;
  const char* const* values; /* With none, it is off and then on. */
  size_t value_count;
} wgslc_variation;

typedef struct wgslc_variant_options {
  const wgslc_variation* variations;
  size_t variation_count;
  wgslc_module_options module;
  wgslc_pipeline_options pipeline;
  bool module_only;
} wgslc_variant_options;

/* ---- Diagnostics ---- */

/* Lines and columns start at 1, and columns count code points. Line 0 is no particular place. */
typedef struct wgslc_position {
  uint32_t offset, line, column;
} wgslc_position;

typedef struct wgslc_source_range {
  wgslc_position begin, end;
  const char* file; /* Empty for no particular place, and for a text that was given no name. */
} wgslc_source_range;

typedef enum wgslc_severity { WGSLC_SEVERITY_ERROR, WGSLC_SEVERITY_WARNING, WGSLC_SEVERITY_INFO } wgslc_severity;

typedef struct wgslc_note {
  const char* message;
  wgslc_source_range range;
} wgslc_note;

typedef struct wgslc_diagnostic {
  wgslc_severity severity;
  const char* message;
  wgslc_source_range range;
  const wgslc_note* notes;
  size_t note_count;
  const char* code; /* Its kind, such as "undeclared_name". Messages may change between versions, and codes do not. */
} wgslc_diagnostic;

typedef struct wgslc_code_info {
  const char* code;
  const char* description;
  const char* help;
} wgslc_code_info;

typedef struct wgslc_render_options {
  const char* name; /* Stands for the file where a message has none. Empty gives "shader". */
  bool colour;      /* With a terminal's escape sequences. */
} wgslc_render_options;

/* ---- Reflection ---- */

typedef const char* wgslc_text;

/* reflection.def lists the structures and their fields. */
/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define WGSLC_ENUM(type, c_type) typedef enum c_type {
#define WGSLC_CASE(name, c_name, text) c_name,
#define WGSLC_END_ENUM(c_type) } c_type;
#define WGSLC_STRUCT(type, c_type) typedef struct c_type {
#define WGSLC_TEXT(name) const char* name;
#define WGSLC_VALUE(type, name, initial) type name;
#define WGSLC_MAYBE_VALUE(type, name) bool has_##name; type name;
#define WGSLC_VALUES(type, name, count) type name[count];
#define WGSLC_CHOICE(type, c_type, name, initial) c_type name;
#define WGSLC_MAYBE_STRUCT(type, c_type, name) const c_type* name;
#define WGSLC_LIST(type, c_type, name, count) const c_type* name; size_t count;
#define WGSLC_END_STRUCT(c_type) } c_type;
#include "wgslc/reflection.def"
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* ---- Results ---- */

typedef struct wgslc_race_check {
  const char* entry_point;
  bool followed_every_access;
} wgslc_race_check;

typedef enum wgslc_status {
  WGSLC_STATUS_OK,
  WGSLC_STATUS_ERROR,        /* At least one diagnostic is an error. */
  WGSLC_STATUS_OUT_OF_MEMORY /* There are no diagnostics, and the call can be tried again. */
} wgslc_status;

/* The outcome of a step. It owns all that it points to. The parts that the step does not give are empty. */
typedef struct wgslc_result {
  wgslc_status status;
  const wgslc_diagnostic* diagnostics;
  size_t diagnostic_count;
  const uint32_t* spirv;
  size_t spirv_word_count;
  const wgslc_entry_point_info* entry_points;
  size_t entry_point_count;
  const wgslc_struct_info* structs;
  size_t struct_count;
  const wgslc_race_check* race_checks;
  size_t race_check_count;
  const char* const* files; /* Those of a project that were read, for a module or for any variant. */
  size_t file_count;
  const char* wgsl; /* In the report of a module that was linked. */
  size_t wgsl_size;

  wgslc_reflection reflection; /* All of it. `entry_points` and `structs` above are its first two lists. */
} wgslc_result;

/* A checked shader module. It is immutable, and any number of threads may use it at once. */
typedef struct wgslc_module wgslc_module;

/* ---- Projects ---- */

/* Loads and parses each file once, for any number of shaders, variants and threads. */
typedef struct wgslc_project wgslc_project;

typedef struct wgslc_file {
  const char* name;
  const char* text;
  size_t size;
} wgslc_file;

/* A loader answers with wgslc_load_text or wgslc_load_error, or with neither if there is no such file. It is called by
 * one thread at a time and once for each name, and must not call its own project. */
typedef struct wgslc_load wgslc_load;
typedef void (*wgslc_loader)(void* context, const char* name, wgslc_load* load);

/* NOLINTEND(modernize-*,readability-identifier-naming) */

/* As major.minor.patch. */
WGSLC_API const char* wgslc_version(void);

/* Whether the name can go in disabled_features. */
WGSLC_API bool wgslc_is_feature(const char* name);

/* Gives each code that a diagnostic can have, for the indices from 0 until it returns false. */
WGSLC_API bool wgslc_get_code(size_t index, wgslc_code_info* info);

/* Checks `size` bytes of UTF-8 for shader-creation errors. Gives NULL only if memory ran out. Every function takes
 * that NULL as a module, and reports WGSLC_STATUS_OUT_OF_MEMORY for it. */
WGSLC_API wgslc_module* wgslc_module_create(const char* source, size_t size, const wgslc_module_options* options);
WGSLC_API void wgslc_module_destroy(wgslc_module* module);

/* The verdict on the module. Never NULL. It belongs to the module: do not destroy it. */
WGSLC_API const wgslc_result* wgslc_module_report(const wgslc_module* module);

/* Whether an override has this name, or this @id in decimal. */
WGSLC_API bool wgslc_module_has_override(const wgslc_module* module, const char* name);

/* The pipeline steps. Each gives a result that is never NULL, may outlive the module, and is yours to destroy. */
WGSLC_API const wgslc_result* wgslc_check_pipeline(const wgslc_module* module, const wgslc_pipeline_options* options);
WGSLC_API const wgslc_result* wgslc_compile(const wgslc_module* module, const wgslc_pipeline_options* options);
WGSLC_API const wgslc_result* wgslc_reflect(const wgslc_module* module, const wgslc_pipeline_options* options);

/* Each gives NULL only if memory ran out, and every function takes that NULL as a project. The files are copied. The
 * loader and its context must last until the project is destroyed. Modules may outlive their project. */
WGSLC_API wgslc_project* wgslc_project_create(const wgslc_file* files, size_t count);
WGSLC_API wgslc_project* wgslc_project_create_with_loader(wgslc_loader loader, void* context);
WGSLC_API void wgslc_project_destroy(wgslc_project* project);

/* A loader's answers. Each copies what it is given. */
WGSLC_API void wgslc_load_text(wgslc_load* load, const char* text, size_t size);
WGSLC_API void wgslc_load_error(wgslc_load* load, const char* reason);

/* After a file has changed, appeared or gone: the loader is asked for it again when it is next needed.
 * Returns false if memory ran out. */
WGSLC_API bool wgslc_project_forget(wgslc_project* project, const char* name);

/* As wgslc_module_create, for the shader whose first file is `root`. Linking also writes it as one plain WGSL file. */
WGSLC_API wgslc_module* wgslc_project_check(wgslc_project* project, const char* root,
                                            const wgslc_module_options* options);
WGSLC_API wgslc_module* wgslc_project_link(wgslc_project* project, const char* root,
                                           const wgslc_module_options* options);

/* Checks every combination of the variations, and gives each diagnostic once. The result is yours to destroy. */
WGSLC_API const wgslc_result* wgslc_project_check_variants(wgslc_project* project, const char* root,
                                                           const wgslc_variant_options* options);

/* Writes the result's diagnostics with source lines and carets, as the command shows them. Like snprintf, it writes at
 * most `size` bytes, the last of them a NUL, and returns the length of the whole text. */
WGSLC_API size_t wgslc_render(const wgslc_result* result, const wgslc_render_options* options, char* buffer,
                              size_t size);

/* Does nothing with NULL. */
WGSLC_API void wgslc_result_destroy(const wgslc_result* result);

#ifdef __cplusplus
}
#endif
