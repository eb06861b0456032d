# The parts of src/base that other tests reach only in part. This machine's build of the library does not use the
# portable byte masks at all.
add_executable(base_tests byte_masks_test.cpp sort_test.cpp ${PROJECT_SOURCE_DIR}/src/base/sort.cpp)
target_include_directories(base_tests PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(base_tests PRIVATE GTest::gtest_main)
add_test(NAME base COMMAND base_tests)
