// Plays an easier game, in which a card that has been face up stays a parent for ever and the
// cards moved from now on take up no room. No move can hurt there, so making every move as soon
// as it is possible is perfect play, and each card moves no later in the stock's course than in
// any real game. If cards are left over even so, the position is lost.
#include "beetle/dead_end.hpp"

#include <utility>

#include "beetle/talon.hpp"

namespace solitaire::beetle {
namespace {

class EasyGame {
 public:
  EasyGame(const Deal& deal, const Position& at, Cards counted)
      : deal_(deal),
        heads_(at.heads),
        home_(at.home),
        seen_(at.loose() | at.heads | (deal.rules.worry_back ? at.home : at.home & ~counted)),
        held_(at.loose() & (children(counted) | (counted >> 4 & kKings))) {
    play_rows();
  }

  bool can_move(int place) const { return movable_ >> deal_.talon[place] & 1; }

  void take(int place) {
    seen_ |= only(deal_.talon[place]);
    play_rows();
  }

  bool won() const { return home_ == kAll; }

 private:
  void play_rows() {
    for (;;) {
      // The cards that are loose now do keep their places, until they go home.
      const Cards held = held_ & ~home_;
      const Cards room = outnumber(seen_, held << 4);
      const Cards next = playable(home_);
      Cards lands = children(room), up = next & seen_ & room;
      if (deal_.rules.empty_row == EmptyRow::king) {
        if (count(heads_ | (held & kKings)) < kRows) lands |= kKings;
      } else if (count(heads_) + excess(held, seen_ >> 4) < kRows) {
        lands = kAll;
        up = next & seen_;
      }
      movable_ = lands | next;
      Cards leaving = heads_ & (lands | up);
      if (!(leaving | up)) return;
      home_ |= up;
      heads_ ^= leaving;
      for (; leaving; leaving &= leaving - 1) heads_ |= deal_.under[first(leaving)];
      seen_ |= heads_;
    }
  }

  const Deal& deal_;
  Cards heads_;
  Cards home_;
  Cards seen_;
  Cards held_;
  Cards movable_ = 0;
};

// The talon in its true order. Taking a card must not regroup later draws.
void play_in_order(EasyGame& game, const Position& at, int draw) {
  Places pile = waste(at), rest = stock(at);
  bool progress = true;
  for (int redeals = at.redeals;;) {
    while (pile && game.can_move(last(pile))) {
      game.take(last(pile));
      pile ^= std::bit_floor(pile);
      progress = true;
    }
    if (!rest) {
      if (!pile || !redeals-- || !std::exchange(progress, false)) return;
      rest = std::exchange(pile, 0);
    }
    for (int i = 0; i < draw; ++i) {
      pile |= rest & -rest;
      rest &= rest - 1;
    }
  }
}

// Wide draws with redeals to come. A card can come to the top only in this pass as it stands,
// or when the card after it has gone, or when enough cards before it have gone to end a draw on it.
void play_regrouped(EasyGame& game, const Position& at, int draw) {
  const Places at_hand = in_this_pass(at, draw) | std::bit_floor(at.talon);
  for (Places gone = 0, before = 1; gone != before;) {
    before = gone;
    int spare = 0, over = 0;
    for (Places rest = at.talon; rest;) {
      const Places place = rest & -rest;
      rest ^= place;
      if (++over == draw) over = 0;
      const bool shows = over <= spare || (place & at_hand) || (rest & -rest & gone);
      if (!(place & gone) && shows && game.can_move(first(place))) {
        game.take(first(place));
        gone |= place;
      }
      spare += (place & gone) != 0;
    }
  }
}

}  // namespace

bool is_dead_end(const Deal& deal, const Position& at, Cards counted) {
  EasyGame game(deal, at, counted);
  if (taking_is_harmless(at, deal.rules.draw)) {
    play_in_order(game, at, deal.rules.draw);
  } else {
    play_regrouped(game, at, deal.rules.draw);
  }
  return !game.won();
}

}  // namespace solitaire::beetle
