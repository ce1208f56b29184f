#include "rules/validity.hpp"

#include <algorithm>
#include <stdexcept>

#include "rules/clearing.hpp"

namespace solitaire {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::invalid_argument(what);
}

void validate_rules(const Rules& rules) {
  require(3 <= rules.rows && rules.rows <= kMostRows, "rows is out of range");
  require(0 <= rules.cells && rules.cells <= kMostCells, "cells is out of range");
  require(1 <= rules.decks && rules.decks <= kMostDecks, "decks is out of range");
  require(rules.suits == 1 || rules.suits == 2 || rules.suits == kSuits, "suits is out of range");
  require(1 <= rules.draw && rules.draw <= kMostDrawn, "draw is out of range");
  require(rules.redeals.value_or(0) >= 0, "redeals is out of range");
  require(!rules.whole_suits || !rules.worry_back, "a whole suit does not come back");
  require(0 <= rules.peaks && rules.peaks <= (rules.builds() ? 0 : 3), "peaks is out of range");
  require(rules.clear == Clear::rows || rules.takes == Takes::pair, "only pairs clear the stock");
}

void validate_places(const Layout& layout) {
  const Rules& rules = layout.rules;
  const bool fills = rules.reserve == Reserve::stacked && !layout.reserve.empty();
  for (int row = 0; row < kMostRows; ++row) {
    const int size = layout.rows[row].size;
    require(row < rules.rows || !size, "too many rows");
    require(row >= rules.rows || size || !fills, "the reserve fills an empty row");
    require(layout.face_down[row] < std::max(size + (rules.peaks > 0), 1),
            "too many face-down cards");
  }
  for (int cell = rules.cells; cell < kMostCells; ++cell) {
    require(!layout.cells[cell], "too many cells");
  }
  require(rules.stock != Stock::none || layout.stock.empty(), "this game has no stock");
  require(rules.stock == Stock::waste || !rules.builds() || layout.waste.empty(),
          "this game has no waste");
  require(layout.reserve.size <= (rules.reserve == Reserve::none ? 0 : kMostInReserve),
          "too many cards in the reserve");
}

void validate_foundations(const Layout& layout) {
  const Rules& rules = layout.rules;
  const int base = layout.base.value_or(0);
  require(0 <= base && base < (rules.whole_suits ? 1 : kRanks), "the base is out of range");
  require(layout.base || !rules.whole_suits, "the base is out of range");
  std::array<int, kSuits> most{kRanks, kRanks, kRanks, kRanks};
  for (int at = 0; at < kMostDecks * kSuits; ++at) {
    const int size = layout.foundations[at];
    int& room = most[rules.suit_of_foundation(at)];
    require(0 <= size && size <= (at < rules.foundations() && layout.base ? room : 0),
            "a foundation is out of range");
    require(!rules.whole_suits || size % kRanks == 0, "a foundation holds part of a suit");
    room = size;
  }
}

void validate_deck(const Layout& layout) {
  const Rules& rules = layout.rules;
  std::array<int, kDeck> missing{};
  for (int at = 0; at < rules.foundations(); ++at) {
    for (int height = layout.foundations[at]; height < kRanks; ++height) {
      ++missing[card_of((layout.base.value_or(0) + height) % kRanks, rules.suit_of_foundation(at))];
    }
  }
  int left = cards_left(layout);
  const auto note = [&](Card card) {
    require(card < kDeck, "no such card");
    require(missing[card]-- > 0, "a card is there too often");
    --left;
  };
  for (const Pile& row : layout.rows) std::ranges::for_each(row, note);
  for (const Pile* pile : {&layout.stock, &layout.waste, &layout.reserve}) {
    std::ranges::for_each(*pile, note);
  }
  for (const auto& cell : layout.cells) {
    if (cell) note(*cell);
  }
  require(left == 0, "a card is missing");
}

void validate_tiers(const Layout& layout) {
  const Rules& rules = layout.rules;
  for (int tier = rules.rows; tier-- > 0;) {
    const Pile& cards = layout.rows[tier];
    require(cards.size == tier_size(rules, tier), "a tier has the wrong size");
    for (int at = 0; at < cards.size; ++at) {
      require(cards[at] != kGone || !is_covered(layout, tier, at), "a covered card has gone");
    }
  }
}

void validate_clearing(const Layout& layout) {
  const Rules& rules = layout.rules;
  const bool pairs = rules.takes == Takes::pair;
  require(rules.decks == 1 && rules.suits == kSuits && !rules.cells && !rules.deals_to_rows() &&
              rules.reserve == Reserve::none && cards_left(layout) == kDeck,
          "a game that clears cards has only rows, a stock and a waste");
  require(pairs ? rules.peaks == 1 && rules.rows <= kMostTiers : rules.draw == 1,
          "no game clears cards so");
  require(rules.stock == Stock::waste || rules.redeals == 0, "this game has no stock");
  if (rules.peaks) validate_tiers(layout);
  Cards present = 0;
  const auto note = [&](Card card) {
    require(card < kDeck, "no such card");
    require(!(present & only(card)), "a card is there too often");
    present |= only(card);
  };
  for (const Pile& row : layout.rows) {
    for (const Card card : row) {
      if (card != kGone || !rules.peaks) note(card);
    }
  }
  std::ranges::for_each(layout.stock, note);
  std::ranges::for_each(layout.waste, note);
  require(pairs || present == kAllCards, "a card is missing");
  for (int rank = 0; rank < kKing; ++rank) {
    require(count(present & of_rank(rank)) == count(present & of_rank(partner_rank(rank))),
            "a card is missing");
  }
}

}  // namespace

void validate(const Layout& layout) {
  validate_rules(layout.rules);
  validate_places(layout);
  validate_foundations(layout);
  layout.rules.builds() ? validate_deck(layout) : validate_clearing(layout);
}

}  // namespace solitaire
