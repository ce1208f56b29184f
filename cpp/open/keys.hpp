// Exact keys of a position, but for the suits of the cards that are not `suited`.
#pragma once

#include <utility>

#include "open/position.hpp"
#include "search/table.hpp"

namespace solitaire::open {

// Each row as one word, in an order that ignores which row a floor run stands in:
//
//   63       60  59      56  55      52  51         0
//   | fixed, row | base rank | top rank | suited cards |
//
// The first field is 0 for a row with nothing buried, so those rows come first.
inline std::array<std::uint64_t, kRows> sorted_rows(const Position& position, Cards suited) {
  std::array<std::uint64_t, kRows> rows;
  for (int row = 0; row < kRows; ++row) {
    const Cards run = position.runs[row];
    const int place = position.buried[row] ? kRows + row : 0;
    const int head = place << 8 | highest_rank(run | 1) << 4 | (lowest_rank(run) & 15);
    rows[row] = static_cast<std::uint64_t>(head) << kDeck | (run & suited);
  }
  // Batcher's sorting network: no branches to mispredict.
  const auto order = [&](int a, int b) {
    const std::uint64_t swap = rows[a] > rows[b] ? rows[a] ^ rows[b] : 0;
    rows[a] ^= swap;
    rows[b] ^= swap;
  };
  order(0, 1), order(2, 3), order(4, 5), order(6, 7);
  order(0, 2), order(1, 3), order(4, 6), order(5, 7);
  order(1, 2), order(5, 6);
  order(0, 4), order(1, 5), order(2, 6), order(3, 7);
  order(2, 4), order(3, 5);
  order(1, 2), order(3, 4), order(5, 6);
  return rows;
}

// The outline gives each run's base. Two words add the rank of each run's top card. Four words
// also give each suited card's row, as one bit of its number in each of three sets of cards.
template <std::size_t Words>
Key<Words> key_of(const Position& position, const std::array<std::uint64_t, kRows>& rows) {
  std::uint64_t tops = 0;
  for (const std::uint64_t row : rows) tops = tops << 4 | (row >> kDeck & 15);
  if constexpr (Words == 2) {
    return {position.outline, tops};
  } else {
    const auto word = [&](int a, int b, int c, std::uint64_t twelve_bits) {
      return ((rows[a] | rows[b] | rows[c] | rows[7]) & kAllCards) | twelve_bits << kDeck;
    };
    return {position.outline, word(1, 3, 5, tops), word(2, 3, 6, tops >> 12),
            word(4, 5, 6, tops >> 24)};
  }
}

}  // namespace solitaire::open
