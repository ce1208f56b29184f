#include "rules/clearing.hpp"

#include <algorithm>

namespace solitaire {
namespace {

// Those that a move may take, if their ranks are right.
Cards free_cards(const Layout& layout) {
  const Rules& rules = layout.rules;
  Cards cards = 0;
  for (int row = 0; row < rules.rows; ++row) {
    const Pile& pile = layout.rows[row];
    if (!rules.peaks && !pile.empty()) cards |= only(pile.top());
    for (int at = 0; rules.peaks && at < pile.size; ++at) {
      if (pile[at] != kGone && !is_covered(layout, row, at)) cards |= only(pile[at]);
    }
  }
  if (rules.takes == Takes::pair) {
    if (!layout.stock.empty()) cards |= only(layout.stock[0]);
    if (!layout.waste.empty()) cards |= only(layout.waste.top());
  }
  return cards;
}

bool fits(const Layout& layout, Move move) {
  const int rank = rank_of(move.card);
  const std::optional<Card> partner = partner_of(move);
  if (layout.rules.takes == Takes::pair) {
    return partner ? rank_of(*partner) == partner_rank(rank) : rank == kKing;
  }
  return !partner && !layout.waste.empty() &&
         are_neighbours(layout.rules, rank, rank_of(layout.waste.top()));
}

void take(Layout& layout, Card card) {
  for (int row = 0; row < layout.rules.rows; ++row) {
    Pile& pile = layout.rows[row];
    const int at = static_cast<int>(std::ranges::find(pile, card) - pile.begin());
    if (at == pile.size) continue;
    if (!layout.rules.peaks) return pile.remove(at, 1);
    pile.cards[at] = kGone;
    return;
  }
  if (!layout.stock.empty() && layout.stock[0] == card) return layout.stock.remove(0, 1);
  --layout.waste.size;
}

}  // namespace

bool is_covered(const Layout& layout, int tier, int at) {
  if (tier + 1 == layout.rules.rows) return false;
  const int first = first_cover(layout.rules, tier, at);
  return layout.rows[tier + 1][first] != kGone || layout.rows[tier + 1][first + 1] != kGone;
}

int cards_to_clear(const Layout& layout) {
  int cards = layout.rules.clear == Clear::all ? layout.stock.size + layout.waste.size : 0;
  for (const Pile& row : layout.rows) {
    for (const Card card : row) cards += card != kGone;
  }
  return cards;
}

bool may_clear(const Layout& layout, Move move) {
  const Card partner = partner_of(move).value_or(move.card);
  if (!is_clearing(move) || move.card >= kDeck || partner > move.card) return false;
  return fits(layout, move) && !((only(move.card) | only(partner)) & ~free_cards(layout));
}

Moves clearing_moves(const Layout& layout) {
  Moves moves;
  const Cards free = free_cards(layout);
  for (const int card : each(free)) {
    if (fits(layout, clearing_of(card))) moves.push_back(clearing_of(card));
    for (const int other : each(free & (only(card) - 1))) {
      if (fits(layout, clearing_of(card, other))) moves.push_back(clearing_of(card, other));
    }
  }
  return moves;
}

void clear(Layout& layout, Move move) {
  take(layout, move.card);
  if (const auto partner = partner_of(move)) take(layout, *partner);
  if (layout.rules.takes == Takes::neighbour) layout.waste.push(move.card);
}

}  // namespace solitaire
