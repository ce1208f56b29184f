// An easier game than the real one, for empty_row "king".
//
// A card that has been face up stays a parent for ever, and the cards built from now on take up
// no room. Each card is built at most once and goes home once, and no move makes another
// impossible. So making every move as soon as it is possible is perfect play: by induction, it
// has done at each draw all that a real game can have done by then. If it sticks, the position
// is lost. Waits keep all this true, because a wait that is over stays over.
#pragma once

#include <array>
#include <bitset>
#include <span>

#include "stock/ordering/easy_talon.hpp"

namespace solitaire::stock {

// What ends a wait: any of these cards face up, any of those home, or fewer rows with a head.
struct Relief {
  Cards seen = 0;
  Cards home = 0;
  int rows = 0;

  bool operator==(const Relief&) const = default;
};

// The card may not be built, or may not go home, for the first time until then.
struct Wait {
  int card;
  bool up;
  Relief until;

  bool operator==(const Wait&) const = default;
};

inline constexpr std::size_t kMostWaits = 128;
using WaitSet = std::bitset<kMostWaits>;  // Of places in a list of waits.

class EasyGame {
 public:
  struct Moves {
    Cards up;
    Cards build;

    explicit operator bool() const { return up | build; }
  };

  EasyGame(const Deal& deal, const Position& at, std::span<const Wait> waits = {},
           const WaitSet& in_force = {})
      : deal_(deal),
        talon_(deal, at),
        waits_(waits),
        unmoved_(at.unmoved),
        heads_(at.heads),
        home_(at.home),
        seen_((kAllCards & ~at.unmoved) | at.heads),
        gone_(deal.rules.worry_back ? 0 : at.home),
        held_(at.loose()),
        rows_(count(at.heads)) {
    for (std::size_t i = 0; i < waits.size(); ++i) {
      if (!in_force[i]) continue;
      const Wait& wait = waits[i];
      std::uint8_t& front = front_[wait.up][wait.card];
      behind_[i] = waiting_[wait.up] >> wait.card & 1 ? front : kNone;
      front = static_cast<std::uint8_t>(i);
      waiting_[wait.up] |= only(wait.card);
    }
  }

  // What can be played now, after drawing if nothing can. None if the game is won or stuck.
  Moves moves() {
    while (!won()) {
      // The cards that were loose at the start do take up room, until they go home.
      const Cards held = held_ & ~home_, room = outnumber(seen_ & ~gone_, held << 4);
      const Cards next = playable(home_), ready = heads_ | talon_.hand();
      const bool empty_row = rows_ + (held & kKings ? count(held & kKings) : 0) < kRows;
      const Cards lands = children(room) | (empty_row ? kKings & ~deal_.grounded : 0);
      const Cards up = next & ((seen_ & room) | talon_.hand()), build = ready & lands;
      const Moves can{released(up, true), released(build, false)};
      if (can) return can;
      for (const int card : each(up)) hindrances_[front_[true][card]] = true;
      for (const int card : each(build)) hindrances_[front_[false][card]] = true;
      if (!talon_.draw_to(next | lands, unmoved_)) break;
    }
    return {};
  }

  void play(Moves moves) {
    const Cards cards = moves.up | moves.build;
    home_ |= moves.up;
    unmoved_ &= ~cards;
    for (const int card : each(cards & heads_)) {
      heads_ ^= only(card) | deal_.under[card];
      rows_ -= !deal_.under[card];
    }
    seen_ |= cards | heads_;
    if (const Cards taken = cards & talon_.hand()) talon_.take(taken);
  }

  bool play_out() {
    while (const Moves can = moves()) play(can);
    return won();
  }

  // With every card face up in a run, the lowest one can always go home.
  bool won() const { return !(unmoved_ & ~(deal_.grounded & heads_)); }

  Cards hand() const { return talon_.hand(); }
  Cards heads() const { return heads_; }
  Cards home() const { return home_; }
  Cards loose() const { return kAllCards & ~(unmoved_ | home_); }
  Cards seen() const { return seen_; }
  int rows() const { return rows_; }

  // The waits that made a difference: the game would have gone no further without the others.
  const WaitSet& hindrances() const { return hindrances_; }

 private:
  static constexpr std::uint8_t kNone = 255;

  // The cards whose waits are all over. Each of the others is left with a live wait in front.
  Cards released(Cards cards, bool up) {
    for (const int card : each(cards & waiting_[up])) {
      std::uint8_t& front = front_[up][card];
      while (front != kNone && has_come(waits_[front].until)) front = behind_[front];
      if (front == kNone) waiting_[up] ^= only(card);
    }
    return cards & ~waiting_[up];
  }

  bool has_come(const Relief& relief) const {
    return (relief.seen & seen_) | (relief.home & home_) | (rows_ < relief.rows);
  }

  const Deal& deal_;
  EasyTalon talon_;
  std::span<const Wait> waits_;
  Cards unmoved_;
  Cards heads_;
  Cards home_;
  Cards seen_;
  Cards gone_;
  Cards held_;
  int rows_;
  WaitSet hindrances_;
  // For each move, a linked list of its waits.
  std::array<Cards, 2> waiting_{};
  std::array<std::array<std::uint8_t, kDeck>, 2> front_;
  std::array<std::uint8_t, kMostWaits> behind_;
};

}  // namespace solitaire::stock
