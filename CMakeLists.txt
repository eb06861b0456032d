cmake_minimum_required(VERSION 3.22...3.31)
project(wgslc VERSION 0.1.0 DESCRIPTION "A WGSL to SPIR-V compiler" LANGUAGES C CXX)

option(WGSLC_BUILD_COMMAND "Build the wgslc command" ${PROJECT_IS_TOP_LEVEL})
option(WGSLC_BUILD_TESTS "Build the tests, which need the command and Vulkan" OFF)
option(WGSLC_BUILD_BENCH "Build the benchmark, which needs cargo" OFF)
option(WGSLC_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(WGSLC_UNITY_BUILD "Compile each layer of the library as one unit, so that calls inline across its files" ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(GNUInstallDirs)
include(third_party/dependencies.cmake)
include(tools/cmake/wgslc-shaders.cmake)

# Options that leave a field at its default are written with designated initializers, which -Wextra would flag.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # GCC 12 warns falsely on "text" + std::string.
endif()

add_subdirectory(src)
if(WGSLC_BUILD_COMMAND)
  add_subdirectory(tools/wgslc)
endif()
if(WGSLC_INSTALL)
  include(tools/cmake/install.cmake)
endif()
if(WGSLC_BUILD_BENCH)
  add_subdirectory(tools/bench)
endif()
if(WGSLC_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(tools/amd-stats)
  add_subdirectory(tools/gpu-bench)
endif()
