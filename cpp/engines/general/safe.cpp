// A card is *ready* if every copy of it is home or fits a foundation now. It is *safe* if it is
// ready, and so is all that could come to lie on it: its builders, their builders and so on.
//
// Take a win, and play it again with the safe card at home, as a ghost in the place where the win
// has it. Skip the moves of ghosts. Whatever the win puts on a ghost is a run of safe cards: send
// them home instead, and they are ghosts too. All other moves can be copied, with as much room or
// more. So the copy wins, and never takes a safe card back. It is no longer than the win, in which
// each ghost has to go home too, so this holds together with the moves that wait in offers.cpp.
// Each rule adds a condition:
//
// - A builder that is home needs no place. But under `worry_back` it may return as a place for its
//   own builders, and so may the card under a ghost at home. So those must be safe too.
// - With two copies, one must not take the only foundation that the other could use: hence "every".
// - A loose run carries any cards, which cannot all go home. So there the builders must be home.
// - With `wrap` the highest cards are builders of the lowest, and with `both_ways` each card is a
//   builder of its builders. That leaves few cards safe. But if there is one of each card, cards
//   move singly and build in suit, then the next higher card can go home whenever it could go onto
//   a ghost, and so on upwards. That builder is left out. A run that `space` allows is single
//   moves.
// - A stacked reserve fills the rows of ghosts early. Its cards wait there alone, as free as they
//   were, and one row is as good as another.
#include "engines/general/safe.hpp"

#include <algorithm>

namespace solitaire::general {

Homeward homeward(const Rules& rules, const std::array<Cards, kDeck>& builders, Home home,
                  int base) {
  const auto card_at = [&](int height, int suit) {
    return card_of((base + height) % kRanks, suit);
  };
  Cards wanted = 0, unsafe = 0, away = 0;
  for (int at = 0; at < rules.foundations(); ++at) {
    for (int height = home[at]; height < kRanks; ++height) {
      const Cards card = only(card_at(height, rules.suit_of_foundation(at)));
      (height == home[at] ? wanted : unsafe) |= card;
      away |= card;
    }
  }
  const bool climbs = rules.build == Build::suit && rules.copies() == 1 &&
                      (rules.runs == Runs::none || rules.runs == Runs::space);
  const Cards in_play = rules.worry_back ? kAllCards : away;
  for (Cards before = ~unsafe; before != unsafe;) {
    before = unsafe;
    const Cards needy = (unsafe & in_play) | (rules.runs == Runs::loose ? away : 0);
    for (const int card : each(kAllCards & ~unsafe)) {
      const int height = height_at_home(card, base);
      Cards guests = builders[card];
      if (climbs && height < kKing) guests &= ~only(card_at(height + 1, suit_of(card)));
      if (rules.worry_back && height > 0) guests |= only(card_at(height - 1, suit_of(card)));
      if (guests & needy) unsafe |= only(card);
    }
  }
  return {wanted, kAllCards & ~unsafe};
}

// A deal may put any card on a ghost. That is harmless unless the ghost could carry it away in a
// loose run, or the ghost's row is needed: to allow the deal, or to hold off a stacked reserve.
bool is_safe_before_a_deal(const Rules& rules) {
  return rules.stock == Stock::rows && rules.runs != Runs::loose &&
         rules.reserve != Reserve::stacked;
}

}  // namespace solitaire::general
