/* Marks what the shared library exports. It exports no data, so users of a DLL need no `dllimport`. */
#pragma once

#if defined(_WIN32) && defined(WGSLC_BUILDING_SHARED)
#define WGSLC_API __declspec(dllexport)
#elif !defined(_WIN32) && defined(__GNUC__)
#define WGSLC_API __attribute__((visibility("default")))
#else
#define WGSLC_API
#endif
