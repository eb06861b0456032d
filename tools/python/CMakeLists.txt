# The Python package's extension module. `pip install .` builds it, through the pyproject.toml at the top.
find_package(Python 3.15 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_core NOMINSIZE NB_SUPPRESS_WARNINGS module.cpp)
target_link_libraries(_core PRIVATE wgslc::wgslc)

install(TARGETS _core LIBRARY DESTINATION wgslc)
install(TARGETS wgslc RUNTIME DESTINATION ${SKBUILD_SCRIPTS_DIR})  # The program itself, so no interpreter starts first.
