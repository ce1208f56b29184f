// The rules, card for card and with no short cuts. The searches use faster models of the games,
// and what they find is written out and checked with these.
#pragma once

#include <cstdint>

#include "rules/layout.hpp"

namespace solitaire {

constexpr bool builds_on(const Rules& rules, Card card, Card under) {
  if (rank_of(card) + 1 != rank_of(under)) return false;
  if (rules.build == Build::colour) return is_red(card) != is_red(under);
  return rules.build == Build::any || suit_of(card) == suit_of(under);
}

bool is_won(const Layout& layout);
bool is_legal(const Layout& layout, Move move);
Moves legal_moves(const Layout& layout);

// The move must be legal.
void play(Layout& layout, Move move);

// The number of sequences of `depth` legal moves.
std::uint64_t perft(const Layout& layout, int depth);

}  // namespace solitaire
