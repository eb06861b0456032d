# Instruction and register counts from Mesa's AMD compiler. It is built only on request, where SPIRV-Cross is installed.
find_package(Vulkan REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(spirv_cross QUIET IMPORTED_TARGET spirv-cross-c-shared)
if(NOT spirv_cross_FOUND)
  return()
endif()

add_executable(amd-stats EXCLUDE_FROM_ALL driver.cpp interface.cpp main.cpp)
set_target_properties(amd-stats PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(amd-stats PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json PkgConfig::spirv_cross
  SPIRV-Headers::SPIRV-Headers Vulkan::Vulkan)
