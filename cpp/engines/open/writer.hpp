// Turns what a search played into the moves of a player.
#pragma once

#include "engines/open/position.hpp"

namespace solitaire::open {

// Picks the rows and cells, and takes a run move apart where the rules move single cards.
Moves write_out(const Layout& layout, const Kin& kin, const Placings& placings);

}  // namespace solitaire::open
