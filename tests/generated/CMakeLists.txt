# Tests on shaders from seeded generators.
add_executable(generated_tests
  control_flow.cpp expressions.cpp fragments.cpp functions.cpp generated_test.cpp loops.cpp operations.cpp program.cpp
  statements.cpp)
target_compile_options(generated_tests PRIVATE -O0)  # The time goes to the driver, and to compiling these files.
target_link_libraries(generated_tests PRIVATE wgslc_test_gpu GTest::gtest_main)
add_test(NAME generated COMMAND generated_tests)
add_test(NAME generated_optimized COMMAND generated_tests)
set_tests_properties(generated_optimized PROPERTIES ENVIRONMENT WGSLC_OPTIMIZE=1 LABELS optimized)
