# Libraries for the tests. Include their headers as "support/compile.hpp".

# Compiles, validates and disassembles.
add_library(wgslc_test_support STATIC compile.cpp)
target_include_directories(wgslc_test_support PUBLIC ..)
target_link_libraries(wgslc_test_support PUBLIC wgslc::wgslc PRIVATE wgslc_spirv_tools)

# Also runs shaders.
find_package(Vulkan REQUIRED)
add_library(wgslc_test_gpu STATIC device.cpp gpu.cpp pipeline.cpp resources.cpp)
target_link_libraries(wgslc_test_gpu PUBLIC wgslc_test_support PRIVATE Vulkan::Vulkan)
