# A toolchain file for building for macOS on Arm, with the `zig` on the PATH.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER zig cc -target aarch64-macos)
set(CMAKE_CXX_COMPILER zig c++ -target aarch64-macos)
set(CMAKE_CXX_ARCHIVE_CREATE "zig ar qcs <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")
set(CMAKE_INSTALL_NAME_TOOL false)  # CMake looks for it, and a static build never runs it.
set(CMAKE_PROJECT_wgslc_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/debian-headers.cmake)
