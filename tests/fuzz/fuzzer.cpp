// libFuzzer's hooks. The build sets WGSLC_FUZZ_TARGET, WGSLC_BYTE_SHARE to the percentage of mutations that know
// nothing of WGSL, and WGSLC_HEADER_SHARE to the percentage of the others that change the options, not the shader.
#include <algorithm>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

#include "fuzz/input.hpp"
#include "fuzz/mutator.hpp"
#include "fuzz/targets.hpp"

namespace {

std::string_view text_of(const uint8_t* data, size_t size) { return {reinterpret_cast<const char*>(data), size}; }

size_t write(const std::string& text, uint8_t* data, size_t max_size) {
  const size_t size = std::min(text.size(), max_size);
  std::copy_n(text.begin(), size, data);
  return size;
}

// Keeps the smallest input for each kind of violation, so that one fault does not end the search for others.
void keep(const std::filesystem::path& folder, std::string_view input, const std::string& violation) {
  std::string kind = violation.substr(0, std::min(violation.find_first_of("%'\n"), violation.size()));
  std::erase_if(kind, [](char c) { return c >= '0' && c <= '9'; });
  std::filesystem::path path = folder / (std::to_string(std::hash<std::string>()(kind)) + ".wgsl");
  if (exists(path) && file_size(path) <= input.size()) return;
  std::ofstream(path, std::ios::binary) << input;
  std::ofstream(path.replace_extension("txt")) << violation << "\n";
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer names these.
extern "C" {

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) try {
  wgslc::fuzz::WGSLC_FUZZ_TARGET(text_of(data, size));
  return 0;
} catch (const std::exception& violation) {
  const char* folder = std::getenv("WGSLC_FINDINGS");
  if (folder == nullptr) {
    std::cerr << violation.what() << "\n";
    std::abort();
  }
  keep(folder, text_of(data, size), violation.what());
  return -1;
}

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  if (seed % 100 < WGSLC_BYTE_SHARE) return LLVMFuzzerMutate(data, size, max_size);
  const std::string header(wgslc::fuzz::header_of(text_of(data, size)));
  const std::string shader(text_of(data, size).substr(header.size()));
  return write(seed / 100 % 100 < WGSLC_HEADER_SHARE ? wgslc::fuzz::mutate_header(header, shader, seed) + shader
                                                     : header + wgslc::fuzz::mutate_shader(shader, "", seed),
               data, max_size);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* donor, size_t donor_size,
                                 uint8_t* out, size_t max_size, unsigned seed) {
  const std::string header(wgslc::fuzz::header_of(text_of(data, size)));
  const std::string_view shader = text_of(data, size).substr(header.size());
  return write(header + wgslc::fuzz::mutate_shader(shader, text_of(donor, donor_size), seed), out, max_size);
}
}
// NOLINTEND(readability-identifier-naming)
