// Takes the detours out of a solution.
#pragma once

#include "engines/open/position.hpp"
#include "search/budget.hpp"

namespace solitaire::open {

// The placings still win, and are no more than before, even if a limit interrupts this.
void polish(const Layout& layout, const Kin& kin, Placings& placings, Budget& budget);

}  // namespace solitaire::open
