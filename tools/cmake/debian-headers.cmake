# Gives a cross-build the dependencies that are only headers from Debian's packages, where they are installed. They are
# linked into a folder of their own, because the rest of /usr/include is for the build machine.
function(wgslc_use_debian_headers folder target)
  if(EXISTS /usr/include/${folder} AND NOT TARGET ${target})
    file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/debian-headers)
    file(CREATE_LINK /usr/include/${folder} ${CMAKE_BINARY_DIR}/debian-headers/${folder} SYMBOLIC)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${CMAKE_BINARY_DIR}/debian-headers)
  endif()
endfunction()

wgslc_use_debian_headers(CLI CLI11::CLI11)
wgslc_use_debian_headers(fast_float FastFloat::fast_float)
wgslc_use_debian_headers(nlohmann nlohmann_json::nlohmann_json)
wgslc_use_debian_headers(spirv SPIRV-Headers::SPIRV-Headers)
wgslc_use_debian_headers(toml++ tomlplusplus::tomlplusplus)
