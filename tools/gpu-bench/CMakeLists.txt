# Times SPIR-V modules on a GPU, for `tools/dev gpu-bench`. It runs on the tests' Vulkan harness.
add_executable(gpu-timer timer.cpp)
set_target_properties(gpu-timer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(gpu-timer PRIVATE wgslc_test_gpu nlohmann_json::nlohmann_json)
