// A vector of 16-bit lanes, and the few operations on it that differ between instruction sets.
//
// The lane sources are compiled once for each instruction set, with SUDOKIT_ISA naming the
// namespace. The usual operators come from the vector extensions of GCC and Clang, always at the
// native width: GCC 12 splits wider vectors badly.
#pragma once

#include <cstdint>
#include <cstring>

#if defined(__x86_64__)
#include <immintrin.h>
#else
#include <arm_neon.h>
#endif

namespace sudokit::SUDOKIT_ISA {

#if defined(__AVX512BW__)
constexpr int kLanes = 32;
#elif defined(__AVX2__)
constexpr int kLanes = 16;
#else
constexpr int kLanes = 8;
#endif

// Each lane works on a puzzle of its own, so a vector is one cell of many puzzles. With AVX2:
//
//               lane 0      lane 1      lane 2            lane 15
//            +-----------+-----------+-----------+-     -+-----------+
//   r1c1     | .....4..1 | 9........ | ..76.4... |  ...  | .8......1 |   one Vec
//            +-----------+-----------+-----------+-     -+-----------+
//   r1c2     | ......3.. | ...65..2. | ..7..4... |  ...  | 98...4... |   one Vec
//            +-----------+-----------+-----------+-     -+-----------+
//     :        puzzle A    puzzle B    puzzle C            puzzle P
//
// Digit d is bit d - 1. Lanes never exchange values, except in the transposition to and from rows,
// which works within groups of eight lanes (128 bits).
using Vec = std::int16_t __attribute__((vector_size(2 * kLanes)));
using LaneSet = std::uint32_t;  // lane i is bit i

inline Vec splat(int value) { return Vec{} + static_cast<std::int16_t>(value); }
inline Vec min(Vec a, Vec b) { return a < b ? a : b; }
inline Vec max(Vec a, Vec b) { return a > b ? a : b; }

// The lanes of `comparison` that are true.
inline LaneSet lanes_where(Vec comparison);
// `value` in the lanes where `a` and `b` have a bit in common, or none, and 0 in the others.
inline Vec if_overlap(Vec a, Vec b, Vec value);
inline Vec if_disjoint(Vec a, Vec b, Vec value);
// Digits 1 to 9 as their bits; 0 and 10 give 0.
inline Vec bit_of(Vec digit);
// One byte for each lane.
inline Vec load_bytes(const std::uint8_t* bytes);
inline void store_bytes(std::uint8_t* bytes, Vec value);
// Interleaves the low or the high halves of each group.
inline Vec zip_low(Vec a, Vec b);
inline Vec zip_high(Vec a, Vec b);
// Group g is the eight values at rows[8 * g] + offset.
inline Vec load_groups(std::int16_t* const* rows, int offset);
inline void store_groups(std::int16_t* const* rows, int offset, Vec value);

#if defined(__x86_64__)
inline __m128i* group_at(std::int16_t* row, int offset) {
  return reinterpret_cast<__m128i*>(row + offset);
}
#endif

#if defined(__AVX512BW__)

inline LaneSet lanes_where(Vec comparison) { return _mm512_movepi16_mask(__m512i(comparison)); }
inline Vec if_overlap(Vec a, Vec b, Vec value) {
  const __mmask32 lanes = _mm512_test_epi16_mask(__m512i(a), __m512i(b));
  return Vec(_mm512_maskz_mov_epi16(lanes, __m512i(value)));
}
inline Vec if_disjoint(Vec a, Vec b, Vec value) {
  const __mmask32 lanes = _mm512_testn_epi16_mask(__m512i(a), __m512i(b));
  return Vec(_mm512_maskz_mov_epi16(lanes, __m512i(value)));
}
inline Vec bit_of(Vec digit) { return (splat(1) << digit >> 1) & 0x1FF; }
inline Vec load_bytes(const std::uint8_t* bytes) {
  return Vec(_mm512_cvtepu8_epi16(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes))));
}
inline void store_bytes(std::uint8_t* bytes, Vec value) {
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(bytes), _mm512_cvtepi16_epi8(__m512i(value)));
}
inline Vec zip_low(Vec a, Vec b) { return Vec(_mm512_unpacklo_epi16(__m512i(a), __m512i(b))); }
inline Vec zip_high(Vec a, Vec b) { return Vec(_mm512_unpackhi_epi16(__m512i(a), __m512i(b))); }
inline Vec load_groups(std::int16_t* const* rows, int offset) {
  __m512i groups = _mm512_castsi128_si512(*group_at(rows[0], offset));
  groups = _mm512_inserti32x4(groups, *group_at(rows[8], offset), 1);
  groups = _mm512_inserti32x4(groups, *group_at(rows[16], offset), 2);
  return Vec(_mm512_inserti32x4(groups, *group_at(rows[24], offset), 3));
}
inline void store_groups(std::int16_t* const* rows, int offset, Vec value) {
  *group_at(rows[0], offset) = _mm512_castsi512_si128(__m512i(value));
  *group_at(rows[8], offset) = _mm512_extracti32x4_epi32(__m512i(value), 1);
  *group_at(rows[16], offset) = _mm512_extracti32x4_epi32(__m512i(value), 2);
  *group_at(rows[24], offset) = _mm512_extracti32x4_epi32(__m512i(value), 3);
}

#elif defined(__AVX2__)

inline __m128i low_group(Vec value) { return _mm256_castsi256_si128(__m256i(value)); }
inline __m128i high_group(Vec value) { return _mm256_extracti128_si256(__m256i(value), 1); }

inline LaneSet lanes_where(Vec comparison) {
  return _mm_movemask_epi8(_mm_packs_epi16(low_group(comparison), high_group(comparison)));
}
// Masks are never negative, so "copy the sign" keeps or clears a value in one instruction.
inline Vec if_overlap(Vec a, Vec b, Vec value) {
  return Vec(_mm256_sign_epi16(__m256i(value), __m256i(a & b)));
}
inline Vec if_disjoint(Vec a, Vec b, Vec value) { return ((a & b) == 0) & value; }
inline Vec bit_of(Vec digit) {
  const __m128i low_bits = _mm_setr_epi8(0, 1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0);
  const __m256i low = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(low_bits), __m256i(digit));
  return Vec(low) | ((digit == 9) & 0x100);
}
inline Vec load_bytes(const std::uint8_t* bytes) {
  return Vec(_mm256_cvtepu8_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes))));
}
inline void store_bytes(std::uint8_t* bytes, Vec value) {
  const __m128i packed = _mm_packus_epi16(low_group(value), high_group(value));
  _mm_storeu_si128(reinterpret_cast<__m128i*>(bytes), packed);
}
inline Vec zip_low(Vec a, Vec b) { return Vec(_mm256_unpacklo_epi16(__m256i(a), __m256i(b))); }
inline Vec zip_high(Vec a, Vec b) { return Vec(_mm256_unpackhi_epi16(__m256i(a), __m256i(b))); }
inline Vec load_groups(std::int16_t* const* rows, int offset) {
  return Vec(_mm256_set_m128i(*group_at(rows[8], offset), *group_at(rows[0], offset)));
}
inline void store_groups(std::int16_t* const* rows, int offset, Vec value) {
  *group_at(rows[0], offset) = low_group(value);
  *group_at(rows[8], offset) = high_group(value);
}

#elif defined(__x86_64__)  // SSE2, which every x86-64 processor has

inline LaneSet lanes_where(Vec comparison) {
  return _mm_movemask_epi8(_mm_packs_epi16(__m128i(comparison), _mm_setzero_si128()));
}
inline Vec if_overlap(Vec a, Vec b, Vec value) { return ((a & b) > 0) & value; }
inline Vec if_disjoint(Vec a, Vec b, Vec value) { return ((a & b) == 0) & value; }
inline Vec bit_of(Vec digit) {
  const auto factor = [digit](int bit) {
    return if_overlap(digit, splat(bit), splat((1 << bit) - 1)) + 1;
  };
  return (factor(1) * factor(2) * factor(4) * factor(8) >> 1) & 0x1FF;
}
inline Vec load_bytes(const std::uint8_t* bytes) {
  const __m128i narrow = _mm_loadl_epi64(reinterpret_cast<const __m128i*>(bytes));
  return Vec(_mm_unpacklo_epi8(narrow, _mm_setzero_si128()));
}
inline void store_bytes(std::uint8_t* bytes, Vec value) {
  const __m128i packed = _mm_packus_epi16(__m128i(value), __m128i(value));
  _mm_storel_epi64(reinterpret_cast<__m128i*>(bytes), packed);
}
inline Vec zip_low(Vec a, Vec b) { return Vec(_mm_unpacklo_epi16(__m128i(a), __m128i(b))); }
inline Vec zip_high(Vec a, Vec b) { return Vec(_mm_unpackhi_epi16(__m128i(a), __m128i(b))); }
inline Vec load_groups(std::int16_t* const* rows, int offset) {
  return Vec(*group_at(rows[0], offset));
}
inline void store_groups(std::int16_t* const* rows, int offset, Vec value) {
  *group_at(rows[0], offset) = __m128i(value);
}

#else  // NEON

inline LaneSet lanes_where(Vec comparison) {
  return vaddvq_s16(int16x8_t(comparison & Vec{1, 2, 4, 8, 16, 32, 64, 128}));
}
inline Vec if_overlap(Vec a, Vec b, Vec value) {
  return Vec(vtstq_s16(int16x8_t(a), int16x8_t(b))) & value;
}
inline Vec if_disjoint(Vec a, Vec b, Vec value) {
  return ~Vec(vtstq_s16(int16x8_t(a), int16x8_t(b))) & value;
}
inline Vec bit_of(Vec digit) { return (splat(1) << digit >> 1) & 0x1FF; }
inline Vec load_bytes(const std::uint8_t* bytes) { return Vec(vmovl_u8(vld1_u8(bytes))); }
inline void store_bytes(std::uint8_t* bytes, Vec value) {
  vst1_u8(bytes, vmovn_u16(uint16x8_t(value)));
}
inline Vec zip_low(Vec a, Vec b) { return Vec(vzip1q_s16(int16x8_t(a), int16x8_t(b))); }
inline Vec zip_high(Vec a, Vec b) { return Vec(vzip2q_s16(int16x8_t(a), int16x8_t(b))); }
inline Vec load_groups(std::int16_t* const* rows, int offset) {
  return Vec(vld1q_s16(rows[0] + offset));
}
inline void store_groups(std::int16_t* const* rows, int offset, Vec value) {
  vst1q_s16(rows[0] + offset, int16x8_t(value));
}

#endif

}  // namespace sudokit::SUDOKIT_ISA
