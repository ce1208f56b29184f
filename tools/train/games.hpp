// The games that each network learns from.
#pragma once

#include <numeric>

#include "play/advice/clues.hpp"
#include "play/random.hpp"

namespace solitaire::players {

// Mostly Beetle, Klondike by ones or Klondike, and otherwise any variation of that kind.
inline Rules pick_rules(Regime regime, Random& random) {
  const bool redeals = regime != Regime::last_pass;
  Rules rules{.rows = 7,
              .build = Build::colour,
              .empty_row = EmptyRow::king,
              .runs = Runs::any,
              .worry_back = redeals,
              .stock = Stock::waste,
              .draw = regime == Regime::by_groups ? 3 : 1};
  if (redeals) rules.redeals.reset();
  if (random.below(4)) return rules;
  rules.worry_back = random.below(2);
  if (random.below(2)) rules.empty_row = random.below(2) ? EmptyRow::any : EmptyRow::single;
  if (redeals && random.below(2)) rules.redeals = 1 + random.below(2 + 2 * random.below(2));
  if (regime != Regime::by_ones && random.below(3) == 0) rules.draw = 2;
  if (!redeals && random.below(3) == 0) rules.draw = 3;
  return rules;
}

struct Dealt {
  Layout layout;
  Cards unseen;
};

inline Dealt deal_at_random(const Rules& rules, Random& random) {
  std::array<Card, kDeck> deck;
  std::iota(deck.begin(), deck.end(), 0);
  random.shuffle(deck);
  Dealt dealt{{}, kAllCards};
  dealt.layout.rules = rules;
  auto next = deck.begin();
  for (int row = 0; row < klondike::kRows; ++row) {
    for (int i = 0; i <= row; ++i) dealt.layout.rows[row].push(*next++);
    dealt.layout.face_down[row] = static_cast<std::uint8_t>(row);
    dealt.unseen ^= only(index_of(dealt.layout.rows[row].top()));
  }
  while (next != deck.end()) dealt.layout.stock.push(*next++);
  return dealt;
}

// As if a player had asked for advice in mid-game, without remembering the stock.
inline void forget_the_stock(const Deal& deal, Sight& sight) {
  sight.unknown |= sight.at.talon.stock();
  sight.unseen |= klondike::cards_at(deal, sight.unknown);
}

}  // namespace solitaire::players
