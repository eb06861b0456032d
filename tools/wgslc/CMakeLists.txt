# The wgslc command, a client of the library's public API.

# The steps that SPIRV-Tools does. They are a library so that the tests can run shaders under -O.
if(WGSLC_SPIRV_TOOLS)
  add_library(wgslc_spirv_tools STATIC optimizer.cpp spirv_tools.cpp)
  target_link_libraries(wgslc_spirv_tools PUBLIC SPIRV-Tools-opt PRIVATE SPIRV-Headers::SPIRV-Headers)
  get_target_property(spirv_tools_type SPIRV-Tools-opt TYPE)
else()
  add_library(wgslc_spirv_tools STATIC without_spirv_tools.cpp)
  set(spirv_tools_type STATIC_LIBRARY)
endif()
target_include_directories(wgslc_spirv_tools INTERFACE ..)
target_compile_options(wgslc_spirv_tools PRIVATE ${wgslc_exceptions})
target_link_libraries(wgslc_spirv_tools PUBLIC wgslc::wgslc)

add_executable(wgslc
  arguments.cpp c_header.cpp check.cpp compile.cpp depfile.cpp file_report.cpp files.cpp host_code.cpp host_layout.cpp
  main.cpp manifest.cpp option_parser.cpp outputs.cpp parts.cpp reports.cpp search.cpp shader.cpp terminal.cpp)
add_executable(wgslc::command ALIAS wgslc)
set_target_properties(wgslc PROPERTIES
  EXPORT_NAME command RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD ${WGSLC_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 9)
target_compile_options(wgslc PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${wgslc_exceptions};${wgslc_rtti};${wgslc_sections}>")

if(WIN32)
  target_sources(wgslc PRIVATE windows/system.cpp)
  set_source_files_properties(windows/system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # For the macros of windows.h.
  target_link_libraries(wgslc PRIVATE shlwapi)
  set(stack_bytes 8388608)  # As on Linux: the library's bound on its stack is measured only there, and optimized.
  if(MSVC)
    target_sources(wgslc PRIVATE windows/wgslc.manifest)
    target_link_options(wgslc PRIVATE /STACK:${stack_bytes})
  else()
    enable_language(RC)
    target_sources(wgslc PRIVATE windows/wgslc.rc)
    target_link_options(wgslc PRIVATE LINKER:--stack,${stack_bytes})
  endif()
else()
  target_sources(wgslc PRIVATE posix/system.cpp)
endif()

find_package(Threads REQUIRED)
target_link_libraries(wgslc PRIVATE
  wgslc::wgslc CLI11::CLI11 nlohmann_json::nlohmann_json wgslc_spirv_tools Threads::Threads)
# Only its headers: a system's toml++ may be a shared library, which would rule out the static link below.
target_include_directories(wgslc SYSTEM PRIVATE $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)

# Loading shared libraries takes longer than compiling a shader.
if(NOT MSVC AND NOT EMSCRIPTEN AND NOT APPLE AND NOT BUILD_SHARED_LIBS AND spirv_tools_type STREQUAL STATIC_LIBRARY AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static;-Wl,--gc-sections" WGSLC_LINK_STATICALLY)
  if(WGSLC_LINK_STATICALLY)
    target_link_options(wgslc PRIVATE -static -Wl,--gc-sections)
  endif()
endif()
