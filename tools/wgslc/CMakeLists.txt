# The wgslc command, a client of the library's public API.

# The steps that SPIRV-Tools does. They are a library so that the tests can run shaders under -O.
add_library(wgslc_spirv_tools STATIC optimizer.cpp spirv_tools.cpp)
target_include_directories(wgslc_spirv_tools INTERFACE ..)
target_compile_options(wgslc_spirv_tools PRIVATE -fexceptions)
target_link_libraries(wgslc_spirv_tools PUBLIC wgslc::wgslc SPIRV-Tools-opt PRIVATE SPIRV-Headers::SPIRV-Headers)

add_executable(wgslc
  arguments.cpp c_header.cpp check.cpp compile.cpp depfile.cpp file_report.cpp files.cpp main.cpp manifest.cpp
  option_parser.cpp parts.cpp reflection_json.cpp reports.cpp search.cpp shader.cpp terminal.cpp)
add_executable(wgslc::command ALIAS wgslc)
set_target_properties(wgslc PROPERTIES EXPORT_NAME command RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(wgslc PRIVATE -fexceptions $<$<COMPILE_LANGUAGE:CXX>:-frtti> -ffunction-sections -fdata-sections)

find_package(Threads REQUIRED)
target_link_libraries(wgslc PRIVATE
  wgslc::wgslc CLI11::CLI11 nlohmann_json::nlohmann_json wgslc_spirv_tools Threads::Threads)
# Only its headers: a system's toml++ may be a shared library, which would rule out the static link below.
target_include_directories(wgslc SYSTEM PRIVATE $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)

# Loading shared libraries takes longer than compiling a shader.
get_target_property(spirv_tools_type SPIRV-Tools-opt TYPE)
if(NOT BUILD_SHARED_LIBS AND spirv_tools_type STREQUAL STATIC_LIBRARY AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  include(CheckLinkerFlag)
  check_linker_flag(CXX "-static;-Wl,--gc-sections" WGSLC_LINK_STATICALLY)
  if(WGSLC_LINK_STATICALLY)
    target_link_options(wgslc PRIVATE -static -Wl,--gc-sections)
  endif()
endif()
