# Times the emitted code on a GPU. It runs on the tests' harness, so it is built with them.
add_executable(gpu-bench main.cpp)
set_target_properties(gpu-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(gpu-bench PRIVATE wgslc_test_gpu CLI11::CLI11)
