// The rules of the games that only clear cards. The referee hands them over, but for the stock.
#pragma once

#include "rules/layout.hpp"

namespace solitaire {

// Each peak widens by a card a tier, and shares the last card of its foot with the next.
constexpr int tier_size(const Rules& rules, int tier) {
  return tier + 1 < rules.rows ? rules.peaks * (tier + 1) : rules.peaks * tier + 1;
}

// This place of the next tier overlaps the card, and so does the one after it.
constexpr int first_cover(const Rules& rules, int tier, int at) {
  return tier + 2 < rules.rows ? at + at / (tier + 1) : at;
}

constexpr bool are_neighbours(const Rules& rules, int rank, int other) {
  const int step = rank < other ? other - rank : rank - other;
  return step == 1 || (step == kKing && rules.wrap);
}

// The rank that adds up to 13 with this one, which is not the King.
constexpr int partner_rank(int rank) { return kKing - 1 - rank; }

bool is_covered(const Layout& layout, int tier, int at);
int cards_to_clear(const Layout& layout);
bool may_clear(const Layout& layout, Move move);
Moves clearing_moves(const Layout& layout);

// The move must be legal.
void clear(Layout& layout, Move move);

}  // namespace solitaire
