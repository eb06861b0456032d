# The parts of src/base that this machine's build of the library does not use, but another's does.
add_executable(byte_masks_test byte_masks_test.cpp)
target_include_directories(byte_masks_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(byte_masks_test PRIVATE GTest::gtest_main)
target_compile_features(byte_masks_test PRIVATE cxx_std_20)
add_test(NAME byte_masks COMMAND byte_masks_test)
