// A position with all that the length of a win depends on: the true top of the waste, the cards on
// the floor, and which twin lies on which.
//
// The last matters only when a card must be bare, to go home or to go alone to the floor. Its twin
// is then free, so a slide can always wait until that moment. And a card that has two free parents
// need not choose: the pair stays untied until one of them must be bare.
#pragma once

#include "engines/klondike/steps.hpp"

namespace solitaire::klondike {

struct CostedPosition : Position {
  // For each pair with a card on a parent: its first bit if first lies on first and second on
  // second, its second bit if they lie across, and neither while that is open.
  Cards ties;

  Cards shown() const { return loose() | heads; }
  Cards built() const { return loose() & ~floor & ~kKings; }

  // The cards that a child is tied to.
  Cards covered() const {
    const Cards straight = either(ties & kFirstTwins), across = either(ties & ~kFirstTwins);
    return ((built() & straight) | twins(built() & across)) << 4;
  }

  void tie(int child, int parent) {
    ties = (ties & ~either(only(child))) | only((child & ~1) | ((child ^ parent) & 1));
  }
};

// The deal to search under. Positions keep track of the floor under "single", which serves for
// "any" too; ShortGame knows the difference.
inline Deal exact_deal(const Layout& layout) {
  Rules rules = layout.rules;
  if (rules.empty_row == EmptyRow::any) rules.empty_row = EmptyRow::single;
  return Deal(layout, rules);
}

inline CostedPosition first_position(const Deal& deal, const Layout& layout) {
  CostedPosition at{deal.start, 0};
  at.talon.turn_to(layout.waste.size);
  for (int row = 0; row < kRows; ++row) {
    const Pile& pile = layout.rows[row];
    for (int i = layout.face_down[row] + 1; i < pile.size; ++i) {
      at.tie(index_of(pile[i]), index_of(pile[i - 1]));
    }
  }
  return at;
}

}  // namespace solitaire::klondike
