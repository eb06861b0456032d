# What keeps the library portable. The last steps of .ci/run build for other platforms, and run the rest.
add_executable(numbers_test maths_test.cpp numbers_test.cpp)
target_include_directories(numbers_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(numbers_test PRIVATE wgslc::wgslc GTest::gtest_main)
gtest_discover_tests(numbers_test DISCOVERY_MODE PRE_TEST)

find_package(X11 QUIET)
if(X11_FOUND)
  add_executable(host_macros host_macros.cpp)
  target_include_directories(host_macros SYSTEM PRIVATE ${X11_INCLUDE_DIR})
  target_link_libraries(host_macros PRIVATE wgslc::wgslc)
  add_test(NAME host_macros COMMAND host_macros)
endif()
