# The benchmark's measuring program, with wgslc and naga linked into it. `tools/dev bench` builds and drives it.
find_program(WGSLC_CARGO cargo REQUIRED)
set(WGSLC_NAGA_DIR ${PROJECT_BINARY_DIR}/naga CACHE PATH "Where cargo builds naga. Build folders can share one")
set(naga_library ${WGSLC_NAGA_DIR}/release/libnaga_peer.a)
add_custom_command(OUTPUT ${naga_library}
  COMMAND ${WGSLC_CARGO} build --release --locked --target-dir ${WGSLC_NAGA_DIR}
  COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${naga_library}
  DEPENDS Cargo.toml Cargo.lock naga_peer.rs wesl_peer.rs
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  USES_TERMINAL VERBATIM)

add_executable(measure measure.cpp wesl_shader.cpp ${naga_library})
set_target_properties(measure PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
find_package(Threads REQUIRED)
target_link_libraries(measure PRIVATE wgslc::wgslc ${naga_library} Threads::Threads ${CMAKE_DL_LIBS})
