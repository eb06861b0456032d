// Writes SPIR-V words as a C array.
#include "c_header.hpp"

#include <array>
#include <cctype>
#include <cinttypes>
#include <cstdio>

namespace wgslc::command {

std::string as_c_identifier(std::string_view name) {
  std::string result = !name.empty() && std::isdigit(static_cast<unsigned char>(name.front())) != 0 ? "_" : "";
  for (const unsigned char c : name) result += std::isalnum(c) != 0 ? static_cast<char>(c) : '_';
  return result;
}

std::string c_header(const std::string& name, std::span<const uint32_t> words) {
  constexpr size_t kWordsPerLine = 8;
  std::string out = "/* SPIR-V written by wgslc. Do not edit. */\n#pragma once\n\n#include <stdint.h>\n\n";
  out += "static const uint32_t " + name + "[] = {";
  for (size_t index = 0; index < words.size(); ++index) {
    std::array<char, 16> word{};
    std::snprintf(word.data(), word.size(), "0x%08" PRIx32 ",", words[index]);
    out += index % kWordsPerLine == 0 ? "\n    " : " ";
    out += word.data();
  }
  return out + "\n};\n";
}

}  // namespace wgslc::command
