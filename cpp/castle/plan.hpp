// Settles a board of the castle games.
#pragma once

#include "model.hpp"
#include "search/budget.hpp"

namespace solitaire::castle {

// Winnable or lost; at a limit the budget's Stopped passes through.
Solution solve(const Layout& layout, Strategy strategy, Budget& budget);

}  // namespace solitaire::castle
