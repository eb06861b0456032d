# Separate programs: one replaces the allocator, and one is built alone under the thread sanitizer.
find_package(Threads REQUIRED)
foreach(name c_api allocation host_state project threads)
  add_executable(${name}_test ${name}_test.cpp)
  target_link_libraries(${name}_test PRIVATE wgslc::wgslc GTest::gtest_main Threads::Threads)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST)
endforeach()
target_link_options(allocation_test PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=aligned_alloc)
