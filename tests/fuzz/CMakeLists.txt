# The fuzz targets. Every test build compiles them and replays their findings; `tools/dev fuzz` links them to libFuzzer.
option(WGSLC_BUILD_FUZZERS "The build is instrumented for libFuzzer" OFF)
if(WGSLC_BUILD_FUZZERS)
  # Only the library's coverage should guide the search, and the mutator should take little of its time.
  add_compile_options(-fno-sanitize=fuzzer-no-link)
  set_source_files_properties(mutator.cpp PROPERTIES COMPILE_OPTIONS "-O2;-fno-sanitize=all")
endif()

add_library(wgslc_fuzz STATIC c_api_target.cpp input.cpp mutator.cpp preprocess_target.cpp properties.cpp targets.cpp
  wesl_target.cpp)
target_include_directories(wgslc_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wgslc_fuzz PUBLIC wgslc_preprocess_support wgslc_test_support nlohmann_json::nlohmann_json)

add_executable(fuzz_test fuzz_test.cpp)
target_compile_definitions(fuzz_test PRIVATE WGSLC_FINDINGS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/findings")
target_link_libraries(fuzz_test PRIVATE wgslc_fuzz GTest::gtest_main)
add_test(NAME fuzz COMMAND fuzz_test)

add_custom_target(fuzzers)
set(targets source overrides c_api preprocess wesl)
set(header_shares 10 60 40 0 0)
set(byte_shares 6 6 6 100 60)
foreach(target header_share byte_share IN ZIP_LISTS targets header_shares byte_shares)
  add_executable(fuzz_${target} EXCLUDE_FROM_ALL fuzzer.cpp)
  target_compile_definitions(fuzz_${target} PRIVATE
    WGSLC_FUZZ_TARGET=fuzz_${target} WGSLC_HEADER_SHARE=${header_share} WGSLC_BYTE_SHARE=${byte_share})
  target_link_libraries(fuzz_${target} PRIVATE wgslc_fuzz -fsanitize=fuzzer)
  add_dependencies(fuzzers fuzz_${target})
endforeach()
