// Writes the steps of a win as a player's moves.
#pragma once

#include "engines/general/game.hpp"

namespace solitaire::general {

// `win` is what a search of `game` found. The safe moves and the draws are put in.
Moves write_out(Layout layout, Game& game, const Steps& win);

}  // namespace solitaire::general
