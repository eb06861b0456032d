# Adds every folder here that has a CMakeLists.txt. Tests of the library use GoogleTest; those that drive programs, pytest.
include(GoogleTest)

find_program(WGSLC_PYTEST pytest REQUIRED)

# Adds the calling folder's pytest files as one test.
function(wgslc_add_pytest name)
  add_test(NAME ${name} COMMAND ${WGSLC_PYTEST} -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
  set(environment
    WGSLC=$<TARGET_FILE:wgslc> WGSLC_BUILD=${PROJECT_BINARY_DIR} WGSLC_CONFIG=$<CONFIG>
    CC=${CMAKE_C_COMPILER} CXX=${CMAKE_CXX_COMPILER})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" ${ARGN})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
