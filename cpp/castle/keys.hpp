// Exact keys of a position, but for the suits of its loose cards.
#pragma once

#include <utility>

#include "castle/position.hpp"
#include "search/table.hpp"

namespace solitaire::castle {

// Rows with nothing buried are interchangeable; this gives their runs one order: by base, then
// by top card, then by the cards whose suits count.
inline void sort_floor_runs(std::array<Cards, kRows>& runs, const Position& position,
                            Cards suited) {
  std::array<int, kRows> rows;
  std::array<std::uint64_t, kRows> order;
  int count = 0;
  for (int row = 0; row < kRows; ++row) {
    if (position.buried[row]) continue;
    const Cards run = runs[row];
    const std::uint64_t place =
        run ? static_cast<std::uint64_t>(highest_rank(run) << 4 | lowest_rank(run)) << kDeck |
                  (run & suited)
            : 0;
    int at = count;
    rows[count++] = row;
    for (; at > 0 && order[at - 1] > place; --at) {
      order[at] = order[at - 1];
      runs[rows[at]] = runs[rows[at - 1]];
    }
    order[at] = place;
    runs[rows[at]] = run;
  }
}

// Word 0: the outline, which gives each run's base. Then 4 bits a row for the rank of its top
// card, and 8 bits for each suited rank: the suits of its open cards, row by row.
template <std::size_t Words>
Key<Words> key_of(const Position& position, const std::array<Cards, kRows>& sorted_runs,
                  Cards suited) {
  Key<Words> key{position.outline};
  for (const Cards run : sorted_runs) key[1] = key[1] << 4 | (lowest_rank(run) & 15);
  int shift = 32;
  for (const int first : each(suited & 0x1111111111111)) {
    std::uint64_t suits = 0;
    for (const Cards run : sorted_runs) {
      const Cards card = run >> first & 15;
      suits = card ? suits << 2 | static_cast<unsigned>(lowest(card)) : suits;
    }
    key[1 + shift / 64] |= suits << shift % 64;
    shift += 8;
  }
  return key;
}

inline constexpr int kMostRanksInTwoWords = 4;
inline constexpr Cards kAllSuited = up_to_rank(kRanks - 1) ^ of_rank(0);  // No run holds an Ace.

}  // namespace solitaire::castle
