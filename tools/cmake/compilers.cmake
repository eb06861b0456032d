# The flags that each compiler needs. `MSVC` is true for clang-cl too.
#
# wgslc_exceptions, wgslc_rtti  Turn these on, even in a host that turns them off.
# wgslc_exact_floats            Likewise IEEE-754 arithmetic, with a rounding after every operation.
# wgslc_sections                Lets the linker drop what is not used.
# wgslc_inlining                Keeps the library small.
if(MSVC)
  # 4244, 4267: narrowing, which the other compilers' -Wall leaves alone too. 4251: standard types in an exported class.
  # 5030: an attribute of another compiler.
  add_compile_options(/W3 /wd4244 /wd4267 /wd4251 /wd5030 /utf-8 /bigobj)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  set(wgslc_exceptions /EHsc)
  set(wgslc_rtti /GR)
  set(wgslc_exact_floats /fp:precise)
  set(wgslc_sections /Gy /Gw)
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_compile_options(-Wno-missing-field-initializers)
    list(APPEND wgslc_exact_floats /clang:-ffp-contract=off)
  else()
    # The tables of names and builtins are built as constant expressions.
    add_compile_options(/permissive- /Zc:preprocessor /Zc:__cplusplus /constexpr:steps33554432)
  endif()
else()
  # Options that leave a field at its default are written with designated initializers, which -Wextra would flag.
  add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
  set(wgslc_exceptions -fexceptions)
  set(wgslc_rtti -frtti)
  set(wgslc_exact_floats -fno-fast-math -ffp-contract=off)
  set(wgslc_sections -ffunction-sections -fdata-sections)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set(wgslc_inlining --param=inline-unit-growth=25)  # The usual 40 adds 150 KB, and no speed.
    if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      add_compile_options(-Wno-restrict)  # Debian's cross-compilers warn falsely on "text" + std::string.
    endif()
  endif()
  if(EMSCRIPTEN)
    # Without one of its two kinds of exception, Emscripten would abort at a shader's first error.
    set(wgslc_exceptions -fwasm-exceptions)
    add_compile_options(-fwasm-exceptions)
    add_link_options(-fwasm-exceptions -sSTACK_SIZE=2MB -sALLOW_MEMORY_GROWTH)
    if(WGSLC_BUILD_NPM)  # A page downloads it, so size comes first.
      add_compile_options(-Oz -flto -mbulk-memory -mnontrapping-fptoint)
      add_link_options(-Oz -flto -mbulk-memory -sMALLOC=emmalloc -sWASM_BIGINT -sPOLYFILL=0 -sTEXTDECODER=2 -sINCOMING_MODULE_JS_API=[])
    endif()
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    add_compile_options(-Wa,-mbig-obj)  # A whole layer has more sections than a plain object file can hold.
  endif()
endif()
