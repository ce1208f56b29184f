// Makes a win read like a sensible player's.
#pragma once

#include "engines/klondike/position.hpp"

namespace solitaire::klondike {

// Drops the steps that the win can do without, and takes cards as the draws pass them rather
// than a redeal later. Every edit is replayed before it is kept.
Steps polish(const Deal& deal, const Layout& layout, Steps steps);

}  // namespace solitaire::klondike
