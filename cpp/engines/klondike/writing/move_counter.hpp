// A position that counts the moves of a player.
#pragma once

#include "engines/klondike/steps.hpp"

namespace solitaire::klondike {

// It follows the true top of the waste, which a search may forget. Slides are not counted.
class MoveCounter {
 public:
  MoveCounter(const Deal& deal, const Layout& layout) : at_(deal.start) {
    at_.talon.turn_to(layout.waste.size);
  }

  const Position& at() const { return at_; }
  int moves() const { return moves_; }
  void save(int moves) { moves_ -= moves; }

  // The draws and redeal that the step needs.
  int draws_for(const Deal& deal, Step step) const {
    return needs_drawing(deal, at_, step) ? reach(deal, step).draws : 0;
  }

  // False if the step is not legal.
  bool advance(const Deal& deal, Step step) {
    if (!fits(deal, at_, step)) return false;
    if (needs_drawing(deal, at_, step)) {
      const auto [draws, redeals] = reach(deal, step);
      if (draws == kOutOfReach) return false;
      moves_ += draws;
      at_.talon = at_.talon.without(deal.place[step.card], redeals);
    }
    move_card(deal, at_, step);
    ++moves_;
    return true;
  }

  // Whether the same steps would take the same moves from here.
  bool goes_on_like(const MoveCounter& other) const { return at_.key() == other.at_.key(); }

 private:
  Talon::Way reach(const Deal& deal, Step step) const {
    const int waste = count(at_.talon.cards & places_before(deal.place[step.card] + 1));
    return at_.talon.way_to(waste, deal.rules.draw);
  }

  Position at_;
  int moves_ = 0;
};

}  // namespace solitaire::klondike
