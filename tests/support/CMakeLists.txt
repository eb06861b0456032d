# Libraries for the tests. Include their headers as "support/compile.hpp".

# Several files in one text.
add_library(wgslc_test_files STATIC files_in_text.cpp)
target_include_directories(wgslc_test_files PUBLIC ..)
target_link_libraries(wgslc_test_files PUBLIC wgslc::wgslc)

# Compiles, validates and disassembles.
add_library(wgslc_test_support STATIC compile.cpp)
target_include_directories(wgslc_test_support PUBLIC ..)
target_link_libraries(wgslc_test_support PUBLIC wgslc_test_files PRIVATE wgslc_spirv_tools)

# Also runs shaders.
find_package(Vulkan REQUIRED)
add_library(wgslc_test_gpu STATIC device.cpp gpu.cpp pipeline.cpp resources.cpp scenes.cpp)
target_link_libraries(wgslc_test_gpu PUBLIC wgslc_test_support PRIVATE Vulkan::Vulkan)
