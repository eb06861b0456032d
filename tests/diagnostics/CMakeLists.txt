# The text and position of each message. To rewrite the expectations: WGSLC_UPDATE=1 tools/dev test -R diagnostics
add_executable(diagnostics_test diagnostics_test.cpp)
target_compile_definitions(diagnostics_test PRIVATE WGSLC_CASES_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(diagnostics_test PRIVATE wgslc_test_support GTest::gtest_main)
add_test(NAME diagnostics COMMAND diagnostics_test)
