#include "engines/open/shortest/lower_bound.hpp"

#include <algorithm>

namespace solitaire::open {

LowerBound::LowerBound(const Layout& layout, const Start& start, Budget& budget, int log_of_slots)
    : start_(start),
      budget_(budget),
      singly_(start.rules.runs == Runs::none),
      shift_(64 - log_of_slots),
      known_(budget, std::size_t{1} << log_of_slots) {
  std::fill_n(&known_[0], known_.size(), 0);
  Cards fixed = 0;
  for (int row = 0; row < start.rules.rows; ++row) {
    const Pile& pile = layout.rows[row];
    Cards waiting = 0;
    for (int height = 1; height <= pile.size; ++height) {
      const auto [run, base] = start.uncovered[row][height];
      levels_[row][height].waiting = waiting;
      for (const int card : each(base ? run : 0)) run_of_[card] = run;
      fixed |= base ? run : 0;
      for (int later = pile[height - 1] + kSuits; later < kDeck; later += kSuits) {
        waiting |= only(start.kin.number(static_cast<Card>(later)));
      }
    }
  }
  const auto level_of = [&](int card) -> Level& {
    return levels_[start.row_of[card]][start.height_of[highest(run_of_[card])]];
  };
  Cards free = 0;
  for (const int card : each(fixed)) {
    free |= only(card) & ~level_of(card).waiting;
    suits_[suit_of(start.kin.card(card))] |= only(card);
    for (const int other : each(level_of(card).waiting)) waits_for_[other] |= only(card);
  }
  for (const int card : each(in_rings(free))) level_of(card).suspects |= only(card);
  for (int row = 0; row < start.rules.rows; ++row) {
    for (int height = 1; height <= layout.rows[row].size; ++height) {
      const Row under = start.uncovered[row][height - 1];
      const Level& level = levels_[row][under.height];
      add(levels_[row][height].below = level.below, level, under.run);
    }
  }
}

// Drops the cards that wait for none of the rest, and those for which none of the rest waits. A
// card that waits for one card of a run waits for them all.
Cards LowerBound::in_rings(Cards cards) const {
  for (Cards before = 0; cards != before;) {
    before = cards;
    Cards awaited = 0;
    for (const int card : each(before)) {
      cards &= waits_for_[card] & cards ? kAllCards : ~only(card);
      awaited |= waits_for_[card];
    }
    cards &= awaited;
  }
  return cards;
}

// Some card that stays goes home first, so all the runs that it waits for are lost. The lowest card
// of its suit waits for no others, and that leaves four choices. One that loses all that another
// does need not be tried.
int LowerBound::work_out(Cards suspects) {
  if (!suspects) return 0;
  if (++worked_out_ % 4096 == 0) budget_.poll();
  int fewest = kDeck;
  if (const Cards cards = in_rings(suspects); cards != suspects) {
    fewest = to_break(cards);
  } else {
    std::array<Cards, kSuits> losses;
    for (int suit = 0; suit < kSuits; ++suit) {
      const Cards mine = cards & suits_[suit];
      losses[suit] = mine ? waits_for_[lowest(mine)] & cards : kAllCards;
    }
    for (int suit = 0; suit < kSuits; ++suit) {
      const Cards lost = losses[suit];
      bool is_needed = true;
      for (int other = 0; other < kSuits; ++other) {
        is_needed &= losses[other] & ~lost || (losses[other] == lost && other >= suit);
      }
      int runs = 0;
      for (Cards rest = lost; is_needed && rest; rest &= ~run_of_[lowest(rest)]) ++runs;
      if (is_needed && runs < fewest) fewest = std::min(fewest, runs + to_break(cards & ~lost));
    }
  }
  known_[slot_of(suspects)] = suspects | static_cast<std::uint64_t>(fewest) << kDeck;
  return fewest;
}

}  // namespace solitaire::open
