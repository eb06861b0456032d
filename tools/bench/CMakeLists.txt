# The benchmark's measuring program, with wgslc and naga linked into it. `tools/dev bench` builds and drives it.
find_program(WGSLC_CARGO cargo REQUIRED)
set(naga_library ${PROJECT_BINARY_DIR}/naga/release/libnaga_peer.a)
add_custom_command(OUTPUT ${naga_library}
  COMMAND ${WGSLC_CARGO} build --release --locked --target-dir ${PROJECT_BINARY_DIR}/naga
  COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${naga_library}
  DEPENDS Cargo.toml Cargo.lock naga_peer.rs
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  USES_TERMINAL VERBATIM)

add_executable(measure measure.cpp ${naga_library})
set_target_properties(measure PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
find_package(Threads REQUIRED)
target_link_libraries(measure PRIVATE wgslc::wgslc ${naga_library} Threads::Threads ${CMAKE_DL_LIBS})
