wgslc_add_pytest(cli)

add_executable(validator_test validator_test.cpp)
target_link_libraries(validator_test PRIVATE wgslc_spirv_tools GTest::gtest_main)
gtest_discover_tests(validator_test DISCOVERY_MODE PRE_TEST)
