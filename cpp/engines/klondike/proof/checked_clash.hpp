// Clashes as the checker confirms them, by counting: see python/castle/proofs/stock/clash.py.
#pragma once

#include <span>
#include <vector>

#include "engines/klondike/proof/relaxed.hpp"

namespace solitaire::klondike {

// What is known at the moment of a move, if that leaves the loose cards too few places to lie.
struct CheckedClash {
  Cards loose;   // Built, and not home before.
  Cards unseen;  // Not face up before.
  Cards gone;    // Home by now, at least once.
  Cards rising;  // The card that this move takes home, if that matters.
  int rows;      // So many still have a head.

  // Of each suit, the highest card that is gone.
  Cards tops() const { return gone & ~opposite(gone >> 4); }

  auto operator<=>(const CheckedClash&) const = default;
};

// Every real game obeys one of these.
std::vector<Wait> waits_for(const CheckedClash& clash, const EasyState& start);

struct Sighting {
  CheckedClash clash;
  int pair;   // Which parents are short, as in Clash.
  Step last;  // The move that completed it.
};

// Plays an escape of the easy game again one move at a time, real moves first, and lists its first
// few clashes. With none, `at` ends beyond the claim.
std::vector<Sighting> find_clashes(const Relaxed& game, std::span<const Wait> waits,
                                   const Claim& claim, std::span<const Cards> escape,
                                   EasyState& at);

}  // namespace solitaire::klondike
