# The time and memory that huge inputs take. The inputs are those of tests/limits, so it is built with the tests.
add_executable(limits-bench main.cpp)
set_target_properties(limits-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(limits-bench PRIVATE wgslc_shapes)
