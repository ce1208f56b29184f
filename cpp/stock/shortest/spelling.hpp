// Turns the steps of a ShortGame into just as many moves as it has counted.
#pragma once

#include "stock/shortest/short_game.hpp"

namespace solitaire::stock {

// The safe steps of `play_safe` are left out of `choices`.
Moves spell_out(const ShortGame& game, const Steps& choices);

}  // namespace solitaire::stock
