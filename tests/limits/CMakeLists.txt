# Generated inputs at and past the limits, and their outcomes. tools/limits-bench measures their cost at 10 MB.
find_package(Threads REQUIRED)
add_library(wgslc_shapes STATIC chain_shapes.cpp faulty_shapes.cpp limit_shapes.cpp product_shapes.cpp shape.cpp
  wesl_shapes.cpp)
target_include_directories(wgslc_shapes PUBLIC .. PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wgslc_shapes PUBLIC wgslc_test_files Threads::Threads)
# Tables of strings are slow to optimize, and gain nothing by it.
set_source_files_properties(chain_shapes.cpp faulty_shapes.cpp limit_shapes.cpp product_shapes.cpp wesl_shapes.cpp
  PROPERTIES COMPILE_OPTIONS -O0)

add_executable(limits_test limits_test.cpp)
target_link_libraries(limits_test PRIVATE wgslc_shapes wgslc_fuzz GTest::gtest_main)
add_test(NAME limits COMMAND limits_test)
