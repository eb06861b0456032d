# Tests on shaders from seeded generators.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(generated_tests ${sources})
target_compile_options(generated_tests PRIVATE -O0)  # The time goes to the driver, and to compiling these files.
target_link_libraries(generated_tests PRIVATE wgslc_test_gpu GTest::gtest_main)
add_test(NAME generated COMMAND generated_tests)
add_test(NAME generated_optimized COMMAND generated_tests)
set_tests_properties(generated_optimized PROPERTIES ENVIRONMENT WGSLC_OPTIMIZE=1 LABELS optimized)
