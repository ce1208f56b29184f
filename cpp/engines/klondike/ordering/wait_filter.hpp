// Holds one play of the easy game to its waits.
#pragma once

#include <algorithm>

#include "engines/klondike/ordering/easy_game.hpp"
#include "engines/klondike/ordering/waits.hpp"

namespace solitaire::klondike {

class WaitFilter {
 public:
  // A play may be taken up in the middle, with the hindrances that it has had so far.
  WaitFilter(const Waits& waits, const WaitSet& in_force, const WaitSet& hindrances)
      : waits_(waits),
        in_force_(in_force),
        hindrances_(hindrances),
        waiting_{waits.waiting(true), waits.waiting(false)} {}

  // The moves whose waits are all over. A held move is not looked at again until a relief comes.
  EasyMoves operator()(const EasyGame& game, EasyMoves all) {
    if (has_come(game, wake_)) {
      held_ = {};
      wake_ = {};
      holding_.reset();
    }
    const EasyMoves fresh{all.up & waiting_.up & ~held_.up,
                          all.build & waiting_.build & ~held_.build};
    if (fresh) {
      for (const int card : each(fresh.up)) examine(game, card, true);
      for (const int card : each(fresh.build)) examine(game, card, false);
    }
    return {all.up & ~held_.up, all.build & ~held_.build};
  }

  void before_draw() { hindrances_ |= holding_; }

  // The waits that made a difference: the game would have gone no further without the others.
  const WaitSet& hindrances() const { return hindrances_; }

 private:
  static bool has_come(const EasyGame& game, const Relief& relief) {
    return (relief.seen & game.seen()) | (relief.home & game.home()) | (game.rows() < relief.rows);
  }

  void examine(const EasyGame& game, int card, bool up) {
    for (auto place = waits_.newest(card, up); place != Waits::kNone; place = waits_.older(place)) {
      const Relief& until = waits_[place].until;
      if (!in_force_[place] || has_come(game, until)) continue;
      wake_ = {wake_.seen | until.seen, wake_.home | until.home, std::max(wake_.rows, until.rows)};
      (up ? held_.up : held_.build) |= only(card);
      holding_[place] = true;
      return;
    }
    (up ? waiting_.up : waiting_.build) ^= only(card);
  }

  const Waits& waits_;
  WaitSet in_force_;
  WaitSet hindrances_;
  EasyMoves waiting_;  // The moves that may have a wait that is not over.
  EasyMoves held_{};   // Those found to have one,
  WaitSet holding_;    // one such wait for each,
  Relief wake_;        // and whatever would end any of those.
};

}  // namespace solitaire::klondike
