# Tests that run shaders. They share one process, because opening a Vulkan device is slow.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(execute_tests ${sources})
set_target_properties(execute_tests PROPERTIES UNITY_BUILD ${WGSLC_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
target_compile_options(execute_tests PRIVATE -O0)  # The time goes to the driver, and to compiling these files.
target_compile_definitions(execute_tests PRIVATE WGSLC_EXAMPLES_DIR="${PROJECT_SOURCE_DIR}/examples")
target_link_libraries(execute_tests PRIVATE wgslc_test_gpu GTest::gtest_main)
add_test(NAME execute COMMAND execute_tests)
# The layer, where it is installed, shows that a shader needs no feature beyond those that reflection lists.
set_tests_properties(execute PROPERTIES ENVIRONMENT VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation)
add_test(NAME execute_printing COMMAND execute_tests --gtest_filter=Printing.*)
set_tests_properties(execute_printing PROPERTIES ENVIRONMENT
  "VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation;VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_DEBUG_PRINTF_EXT")

add_test(NAME execute_optimized COMMAND execute_tests)
set_tests_properties(execute_optimized PROPERTIES ENVIRONMENT WGSLC_OPTIMIZE=1 LABELS optimized)
