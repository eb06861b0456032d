# The example programs, as a project of their own that uses an installed wgslc:
#
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-examples
cmake_minimum_required(VERSION 3.22)
project(wgslc_examples C CXX)

find_package(wgslc REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(describe describe.c)
target_link_libraries(describe PRIVATE wgslc::wgslc)

add_executable(tune_tiles tune_tiles.cpp)
target_compile_features(tune_tiles PRIVATE cxx_std_20)
target_link_libraries(tune_tiles PRIVATE wgslc::wgslc Vulkan::Vulkan)
