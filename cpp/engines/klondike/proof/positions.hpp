// A proof by meeting every position, as in python/castle/proofs/stock/positions.py.
#pragma once

#include <optional>

#include "engines/klondike/proof/relaxed.hpp"
#include "search/budget.hpp"

namespace solitaire::klondike {

// The checker searches for itself, so this finds only the claim. None if there are more positions
// than the checker keeps, or one is as good as won.
std::optional<CostedProof> prove_by_positions(const Relaxed& game, Budget& budget);

}  // namespace solitaire::klondike
