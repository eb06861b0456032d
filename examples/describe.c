/* The C API: compiles a shader, and prints what each entry point needs.
 *
 *   describe reduce.wgsl */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <wgslc/wgslc.h>

/* Prints the step's diagnostics, and returns whether it succeeded. */
static bool succeeded(const char* path, const wgslc_result* result) {
  static const char* const kSeverities[] = {"error", "warning", "info"};
  if (result->status == WGSLC_STATUS_OUT_OF_MEMORY) fputs("out of memory\n", stderr);
  for (size_t i = 0; i < result->diagnostic_count; ++i) {
    const wgslc_diagnostic* diagnostic = &result->diagnostics[i];
    fprintf(stderr, "%s:%" PRIu32 ":%" PRIu32 ": %s: %s\n", path, diagnostic->range.begin.line,
            diagnostic->range.begin.column, kSeverities[diagnostic->severity], diagnostic->message);
  }
  return result->status == WGSLC_STATUS_OK;
}

static void print_entry_point(const wgslc_entry_point_info* entry) {
  static const char* const kStages[] = {"vertex", "fragment", "compute"};
  printf("%s %s\n", kStages[entry->stage], entry->name);
  if (entry->stage == WGSLC_STAGE_COMPUTE) {
    const uint32_t* size = entry->workgroup_size;
    printf("  workgroup: %" PRIu32 " x %" PRIu32 " x %" PRIu32 ", %" PRIu64 " bytes\n", size[0], size[1], size[2],
           entry->workgroup_bytes);
  }
  for (size_t i = 0; i < entry->binding_count; ++i) {
    const wgslc_binding_info* binding = &entry->bindings[i];
    printf("  set %" PRIu32 ", binding %" PRIu32 ": %s: %s\n", binding->set, binding->binding, binding->name,
           binding->type);
  }
}

static bool describe(const char* path, const wgslc_module* module) {
  const wgslc_result* compiled = wgslc_compile(module, NULL);
  const wgslc_result* reflected = wgslc_reflect(module, NULL);
  const bool ok = succeeded(path, compiled) && succeeded(path, reflected);
  if (ok) {
    for (size_t i = 0; i < reflected->entry_point_count; ++i) print_entry_point(&reflected->entry_points[i]);
    printf("%zu words of SPIR-V\n", compiled->spirv_word_count);
  }
  wgslc_result_destroy(reflected);
  wgslc_result_destroy(compiled);
  return ok;
}

int main(int argc, char** argv) {
  static char source[1 << 20];
  FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
  const size_t size = file ? fread(source, 1, sizeof source, file) : 0;
  const bool whole = file && feof(file);
  if (file) fclose(file);
  if (!whole) {
    fputs("usage: describe FILE.wgsl, with a readable file of under 1 MiB\n", stderr);
    return EXIT_FAILURE;
  }

  wgslc_module* module = wgslc_module_create(source, size, NULL);
  const bool ok = succeeded(argv[1], wgslc_module_report(module)) && describe(argv[1], module);
  wgslc_module_destroy(module);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
