// Takes the detours out of a solution.
#pragma once

#include <vector>

#include "rules/layout.hpp"
#include "search/budget.hpp"

namespace solitaire::open {

// The moves still win, and are no more than before, even if a limit interrupts this.
void polish(const Layout& layout, std::vector<Move>& moves, Budget& budget);

}  // namespace solitaire::open
