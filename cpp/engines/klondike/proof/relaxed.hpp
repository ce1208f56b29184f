// The easy game exactly as the checker plays it, in python/castle/proofs/stock/easy.py.
//
// The solver's own is quicker, and knows more tricks. This one needs fewer arguments, and follows
// the draws in every way that they can fall. A card is in hand once it has left the talon.
#pragma once

#include <algorithm>
#include <span>

#include "engines/klondike/ordering/easy_game.hpp"
#include "engines/klondike/ordering/waits.hpp"
#include "engines/klondike/proof/claim.hpp"

namespace solitaire::klondike {

// The cards that have ever been face up in a row or home, have left their place, and been home.
struct EasyState {
  Cards seen;
  Cards moved;
  Cards home;

  int rows() const { return count(seen & ~moved); }
};

// The checker follows the talon as it really lies, in python/castle/proofs/stock/talon.py.
inline std::uint64_t key_of(const Talon& talon) {
  return std::uint64_t{talon.cards} << 11 |
         static_cast<unsigned>(talon.turned << 6 | talon.redeals << 1 | 1);
}

struct Relaxed {
  explicit Relaxed(const Layout& layout)
      : deal(layout, layout.rules),
        start{(kAllCards & ~deal.start.unmoved) | deal.start.heads,
              kAllCards & ~deal.start.unmoved & ~deal.bottoms, deal.start.home},
        talon(Talon::of(layout)),
        to_floor((deal.rules.empty_row == EmptyRow::king ? kKings : kAllCards) & ~deal.bottoms) {
    if (talon.redeals >= kLongestTalon) talon.redeals = kEndless;
  }

  static bool is_over(const Wait& wait, const EasyState& at, int rows) {
    return (at.seen & wait.until.seen) | (at.home & wait.until.home) | (rows < wait.until.rows);
  }

  // Where each card could go, were it within reach.
  EasyMoves allowed(const EasyState& at, std::span<const Wait> waits) const {
    const int rows = at.rows();
    const Cards lands = children(either(at.seen)) | (rows < kRows ? to_floor : 0);
    EasyMoves can{playable(at.home), lands & ~at.moved};
    for (const Wait& wait : waits) {
      const Cards held = Cards{!is_over(wait, at, rows)} << wait.card;
      can.up &= ~(wait.up ? held : 0);
      can.build &= ~(wait.up ? 0 : held);
    }
    return can;
  }

  void play(EasyState& at, EasyMoves moves) const {
    const Cards leaving = (moves.up | moves.build) & ~at.moved;
    for (const int card : each(leaving)) at.seen |= only(card) | deal.under[card];
    at.moved |= leaving;
    at.home |= moves.up;
  }

  // Makes every move of the rows and the hand. Returns the other cards that could move.
  Cards settle(EasyState& at, Cards hand, std::span<const Wait> waits) const {
    for (;;) {
      const EasyMoves can = allowed(at, waits);
      const EasyMoves now{can.up & (at.seen | hand), can.build & (at.seen | hand)};
      if (!now) return can.up | can.build;
      play(at, now);
    }
  }

  Deal deal;
  EasyState start;
  Talon talon;
  Cards to_floor;
};

}  // namespace solitaire::klondike
