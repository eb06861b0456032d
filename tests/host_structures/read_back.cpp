// read_back SHADER BYTES COUNT: runs the shader with that file as its buffer `input`, and prints the words of `output`.
#include <cstdio>
#include <cstring>

#include "support/gpu.hpp"

int main(int argc, char** argv) try {
  using namespace wgslc::test;
  if (argc != 4) return 2;
  const std::string bytes = read_file(argv[2]);
  Words input((bytes.size() + 3) / 4);
  std::memcpy(input.data(), bytes.data(), bytes.size());
  const Resources after = run({Dispatch{.shader = compile_native(read_file(argv[1]))}},
                              {.buffers = {{"input", input}, {"output", Words(std::stoul(argv[3]))}}});
  for (const uint32_t word : after.buffers.at("output")) std::printf("%u\n", word);
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
