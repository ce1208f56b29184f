// The board that a solve starts from, and the tables that follow from it.
#pragma once

#include <array>

#include "rules/cards.hpp"
#include "rules/layout.hpp"

namespace solitaire::open {

inline constexpr int kRows = 8;

// A row is always some buried cards, still as they lay at the start, under one run. The deepest
// card of the run is its base. A base on buried cards is fixed: once it moves it cannot return.
// Every other card of a run is loose, and lies on a card one rank higher or on the floor.
struct Row {
  Cards run;
  std::uint8_t buried;
};

// The outline of a position is its foundations, how many cards each row has buried, and how many
// runs of each rank stand on the floor. Its code is 1 plus each of those counts times its unit,
// the units being those of a mixed radix, so that a move updates the code by addition.
// The code is exact: 14^4 * 5^11 * (at most 7^4 * 6^4 for the rows) is below 2^63.
// Kings need no digit, since every loose King is on the floor, and nor do Aces: see position.hpp.
struct Start {
  explicit Start(const Layout& layout);

  // What a row is when only its first n cards are left: uncovered[row][n].
  std::array<std::array<Row, kDeck + 1>, kRows> uncovered;
  std::array<std::uint8_t, kDeck> row_of{};
  std::array<std::uint8_t, kDeck> height_of{};  // How many cards lay under it.

  std::array<std::uint64_t, kRows> buried_unit;
  static constexpr std::array<std::uint64_t, kSuits> kHomeUnit{1, 14, 14 * 14, 14 * 14 * 14};
  static constexpr std::array<std::uint64_t, kRanks> kFloorUnit = [] {
    std::array<std::uint64_t, kRanks> units{0, 14 * kHomeUnit[3]};
    for (int rank = 2; rank < kRanks - 1; ++rank) units[rank] = 5 * units[rank - 1];
    return units;
  }();
};

inline Start::Start(const Layout& layout) {
  std::uint64_t unit = 5 * kFloorUnit[kRanks - 2];
  for (int row = 0; row < kRows; ++row) {
    const Pile& pile = layout.rows[row];
    buried_unit[row] = unit;
    if (!pile.empty()) unit *= static_cast<std::uint64_t>(pile.size);
    uncovered[row][0] = {0, 0};
    for (int height = 0; height < pile.size; ++height) {
      const Card card = pile[height];
      const Row below = uncovered[row][height];
      row_of[card] = static_cast<std::uint8_t>(row);
      height_of[card] = static_cast<std::uint8_t>(height);
      uncovered[row][height + 1] = lowest_rank(below.run) == card / 4 + 1
                                       ? Row{below.run | only(card), below.buried}
                                       : Row{only(card), height_of[card]};
    }
  }
}

// A foundation is kept as the card that it wants next; a full one wants a card past the Kings.
constexpr bool all_home(Cards wanted) { return lowest(wanted) >= kDeck; }
constexpr Cards after_sending(Cards wanted, int card) {
  return wanted ^ only(card) ^ only(card + 4);
}

// A wanted card at most one rank above the lowest wanted card is safe to send up. All that could
// ever be put on it is a card of that lowest rank, which can go home instead.
constexpr Cards safe_cards(Cards wanted) { return wanted & up_to_rank(lowest_rank(wanted) + 1); }

}  // namespace solitaire::open
