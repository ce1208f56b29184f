// Turns the steps of a ShortGame into just as many moves as it has counted.
#pragma once

#include "engines/klondike/shortest/short_game.hpp"

namespace solitaire::klondike {

// The safe steps of `play_safe` are left out of `choices`.
Moves spell_out(const ShortGame& game, const Steps& choices);

}  // namespace solitaire::klondike
