// Tests sixteen bytes of text at once. Each test gives a mask with a bit for each byte, the first in the lowest.
#pragma once

#include <cstdint>
#include <cstring>

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define WGSLC_SSE2
#endif

namespace wgslc {

inline uint64_t load_eight(const char* text) {
  uint64_t bytes = 0;
  std::memcpy(&bytes, text, sizeof bytes);
  return bytes;
}

// Any processor can do it with arithmetic on two integers.
class PlainBytes {
 public:
  explicit PlainBytes(const char* text) : low_(load_eight(text)), high_(load_eight(text + 8)) {}

  // The bounds are ASCII, and so are the bytes that pass.
  [[nodiscard]] PlainBytes between(char first, char last) const {
    return {between(low_, first, last), between(high_, first, last)};
  }
  [[nodiscard]] PlainBytes equal(char c) const { return between(c, c); }
  [[nodiscard]] PlainBytes with_bits(char bits) const { return {low_ | each(bits), high_ | each(bits)}; }
  PlainBytes operator|(PlainBytes other) const { return {low_ | other.low_, high_ | other.high_}; }

  PlainBytes operator&(PlainBytes other) const { return {low_ & other.low_, high_ & other.high_}; }
  [[nodiscard]] uint32_t mask() const { return gather(low_) | gather(high_) << 8; }

 private:
  PlainBytes(uint64_t low, uint64_t high) : low_(low), high_(high) {}

  static constexpr uint64_t each(int byte) { return 0x0101010101010101 * static_cast<uint64_t>(byte); }

  // Without its top bit a byte cannot carry into the next, and the sums set that bit where it has reached a bound.
  static uint64_t between(uint64_t bytes, char first, char last) {
    const uint64_t ascii = bytes & each(0x7f);
    return (ascii + each(0x80 - first)) & ~(ascii + each(0x7f - last)) & ~bytes & each(0x80);
  }

  // The product adds up the eight top bits, each shifted to its place in the highest byte.
  static uint32_t gather(uint64_t tops) { return static_cast<uint32_t>((tops >> 7) * 0x0102040810204080 >> 56); }

  uint64_t low_;
  uint64_t high_;
};

#ifdef WGSLC_SSE2
// NOLINTBEGIN(portability-simd-intrinsics): PlainBytes serves the other processors.
class Bytes {
 public:
  explicit Bytes(const char* text) : bytes_(_mm_loadu_si128(reinterpret_cast<const __m128i*>(text))) {}

  // SSE2 compares signed bytes, so the range is moved to their top.
  [[nodiscard]] Bytes between(char first, char last) const {
    const __m128i moved = _mm_add_epi8(bytes_, _mm_set1_epi8(static_cast<char>(INT8_MAX - last)));
    return Bytes(_mm_cmpgt_epi8(moved, _mm_set1_epi8(static_cast<char>(INT8_MAX - (last - first) - 1))));
  }
  [[nodiscard]] Bytes equal(char c) const { return Bytes(_mm_cmpeq_epi8(bytes_, _mm_set1_epi8(c))); }
  [[nodiscard]] Bytes with_bits(char bits) const { return Bytes(_mm_or_si128(bytes_, _mm_set1_epi8(bits))); }
  Bytes operator|(Bytes other) const { return Bytes(_mm_or_si128(bytes_, other.bytes_)); }

  Bytes operator&(Bytes other) const { return Bytes(_mm_and_si128(bytes_, other.bytes_)); }
  [[nodiscard]] uint32_t mask() const { return static_cast<uint32_t>(_mm_movemask_epi8(bytes_)); }

 private:
  explicit Bytes(__m128i bytes) : bytes_(bytes) {}

  __m128i bytes_;
};
// NOLINTEND(portability-simd-intrinsics)
#else
using Bytes = PlainBytes;
#endif

}  // namespace wgslc
