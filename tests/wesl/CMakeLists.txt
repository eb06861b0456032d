# What WESL shaders compile and link to, and WESL's own cases. Its messages are in tests/diagnostics/wesl.wgsl.
add_executable(wesl_test published_cases_test.cpp wesl_test.cpp)
target_include_directories(wesl_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(wesl_test PRIVATE WGSLC_WESL_CASES_DIR="${PROJECT_SOURCE_DIR}/../shared/spec/wesl/tests")
target_link_libraries(wesl_test PRIVATE wgslc_test_support nlohmann_json::nlohmann_json GTest::gtest_main)
add_test(NAME wesl COMMAND wesl_test)
