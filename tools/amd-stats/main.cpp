// Compiles SPIR-V files with Mesa's AMD compiler, and prints a line of JSON for each entry point.
#include <cstring>
#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>
#include <nlohmann/json.hpp>

#include "driver.hpp"
#include "interface.hpp"

namespace wgslc::amd {
namespace {

std::vector<uint32_t> read_words(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  if (bytes.empty() || bytes.size() % sizeof(uint32_t) != 0) throw std::runtime_error("it is not SPIR-V");
  std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

void print_statistics(VkDevice device, const std::string& path) {
  const std::vector<uint32_t> spirv = read_words(path);
  for (const EntryPoint& entry : read_entry_points(spirv)) {
    const nlohmann::ordered_json line{
        {"file", path}, {"entry_point", entry.name}, {"statistics", compile(device, spirv, entry)}};
    std::cout << line << "\n" << std::flush;  // If the driver crashes, the output shows how far it came.
  }
}

int run(int argc, char** argv) {
  std::vector<std::string> paths;
  std::string family = "navi21";
  CLI::App app("Compiles SPIR-V with Mesa's AMD compiler, which needs no GPU, and prints its statistics as JSON Lines");
  app.add_option("files", paths, "Valid SPIR-V modules, from any compiler")->required()->check(CLI::ExistingFile);
  app.add_option("--family", family, "The GPU, as Mesa names it")->capture_default_str();
  CLI11_PARSE(app, argc, argv);

  VkDevice device = open_driver(family);
  int status = 0;
  for (const std::string& path : paths) {
    try {
      print_statistics(device, path);
    } catch (const std::runtime_error& error) {
      std::cerr << path << ": " << error.what() << "\n";
      status = 1;
    }
  }
  return status;
}

}  // namespace
}  // namespace wgslc::amd

int main(int argc, char** argv) {
  try {
    return wgslc::amd::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "amd-stats: " << error.what() << "\n";
    return 1;
  }
}
