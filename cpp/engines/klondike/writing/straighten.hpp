// Takes the detours out of a list of moves.
#pragma once

#include <vector>

#include "rules/layout.hpp"

namespace solitaire::klondike {

// Cuts each stretch that comes back to the same board, and sends a card that moves twice running
// straight to its second place if it may go there. Slides cause both, and steps do not show them.
std::vector<Move> straighten(Layout layout, const std::vector<Move>& moves);

}  // namespace solitaire::klondike
