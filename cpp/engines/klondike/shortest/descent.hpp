// A search that goes down the layers once. No step adds a card to move, so when a layer is done its
// positions can be forgotten.
#pragma once

#include <optional>

#include "engines/klondike/shortest/estimate.hpp"
#include "engines/klondike/shortest/lower_bound.hpp"
#include "engines/klondike/shortest/short_game.hpp"

namespace solitaire::klondike {

// Replaces `win` with each win that it finds of fewer moves than `cap`, which is at most its own
// length. Returns whether it followed every position that the bound let through, as it always does
// without a beam. Then no win is shorter than both `cap` and `win`.
bool descend(const ShortGame& game, LowerBound& bound, Moves& win, int cap,
             std::optional<Beam> beam, Budget& budget);

}  // namespace solitaire::klondike
