// Turns steps into the moves of a player.
#pragma once

#include <vector>

#include "stock/position.hpp"

namespace solitaire::stock {

// Adds the draws, redeals and slides that the steps imply.
std::vector<Move> write_out(const Layout& layout, const Steps& steps);

}  // namespace solitaire::stock
