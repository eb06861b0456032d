// read_back SHADER BYTES COUNT: runs the shader with that file as its buffer `input`, and prints the words of `output`.
#include <cstdio>
#include <cstring>

#include "support/gpu.hpp"

namespace wgslc::test {
namespace {

void read_back(const char* shader, const char* path, size_t count) {
  const std::string bytes = read_file(path);
  Words input((bytes.size() + 3) / 4);
  std::memcpy(input.data(), bytes.data(), bytes.size());
  const Resources after = run({Dispatch{.shader = compile_native(read_file(shader))}},
                              {.buffers = {{"input", input}, {"output", Words(count)}}});
  for (const uint32_t word : after.buffers.at("output")) std::printf("%u\n", word);
}

}  // namespace
}  // namespace wgslc::test

int main(int argc, char** argv) try {
  if (argc != 4) return 2;
  wgslc::test::read_back(argv[1], argv[2], std::stoul(argv[3]));
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
