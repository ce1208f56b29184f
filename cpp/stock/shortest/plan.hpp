// The shortest win of a board of a game with a stock.
#pragma once

#include "rules/layout.hpp"
#include "search/budget.hpp"

namespace solitaire::stock {

// Shortens `win` and raises `lower_bound`. At a limit the budget's Stopped passes through, and both
// are then still good.
void shortest(const Layout& layout, Moves& win, int& lower_bound, Budget& budget);

}  // namespace solitaire::stock
