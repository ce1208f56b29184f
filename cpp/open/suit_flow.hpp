// Proves the losses that turn on suits, without telling apart the ways that suits can lie.
#pragma once

#include "open/prospects.hpp"
#include "search/finding.hpp"

namespace solitaire::open {

// Refuted or inconclusive. The position must be tidy.
Finding<Moves> flow_suits(const Start& start, const Score& score, Prospects& prospects,
                          const Position& root, Budget& budget);

}  // namespace solitaire::open
