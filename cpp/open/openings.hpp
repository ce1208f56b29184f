// Where cards can go in a position.
#pragma once

#include <algorithm>

#include "open/position.hpp"

namespace solitaire::open {

// Sets of rows have one bit a row.
struct Openings {
  explicit Openings(const Position& position) {
    for (int row = 0; row < kRows; ++row) {
      if (position.runs[row]) {
        const int rank = lowest_rank(position.runs[row]);
        ending_in[rank] |= static_cast<std::uint8_t>(1 << row);
        top_ranks |= 1u << rank;
      } else {
        empty_row = 1u << row;
        longest_run *= 2;
      }
    }
  }

  // The highest rank, up to `rank`, that one run move onto another row can uncover in a row
  // whose top card has rank `top`; that is `top` itself if there is no such move.
  int hop(int top, int rank) const {
    return highest(top_ranks & ((2u << std::min(top + longest_run, rank)) - 1));
  }

  // Whether hops can leave a card of this rank under fewer than `length` cards.
  bool can_shorten(int top, int rank, int length) const {
    while (rank - top >= length) {
      const int next = hop(top, rank);
      if (next == top) return false;
      top = next;
    }
    return true;
  }

  std::array<std::uint8_t, kRanks + 1> ending_in{};  // The rows whose top card has a given rank.
  unsigned top_ranks = 0;                            // One bit a rank.
  unsigned empty_row = 0;                            // One stands for all.
  int longest_run = 1;                               // Onto a card; half that into an empty row.
};

}  // namespace solitaire::open
