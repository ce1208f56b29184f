// The rules, card for card and with no short cuts. The searches use faster models of the games,
// and what they find is written out and checked with these.
#pragma once

#include <vector>

#include "model.hpp"

namespace solitaire {

bool builds_on(const Layout& layout, Card card, Card under);
bool is_won(const Layout& layout);
bool is_legal(const Layout& layout, Move move);
std::vector<Move> legal_moves(const Layout& layout);

// The move must be legal.
void play(Layout& layout, Move move);

}  // namespace solitaire
