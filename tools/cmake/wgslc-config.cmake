# find_package(wgslc) gives the library wgslc::wgslc, the program wgslc::command, and wgslc_add_shaders().
include("${CMAKE_CURRENT_LIST_DIR}/wgslc-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/wgslc-shaders.cmake")
