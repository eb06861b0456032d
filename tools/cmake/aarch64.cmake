# A toolchain file for building for Linux on Arm, with Debian's g++-aarch64-linux-gnu.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_PROJECT_wgslc_INCLUDE ${CMAKE_CURRENT_LIST_DIR}/debian-headers.cmake)
