# What .ci/run does with the conformance corpus, beyond what its own runner does.
find_package(Threads REQUIRED)
add_executable(compile_corpus compile_corpus.cpp)
target_link_libraries(compile_corpus PRIVATE wgslc_fuzz SPIRV-Tools-opt Threads::Threads)
