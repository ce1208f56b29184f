// Turns steps into the moves of a player.
#pragma once

#include <vector>

#include "engines/klondike/position.hpp"

namespace solitaire::klondike {

// Adds the draws, redeals and slides that the steps imply.
std::vector<Move> write_out(const Layout& layout, const Steps& steps);

}  // namespace solitaire::klondike
