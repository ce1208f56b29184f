// A position that keeps its exact key up to date.
#pragma once

#include "engines/open/position.hpp"
#include "search/table.hpp"

namespace solitaire::open {

// Where a card may be put: on a parent of suit 0 to 3, on the floor or in a cell.
inline constexpr int kFloorSeat = kSuits, kCellSeat = kSuits + 1, kSeats = kSuits + 2;

// The key has three bits for the seat of each card, one in each word. Seat 6 is at home, and 7 is
// on a card that is no parent, as at the start. The order of the rows and cells is no part of it.
struct Keyed : Position {
  Keyed(const Layout& layout, const Start& start) : Position(layout, start) {
    for (const int card : each(home)) note(card, Placing::kAtHome);
    for (const int card : each(cells)) note(card, Placing::kInCell);
    for (int row = 0; row < start.rules.rows; ++row) {
      for (int under = Placing::kOnFloor; const Card dealt : layout.rows[row]) {
        const int card = start.kin.number(dealt);
        if (under == Placing::kOnFloor || start.kin.of_card(card + 4) & only(under)) {
          note(card, under);
        }
        under = card;
      }
    }
  }

  void note(int card, int onto) {
    const auto seat = static_cast<Cards>(onto < kDeck ? onto % kSuits : onto - kDeck + kFloorSeat);
    for (int bit = 0; bit < 3; ++bit) {
      key[bit] = (key[bit] & ~only(card)) | (seat >> bit & 1) << card;
    }
  }

  Cards on_floor() const { return key[2] & ~key[1] & ~key[0]; }

  Key<3> key{kAllCards, kAllCards, kAllCards};
};

}  // namespace solitaire::open
