// What each fuzzer does with an input (see input.hpp). A violated property throws.
#pragma once

#include <string_view>

namespace wgslc::fuzz {

/// Source text to SPIR-V and reflection.
void fuzz_source(std::string_view input);

/// Override values: how they convert, and pipelines with all of them fixed or with some left open.
void fuzz_overrides(std::string_view input);

/// The C API gives what the C++ one does, and survives any options.
void fuzz_c_api(std::string_view input);

/// The preprocessor alone, and the way from its text back to the files. Its input has a form of its own.
void fuzz_preprocess(std::string_view input);

/// WESL modules, and that linking them changes nothing. Its input has a form of its own. Returns whether it links.
bool fuzz_wesl(std::string_view input);

}  // namespace wgslc::fuzz
