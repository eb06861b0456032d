# The preprocessor alone, on text that need not be WGSL. tests/cli runs it with the rest of the compiler.
add_library(wgslc_preprocess_support STATIC preprocessed.cpp)
target_include_directories(wgslc_preprocess_support PUBLIC .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wgslc_preprocess_support PUBLIC wgslc::wgslc)

add_executable(preprocess_test preprocess_test.cpp)
target_link_libraries(preprocess_test PRIVATE wgslc_preprocess_support GTest::gtest_main)
add_test(NAME preprocess COMMAND preprocess_test)
