// A position of the castle games, and the steps that change it.
#pragma once

#include <vector>

#include "open/start.hpp"

namespace solitaire::open {

using Buried = std::array<std::uint8_t, kRows>;  // How many cards, in each row.

struct Trail {
  Move last{};
  std::uint8_t pretended_rank = 0;  // Of the first card to go home in a suit not its own, if any.
};

// The searches hold tidy positions: no safe card is left in any run. So no run holds an Ace.
struct Position {
  Position(const Layout& layout, const Start& start);

  std::array<Cards, kRows> runs;
  Buried buried;
  Cards wanted = 0;
  std::uint64_t outline = 1;  // The code of start.hpp.

  // How the search came here; no part of the state.
  std::uint16_t row_moves = 0;
  Trail trail;

  Cards open_cards() const {
    Cards open = 0;
    for (const Cards run : runs) open |= run;
    return open;
  }

  int row_of(int card) const {
    int row = 0;
    for (int other = 1; other < kRows; ++other) row += runs[other] >> card & 1 ? other : 0;
    return row;
  }

  bool is_fixed(int card, int row) const { return buried[row] && card == highest(runs[row]); }

  void note(Move) {}
};

// A position that writes down the moves made on it.
struct Scribe : Position {
  std::vector<Move> moves;

  void note(Move move) { moves.push_back(move); }
};

inline Position::Position(const Layout& layout, const Start& start) {
  for (int row = 0; row < kRows; ++row) {
    const Row whole = start.uncovered[row][layout.rows[row].size];
    runs[row] = whole.run;
    buried[row] = whole.buried;
    outline += whole.buried * start.buried_unit[row];
    if (whole.run && !whole.buried) outline += Start::kFloorUnit[highest_rank(whole.run)];
  }
  for (int suit = 0; suit < kSuits; ++suit) {
    wanted |= only(4 * layout.foundations[suit] + suit);
    outline += static_cast<std::uint64_t>(layout.foundations[suit]) * Start::kHomeUnit[suit];
  }
}

// Takes the cards from `rank` down off a row, uncovering the next run if that was the whole one.
inline Cards lift(const Start& start, Position& position, int row, int rank) {
  const Cards lifted = position.runs[row] & up_to_rank(rank);
  position.runs[row] ^= lifted;
  if (position.runs[row]) return lifted;
  if (const int buried = position.buried[row]) {
    const Row next = start.uncovered[row][buried];
    position.runs[row] = next.run;
    position.buried[row] = next.buried;
    position.outline -= static_cast<std::uint64_t>(buried - next.buried) * start.buried_unit[row];
    if (!next.buried) position.outline += Start::kFloorUnit[highest_rank(next.run)];
  } else {
    position.outline -= Start::kFloorUnit[rank];
  }
  return lifted;
}

template <class P>
void move_run(const Start& start, P& position, int source, int rank, int target) {
  const Cards run = lift(start, position, source, rank);
  if (!position.runs[target]) position.outline += Start::kFloorUnit[rank];
  position.runs[target] |= run;
  ++position.row_moves;
  position.note(make_move(highest(run), source, target));
}

template <class P>
void send_home(const Start& start, P& position, int source, int card) {
  lift(start, position, source, card / 4);
  position.wanted = after_sending(position.wanted, card);
  position.outline += Start::kHomeUnit[card % 4];
  position.note(make_move(card, source, kFoundation));
}

// Sends up the safe cards. The lowest one in a run is never covered, since whatever lay on it
// would be a lower safe card. This alone finishes a game in which no card lies on a lower one.
template <class P>
void send_safe_cards(const Start& start, P& position) {
  while (const Cards safe = safe_cards(position.wanted) & position.open_cards()) {
    send_home(start, position, position.row_of(lowest(safe)), lowest(safe));
  }
}

}  // namespace solitaire::open
