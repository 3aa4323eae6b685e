// One position as a row in memory, and the transposition between rows and lanes.
//
// Inference wants each cell of all the positions in one vector. Pushing, popping, and reading
// a puzzle want all the cells of one position together. Transposing every lane at once, in 8x8
// blocks, costs less than moving the few lanes that need it one cell at a time.
#pragma once

#include "simd.hpp"

namespace sudokit::SUDOKIT_ISA {

constexpr int kCells = 81;
constexpr int kAllDigits = 0x1FF;
constexpr int kOpenCount = kCells;  // the slot after the cells: how many were open a round ago
constexpr int kSlots = 88;          // whole groups of eight
constexpr int kRowStride = 96;      // whole cache lines

inline void transpose_groups(Vec (&block)[8]) {
  // Three perfect shuffles transpose an 8x8 block.
  for (int step = 0; step < 3; ++step) {
    Vec zipped[8];
    for (int i = 0; i < 4; ++i) {
      zipped[2 * i] = zip_low(block[i], block[i + 4]);
      zipped[2 * i + 1] = zip_high(block[i], block[i + 4]);
    }
    for (int i = 0; i < 8; ++i) block[i] = zipped[i];
  }
}

inline void rows_to_lanes(std::int16_t* const* rows, Vec* slots) {
  for (int first = 0; first < kSlots; first += 8) {
    Vec block[8];
    for (int i = 0; i < 8; ++i) block[i] = load_groups(rows + i, first);
    transpose_groups(block);
    for (int i = 0; i < 8; ++i) slots[first + i] = block[i];
  }
}

inline void lanes_to_rows(const Vec* slots, std::int16_t* const* rows) {
  for (int first = 0; first < kSlots; first += 8) {
    Vec block[8];
    for (int i = 0; i < 8; ++i) block[i] = slots[first + i];
    transpose_groups(block);
    for (int i = 0; i < 8; ++i) store_groups(rows + i, first, block[i]);
  }
}

inline void copy_row(std::int16_t* to, const std::int16_t* from) {
  for (int first = 0; first < kSlots; first += kLanes) {
    *reinterpret_cast<Vec*>(to + first) = *reinterpret_cast<const Vec*>(from + first);
  }
}

// A digit past 9 leaves its cell with no candidate.
inline void read_puzzle(std::int16_t* row, const std::uint8_t* digits) {
  for (int first = 0; first < kCells - 1; first += kLanes) {
    const int start = first + kLanes > kCells ? kCells - kLanes : first;
    const Vec digit = min(load_bytes(digits + start), splat(10));
    const Vec masks = bit_of(digit) | ((digit == 0) & kAllDigits);
    std::memcpy(row + start, &masks, sizeof masks);
  }
  const int last = digits[kCells - 1];
  row[kCells - 1] = std::int16_t(last == 0 ? kAllDigits : last > 9 ? 0 : 1 << (last - 1));
  row[kOpenCount] = 2 * kCells;  // so that the first round counts as progress
}

inline void write_solution(std::uint8_t* digits, const std::int16_t* row) {
  for (int first = 0; first < kCells - 1; first += kLanes) {
    const int start = first + kLanes > kCells ? kCells - kLanes : first;
    Vec bit;
    std::memcpy(&bit, row + start, sizeof bit);
    // Each test finds one binary digit of the bit's position.
    const auto test = [bit](int bits, int value) {
      return if_overlap(bit, splat(bits), splat(value));
    };
    store_bytes(digits + start, 1 + test(0xAA, 1) + test(0xCC, 2) + test(0xF0, 4) + test(0x100, 8));
  }
  digits[kCells - 1] = std::uint8_t(__builtin_ctz(row[kCells - 1]) + 1);
}

}  // namespace sudokit::SUDOKIT_ISA
