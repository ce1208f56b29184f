// Proves the losses that turn on suits, without telling apart the ways that suits can lie.
#pragma once

#include "castle/prospects.hpp"

namespace solitaire::castle {

// True only if the settled position is lost.
bool suit_flow_proves_loss(const Start& start, const Score& score, Prospects& prospects,
                           const Position& root, Budget& budget);

}  // namespace solitaire::castle
