// A position that counts the moves of a player.
#pragma once

#include "engines/klondike/steps.hpp"

namespace solitaire::klondike {

// It follows the true top of the waste, which a search may forget. Slides are not counted.
class MoveCounter {
 public:
  static constexpr int kOutOfReach = 1000;

  MoveCounter(const Deal& deal, const Layout& layout)
      : at_(deal.start), size_(count(at_.talon)), waste_(layout.waste.size) {}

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
      const auto [draws, waste, redeals] = reach(deal, step);
      if (draws == kOutOfReach) return false;
      moves_ += draws;
      waste_ = waste - 1;
      --size_;
      at_.talon ^= Places{1} << deal.place[step.card];
      at_.redeals -= redeals && at_.redeals != kEndless;
    }
    move_card(deal, at_, step);
    ++moves_;
    return true;
  }

  // Whether the same steps would take the same moves from here.
  bool goes_on_like(const MoveCounter& other) const {
    return at_.unmoved == other.at_.unmoved && at_.home == other.at_.home &&
           at_.floor == other.at_.floor && at_.redeals == other.at_.redeals &&
           waste_ == other.waste_;
  }

 private:
  struct Reach {
    int draws;
    int waste;  // With the card on top.
    bool redeals;
  };

  Reach reach(const Deal& deal, Step step) const {
    const int draw = deal.rules.draw;
    const int wanted = count(at_.talon & places_before(deal.place[step.card] + 1));
    const auto draws = [&](int cards) {
      return draw == 1 ? cards : draw == 2 ? (cards + 1) / 2 : (cards + 2) / 3;
    };
    const auto ends_a_draw = [&](int cards) {
      return draws(cards) * draw == cards || wanted == size_;
    };
    if (wanted >= waste_ && ends_a_draw(wanted - waste_)) {
      return {draws(wanted - waste_), wanted, false};
    }
    if (!at_.redeals || !ends_a_draw(wanted)) return {kOutOfReach, 0, false};
    return {draws(size_ - waste_) + 1 + draws(wanted), wanted, true};
  }

  Position at_;
  int size_;
  int waste_;
  int moves_ = 0;
};

}  // namespace solitaire::klondike
