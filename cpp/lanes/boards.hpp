// One 9x9 position in each lane, and inference on all of them at once, without a branch.
#pragma once

#include "rows.hpp"

namespace sudokit::SUDOKIT_ISA {

// What a round left in each lane. A lane in none of the sets is still making progress.
struct Outcome {
  LaneSet dead, solved, stalled;
};

class Boards {
 public:
  void load(std::int16_t* const* rows) {
    rows_to_lanes(rows, cells_);
    for (int band = 0; band < 3; ++band) {
      for (int stack = 0; stack < 3; ++stack) {
        Vec box[9];
        for (int i = 0; i < 9; ++i) box[i] = cells_[cell_of(band, stack, i)];
        note_triads(band, stack, box);
      }
    }
  }

  void store(std::int16_t* const* rows) const { lanes_to_rows(cells_, rows); }

  // A lane has stalled if the round solves no more than `stall` of its cells.
  Outcome run_round(int stall) {
    for (int sweep = 0; sweep < kSweepsPerRound; ++sweep) {
      // The boxes go by diagonals, which share no line, so the processor can overlap their work.
#pragma GCC unroll 9
      for (int i = 0; i < 9; ++i) update_box(i % 3, (i + i / 3) % 3);
    }
    return survey(stall);
  }

  // Each lane's cell to guess in: of those with the fewest candidates (two, three, or more), the
  // one with the most open peers. It uses what the last round counted.
  Vec choose_cells() const {
    // The greatest key wins:  | 3 bits: few candidates | 5 bits: open peers | 7 bits: cell |
    constexpr int kPeer = 1 << 7, kCandidate = 1 << 12;
    Vec best{};
    for (int band = 0; band < 3; ++band) {
      for (int stack = 0; stack < 3; ++stack) {
        const auto *rows = open_across_ + 3 * band, *columns = open_down_ + 3 * stack;
        const Vec in_box = rows[0][stack] + rows[1][stack] + rows[2][stack];
        const Vec base = in_box * kPeer + splat(3 * kCandidate + cell_of(band, stack, 0));
        Vec row_key[3], column_key[3];
        for (int i = 0; i < 3; ++i) {
          row_key[i] = (rows[i][next(stack)] + rows[i][last(stack)]) * kPeer + base + splat(9 * i);
          column_key[i] = (columns[i][next(band)] + columns[i][last(band)]) * kPeer + splat(i);
        }
        for (int i = 0; i < 9; ++i) {
          const Vec first = cells_[cell_of(band, stack, i)];
          const Vec second = first & (first - 1), third = second & (second - 1);
          const Vec key = row_key[i / 3] + column_key[i % 3] -
                          if_overlap(second, second - 1, splat(kCandidate)) -
                          if_overlap(third, third - 1, splat(kCandidate));
          best = max(best, if_overlap(first, first - 1, key));
        }
      }
    }
    return best & (kPeer - 1);
  }

 private:
  static constexpr int kSweepsPerRound = 2;

  static constexpr int next(int i) { return (i + 1) % 3; }
  static constexpr int last(int i) { return (i + 2) % 3; }
  static constexpr int cell_of(int band, int stack, int i) {
    return 9 * (3 * band + i / 3) + 3 * stack + i % 3;
  }
  // Stops the compiler from carrying values from box to box, which only spills them to the stack.
  static void keep_in_memory() { asm volatile("" ::: "memory"); }
  static Vec twice(Vec a, Vec b, Vec c) { return (a & b) | ((a | b) & c); }

  // A triad is the three cells that a line shares with a box. A digit can lie in triad (line, box)
  // only if the band's other two lines can hold it in the other two boxes, one way or the other:
  //
  //     +---+---+---+      +---+---+---+
  //     | ? |   |   |      | ? |   |   |      This one rule is pointing and claiming, and it
  //     |   | x |   |  or  |   |   | x |      also clears a solved digit from the rest of its
  //     |   |   | x |      |   | x |   |      row. It serves columns in the same way.
  //     +---+---+---+      +---+---+---+
  static Vec allowed_in_triad(const Vec (*triads)[3], int line, int box) {
    const Vec *a = triads[next(line)], *b = triads[last(line)];
    return (a[next(box)] & b[last(box)]) | (a[last(box)] & b[next(box)]);
  }

  [[gnu::always_inline]] void update_box(int band, int stack) {
    Vec box[9], across[3], down[3];
    for (int i = 0; i < 3; ++i) {
      across[i] = allowed_in_triad(across_ + 3 * band, i, stack);
      down[i] = allowed_in_triad(down_ + 3 * stack, i, band);
    }
    for (int i = 0; i < 9; ++i)
      box[i] = cells_[cell_of(band, stack, i)] & across[i / 3] & down[i % 3];
    apply_naked_singles(box);
    apply_hidden_singles(box);
    for (int i = 0; i < 9; ++i) cells_[cell_of(band, stack, i)] = box[i];
    note_triads(band, stack, box);
    keep_in_memory();
  }

  // Singles within the box are enough: the triad rule turns those of lines into those of boxes.
  [[gnu::always_inline]] static void apply_naked_singles(Vec (&box)[9]) {
    // A sum in place of a union lets each cell subtract its own digit. It carries only if a digit
    // is solved twice, and then the position is dead whatever is removed.
    Vec solved[9], all{};
    for (int i = 0; i < 9; ++i) all += solved[i] = if_disjoint(box[i], box[i] - 1, box[i]);
    for (int i = 0; i < 9; ++i) box[i] &= ~(all - solved[i]);
  }

  [[gnu::always_inline]] static void apply_hidden_singles(Vec (&box)[9]) {
    Vec in_row[3], repeated{};
    for (int i = 0; i < 3; ++i) {
      in_row[i] = box[3 * i] | box[3 * i + 1] | box[3 * i + 2];
      repeated |= twice(box[3 * i], box[3 * i + 1], box[3 * i + 2]);
    }
    repeated |= twice(in_row[0], in_row[1], in_row[2]);
    const Vec lone = repeated ^ kAllDigits;
    for (int i = 0; i < 9; ++i) box[i] &= ~if_overlap(box[i], lone, repeated);
  }

  [[gnu::always_inline]] void note_triads(int band, int stack, const Vec (&box)[9]) {
    for (int i = 0; i < 3; ++i) {
      across_[3 * band + i][stack] = box[3 * i] | box[3 * i + 1] | box[3 * i + 2];
      down_[3 * stack + i][band] = box[i] | box[i + 3] | box[i + 6];
    }
  }

  // A lane counts as solved only if each cell has one candidate and each house has every digit,
  // so no answer rests on the inference above.
  Outcome survey(int stall) {
    Vec in_every_house = splat(kAllDigits), smallest = splat(kAllDigits), open_cells{};
    for (int band = 0; band < 3; ++band) {
      for (int stack = 0; stack < 3; ++stack) {
        const int line = 3 * band + stack;
        in_every_house &= (across_[line][0] | across_[line][1] | across_[line][2]) &
                          (down_[line][0] | down_[line][1] | down_[line][2]) &
                          (across_[3 * band][stack] | across_[3 * band + 1][stack] |
                           across_[3 * band + 2][stack]);
        Vec open[9], least = splat(kAllDigits);
        for (int i = 0; i < 9; ++i) {
          const int cell = cell_of(band, stack, i);
          least = min(least, cells_[cell]);
          open[i] = min(cells_[cell] & (cells_[cell] - 1), splat(1));
        }
        smallest = min(smallest, least);
        for (int i = 0; i < 3; ++i) {
          open_cells += open_across_[3 * band + i][stack] =
              open[3 * i] + open[3 * i + 1] + open[3 * i + 2];
          open_down_[3 * stack + i][band] = open[i] + open[i + 3] + open[i + 6];
        }
        keep_in_memory();
      }
    }
    const LaneSet dead = lanes_where((in_every_house != kAllDigits) | (smallest == 0));
    const LaneSet solved = lanes_where(open_cells == 0) & ~dead;
    const LaneSet slow = lanes_where(cells_[kOpenCount] - open_cells <= splat(stall));
    cells_[kOpenCount] = open_cells;
    return {dead, solved, slow & ~dead & ~solved};
  }

  Vec cells_[kSlots];
  Vec across_[9][3];                         // [row][stack]: the digits that the triad may hold
  Vec down_[9][3];                           // [column][band]
  Vec open_across_[9][3], open_down_[9][3];  // how many cells of each triad are unsolved
};

}  // namespace sudokit::SUDOKIT_ISA
