// Where the easy game breaks the real rules, and the ways to avoid it.
//
// A clash is a set of moves that no real game has all made before some relief comes: two twins
// built, say, with neither home and only one parent seen. In a real game one of those moves is
// the last, or is never made. That move waits for the relief. So every real win obeys at least
// one of the clash's waits, and the play that showed the clash obeys none.
//
//   Moves                                                  Relief
//   Both twins built, with one parent seen                 Either home, or the other parent seen
//   A child built, and its only parent seen gone home      The child home, or the other parent seen
//   More children built than parents left, both seen       One of those children home
//   More Kings on the floor than there are rows for        One of them home, or another row empty
//
// With worry_back, a move means the first time that a card is built or goes home. A parent at home
// counts as gone only while it cannot come back: it or a higher card of its suit is just going
// home, or the cards that would come down with it find no parents or no row. The moves that make
// this so join the clash.
#pragma once

#include <vector>

#include "engines/klondike/ordering/easy_game.hpp"
#include "engines/klondike/ordering/waits.hpp"

namespace solitaire::klondike {

struct Clash {
  Cards built = 0;
  Cards up = 0;
  Relief relief;
  // With worry_back, a card is sure to be home only at the moment it goes there. If the clash
  // leans on that, this is the card. Either it waits for the relief, or another move waits for it.
  Cards rising = 0;
  int pair = 0;  // The crowded parents, from 0 for the first Aces to the empty rows.
  Step last{};   // The move that completed it.
};

inline constexpr int kPairs = kDeck / 2 + 2;

inline bool holds_back(const Wait& wait, Step step) {
  return step.card == wait.card && (step.to == To::home) == wait.up;
}

// One wait for each move of the clash that is still to be made at `start`.
void waits_for(const Clash& clash, const Position& start, std::vector<Wait>& waits);

// Adds the clashes that the step would complete, at pairs that are not yet listed.
void find_clashes(const Deal& deal, const EasyGame& game, Step step, Cards& listed,
                  std::vector<Clash>& clashes);

// A quick test, which most steps fail.
inline bool may_clash(const EasyGame& game, Step step, Cards listed) {
  const Cards card = only(step.card), up = step.to == To::home ? card : 0;
  const Cards loose = game.loose() | (card ^ up), parents = game.seen() & ~(game.home() | up);
  return step.to == To::floor || (outnumber(loose << 4, parents) & kAllCards & ~listed);
}

}  // namespace solitaire::klondike
