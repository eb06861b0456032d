# The library: every .cpp file of every layer. BUILD_SHARED_LIBS chooses between static and shared.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
add_library(wgslc_lib ${sources})
add_library(wgslc::wgslc ALIAS wgslc_lib)

foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME layer)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${layer})
endforeach()

set_target_properties(wgslc_lib PROPERTIES
  CXX_STANDARD 20  # Engines build it with their own platforms' compilers.
  OUTPUT_NAME wgslc
  PREFIX lib  # With MSVC too, where the command would otherwise share the name of its debug files.
  EXPORT_NAME wgslc
  DEFINE_SYMBOL WGSLC_BUILDING_SHARED
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}  # A DLL lies beside the command.
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
  POSITION_INDEPENDENT_CODE ON
  CXX_VISIBILITY_PRESET hidden
  VISIBILITY_INLINES_HIDDEN ON
  UNITY_BUILD ${WGSLC_UNITY_BUILD}
  UNITY_BUILD_MODE GROUP)

target_include_directories(wgslc_lib
  PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE .)
target_compile_definitions(wgslc_lib PRIVATE WGSLC_VERSION="${PROJECT_VERSION}")
target_compile_options(wgslc_lib PRIVATE ${wgslc_exceptions} ${wgslc_exact_floats} ${wgslc_sections} ${wgslc_inlining})
if(EMSCRIPTEN)
  target_link_options(wgslc_lib INTERFACE -fwasm-exceptions)
  set_target_properties(wgslc_lib PROPERTIES POSITION_INDEPENDENT_CODE OFF)
elseif(NOT MSVC)
  target_link_options(wgslc_lib PRIVATE -fno-fast-math)  # A shared library would turn on flush-to-zero as it loads.
endif()
target_link_libraries(wgslc_lib PRIVATE $<BUILD_INTERFACE:SPIRV-Headers::SPIRV-Headers> $<BUILD_INTERFACE:FastFloat::fast_float>)
