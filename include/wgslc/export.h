/* Marks what the shared library exports. */
#pragma once

#if defined(__GNUC__)
#define WGSLC_API __attribute__((visibility("default")))
#else
#define WGSLC_API
#endif
