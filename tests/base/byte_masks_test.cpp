#include "base/byte_masks.hpp"

#include <gtest/gtest.h>

#include <string>

namespace wgslc {
namespace {

// Every byte value is tried in every place, among neighbours that a carry would spoil.
template <class Block>
void expect_exact_masks(char first, char last) {
  for (const char neighbour : {'\0', first, last, '\x7f', '\xff'}) {
    for (size_t place = 0; place < 16; ++place) {
      for (int value = 0; value < 256; ++value) {
        std::string text(16, neighbour);
        text[place] = static_cast<char>(value);
        uint32_t inside = 0;
        uint32_t folded_or_last = 0;
        for (size_t i = 0; i < 16; ++i) {
          const int byte = static_cast<unsigned char>(text[i]);
          if (byte >= first && byte <= last) inside |= 1U << i;
          if ((byte | 0x20) == first || byte == last) folded_or_last |= 1U << i;
        }
        const Block block(text.data());
        ASSERT_EQ(block.between(first, last).mask(), inside);
        ASSERT_EQ((block.with_bits(0x20).equal(first) | block.equal(last)).mask(), folded_or_last);
      }
    }
  }
}

TEST(ByteMasks, WithAndWithoutVectorInstructions) {
  for (const char* range : {"az", "09", "\t\r", "__"}) {
    expect_exact_masks<PlainBytes>(range[0], range[1]);
    expect_exact_masks<Bytes>(range[0], range[1]);
  }
}

}  // namespace
}  // namespace wgslc
