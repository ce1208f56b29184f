// Looks for a shorter win.
#pragma once

#include <vector>

#include "rules/layout.hpp"
#include "search/budget.hpp"

namespace solitaire::stock {

// Replaces the moves whenever it finds fewer, so they are a win even if a limit ends it.
void shorten(const Layout& layout, std::vector<Move>& moves, Budget& budget);

}  // namespace solitaire::stock
