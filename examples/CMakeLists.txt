# The example programs, as a project of their own that uses an installed wgslc:
#
#   cmake -S examples -B build-examples -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build-examples
cmake_minimum_required(VERSION 4.4)
project(wgslc_examples C CXX)

set(CMAKE_C_STANDARD 23)
set(CMAKE_CXX_STANDARD 23)

find_package(wgslc REQUIRED)
find_package(Vulkan REQUIRED)

add_executable(describe describe.c)
target_link_libraries(describe PRIVATE wgslc::wgslc)

add_executable(tune_tiles tune_tiles.cpp)
target_link_libraries(tune_tiles PRIVATE wgslc::wgslc Vulkan::Vulkan)

add_executable(renderer renderer.cpp)
target_link_libraries(renderer PRIVATE wgslc::wgslc Vulkan::Vulkan)
wgslc_add_shaders(renderer SOURCES scene.wgsl STRUCTURES)

find_package(SDL3 QUIET)
if(SDL3_FOUND)
  add_executable(sdl_texture sdl_texture.c)
  target_link_libraries(sdl_texture PRIVATE SDL3::SDL3)
  # SDL wants a fragment shader's texture and its sampler at one binding of set 2, and its uniform buffers in set 3.
  wgslc_add_shaders(sdl_texture SOURCES sdl_texture.wgsl EMBED SPLIT STRUCTURES
    OPTIONS --target-env vulkan1.0 --remap 0:0=2:0 --remap 0:1=2:0 --remap 0:2=3:0)
endif()
