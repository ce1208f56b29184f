// A win as the searches for short wins hold it. Every card goes home once, so only the other moves
// are paid for.
#pragma once

#include <vector>

#include "engines/open/steps.hpp"

namespace solitaire::open {

// One paid move, with the moves home before it.
struct PaidMove {
  Cards home;  // What is home when the move is made.
  Move move;

  // A card that comes back has to go home once more.
  int cost() const { return move.source == kFoundation ? 2 : 1; }
};

// After its last paid move, all the cards can go home.
using Line = std::vector<PaidMove>;

int cost_of(const Line& line);

// The line costs no more than the moves do.
Line read_line(const Layout& layout, const Start& start, const Moves& win);
Moves write_line(const Layout& layout, const Start& start, const Line& line);

// The cards that can go home now.
inline Cards ready(const Start& start, const Position& position) {
  return start.kin.wanted(position.home) & (tops_of(position) | position.cells);
}

// Sends home all that can go of these cards.
template <class P>
void send_home(const Start& start, P& position, Cards cards = kAllCards) {
  while (const Cards next = ready(start, position) & cards) {
    for (const int card : each(next)) {
      shift(start, position, card, position.place_of(card), kFoundation);
    }
  }
}

inline bool is_over(const Start& start, Position position) {
  send_home(start, position);
  return position.won();
}

template <class P>
void pay(const Start& start, P& position, Move move) {
  shift(start, position, move.card, move.source, move.target);
  send_safe_home(start, position);
}

template <class P>
void take(const Start& start, P& position, const PaidMove& paid) {
  if (paid.home != position.home) send_home(start, position, paid.home);
  pay(start, position, paid.move);
}

}  // namespace solitaire::open
