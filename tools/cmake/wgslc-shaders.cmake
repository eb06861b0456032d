# The functions keep these policies whatever the project's are. Under them CMake adapts a depfile to the generator.
cmake_policy(PUSH)
cmake_policy(VERSION 3.22...3.31)

# Makes the paths among the options absolute: like SOURCES, they start from the current source folder.
function(_wgslc_resolve_paths result)
  set(options "")
  set(previous "")
  foreach(word IN LISTS ARGN)
    set(before_path "")
    if(previous MATCHES "^(-I|--with)$")
      set(path "${word}")
    elseif(previous STREQUAL "--package" AND word MATCHES "^([^=]+=)(.+)$")
      set(before_path "${CMAKE_MATCH_1}")
      set(path "${CMAKE_MATCH_2}")
    elseif(word MATCHES "^(-I|--with=|--package=[^=]+=)(.+)$")
      set(before_path "${CMAKE_MATCH_1}")
      set(path "${CMAKE_MATCH_2}")
    else()
      set(path "")
    endif()
    set(previous "${word}")
    if(path MATCHES "^[^$]")  # A generator expression is left alone.
      get_filename_component(path "${path}" ABSOLUTE)
      set(word "${before_path}${path}")
    endif()
    list(APPEND options "${word}")
  endforeach()
  set(${result} "${options}" PARENT_SCOPE)
endfunction()

# wgslc_add_shaders(<target> SOURCES <file>... [EMBED] [OUTPUT_DIRECTORY <folder>] [OPTIONS <option>...])
#
# Compiles each <name>.wgsl or <name>.wesl to <name>.spv before <target> is built, or with EMBED to a header <name>.spv.h that defines
# the array <name>_spv. Creates <target> if there is none.
function(wgslc_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg EMBED OUTPUT_DIRECTORY "SOURCES;OPTIONS")
  if(NOT arg_SOURCES OR DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "wgslc_add_shaders: give a target, then SOURCES and the shaders")
  endif()
  if(TARGET wgslc::command AND NOT WGSLC_COMMAND)
    set(command $<TARGET_FILE:wgslc::command>)
  else()
    find_program(WGSLC_COMMAND wgslc DOC "The wgslc that compiles shaders during the build")
    if(NOT WGSLC_COMMAND)
      message(FATAL_ERROR "wgslc_add_shaders needs the command: set WGSLC_BUILD_COMMAND=ON, or WGSLC_COMMAND to its path")
    endif()
    set(command "${WGSLC_COMMAND}")
  endif()
  get_filename_component(folder "${arg_OUTPUT_DIRECTORY}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")

  set(outputs "")
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME_WLE)
    set(output "${folder}/${name}.spv")
    _wgslc_resolve_paths(options ${arg_OPTIONS})
    if(arg_EMBED)
      string(APPEND output .h)
      string(MAKE_C_IDENTIFIER "${name}_spv" array)
      list(APPEND options --c-header ${array})
    endif()

    get_property(taken GLOBAL PROPERTY WGSLC_SHADER_OUTPUTS)
    if(output IN_LIST taken)
      message(FATAL_ERROR "wgslc_add_shaders: two shaders would be written to ${output}: use another OUTPUT_DIRECTORY")
    endif()
    set_property(GLOBAL APPEND PROPERTY WGSLC_SHADER_OUTPUTS "${output}")

    string(MD5 hash "${output}")
    set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/wgslc-${hash}.d")  # The output folder may be shipped.
    add_custom_command(OUTPUT "${output}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
      COMMAND "${command}" "${source}" -o "${output}" --depfile "${depfile}" ${options}
      DEPENDS "${source}" "${command}"
      DEPFILE "${depfile}"
      COMMENT "Compiling shader ${name}"
      VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()

  if(NOT TARGET ${target})
    add_custom_target(${target} ALL)
  endif()
  # A target for each call, because a custom command serves only targets of its own directory.
  string(MD5 hash "${outputs}")
  string(SUBSTRING ${hash} 0 8 hash)
  add_custom_target(${target}_shaders_${hash} DEPENDS ${outputs})
  add_dependencies(${target} ${target}_shaders_${hash})
  if(arg_EMBED)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL INTERFACE_LIBRARY)
      target_include_directories(${target} INTERFACE "${folder}")
    elseif(NOT type STREQUAL UTILITY)
      target_include_directories(${target} PRIVATE "${folder}")
    endif()
  endif()
endfunction()

cmake_policy(POP)
