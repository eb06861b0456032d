# The npm package, in `package/` of the build folder. `tools/dev npm` builds it with Emscripten, and packs it.
set(package ${PROJECT_BINARY_DIR}/package)

add_executable(wgslc_javascript module.cpp)
set_target_properties(wgslc_javascript PROPERTIES OUTPUT_NAME library SUFFIX .js RUNTIME_OUTPUT_DIRECTORY ${package})
target_link_libraries(wgslc_javascript PRIVATE wgslc::wgslc embind)
target_link_options(wgslc_javascript PRIVATE --no-entry -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node
  -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  # Many small functions with like ones together, and tables that keep their zeros, compress best.
  -Wl,-mllvm,-inline-threshold=-15000 -sBINARYEN_EXTRA_PASSES=--skip-pass=memory-packing,--one-caller-inline-max-function-size=0,--reorder-functions-by-name)

set_target_properties(wgslc PROPERTIES OUTPUT_NAME command SUFFIX .cjs RUNTIME_OUTPUT_DIRECTORY ${package}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/system.js)
target_link_options(wgslc PRIVATE -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/system.js)

configure_file(package.json ${package}/package.json @ONLY)
foreach(file index.js index.d.ts reflection.d.ts wgslc.cjs)
  configure_file(${file} ${package}/${file} COPYONLY)
endforeach()
