// Turns the steps of a win into the moves of a sensible player, in three passes.
#pragma once

#include "engines/klondike/position.hpp"

namespace solitaire::klondike {

// Drops the steps that the win can do without, and takes cards as the draws pass them rather
// than a redeal later. Every edit is replayed before it is kept.
Steps polish(const Deal& deal, const Layout& layout, Steps steps);

// Adds the draws, redeals and slides that the steps imply.
Moves write_out(const Layout& layout, const Steps& steps);

// Cuts each stretch that comes back to the same board, and sends a card that moves twice running
// straight to its second place if it may go there. Slides cause both, and steps do not show them.
Moves straighten(Layout layout, const Moves& moves);

}  // namespace solitaire::klondike
