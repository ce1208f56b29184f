// Spare cards, which join the rows only when a step needs them as parents. For empty_row "king".
//
// The reserve is spare, and with worry_back so is every card at home. Take two positions that
// differ only in that the second has more spare cards in the rows. The first can become the second
// by bringing those cards down from the highest rank to the lowest: each finds the parent, or the
// row, that it has in the second. So the first is at least as good. It can follow any win of the
// second, and before each step bring down only what that step needs.
#pragma once

#include "engines/klondike/position.hpp"

namespace solitaire::klondike {

// Calls `visit` with sets of `spare` cards that can be down together, each with a card of `pair`.
// A card from home brings all above it in its suit, and where those crowd a pair, one of that pair
// must come too. Nothing else is added, so any set that would serve contains one of those visited.
template <class Visit>
void each_support(const Position& at, Cards spare, Cards pair, Visit&& visit, Cards so_far = 0) {
  for (const int card : each(pair & spare & ~so_far)) {
    const Cards down = so_far | only(card) | (at.home & suit_from(card)), loose = at.loose() | down;
    if ((down & kKings) && count(at.heads | (loose & kKings)) > kRows) continue;
    if (const Cards crowded = outnumber(loose << 4, loose | at.heads) & kAllCards) {
      each_support(at, spare, either(crowded & -crowded), visit, down);
    } else {
      visit(down);
    }
  }
}

}  // namespace solitaire::klondike
