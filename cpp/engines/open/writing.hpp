// Turns what a search played into the moves of a player.
#pragma once

#include "engines/open/position.hpp"
#include "search/budget.hpp"

namespace solitaire::open {

// Takes out the detours. The placings still win, and are no more than before, even at a limit.
void polish(const Layout& layout, const Kin& kin, Placings& placings, Budget& budget);

// Picks the rows and cells, and takes a run move apart where the rules move single cards.
Moves write_out(const Layout& layout, const Kin& kin, const Placings& placings);

}  // namespace solitaire::open
