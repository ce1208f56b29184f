// Clashes as the checker confirms them, by counting: see python/castle/proofs/stock/clash.py.
#pragma once

#include <span>
#include <vector>

#include "engines/klondike/proof/relaxed.hpp"

namespace solitaire::klondike {

// What is known at the moment of a move, if that leaves the loose cards too few places to lie.
struct Crowd {
  Cards loose;   // Built, and not home before.
  Cards unseen;  // Not face up before.
  Cards gone;    // Home by now, at least once.
  Cards rising;  // The card that this move takes home, if that matters.
  int rows;      // So many still have a head.

  // Of each suit, the highest card that is gone.
  Cards tops() const { return gone & ~opposite(gone >> 4); }

  auto operator<=>(const Crowd&) const = default;
};

// Every real game obeys one of these.
std::vector<Wait> waits_for(const Crowd& crowd, const Progress& start);

struct Sighting {
  Crowd crowd;
  int pair;   // Which parents are short, as in Clash.
  Step last;  // The move that completed it.
};

// Plays an escape of the easy game again one move at a time, real moves first, and lists its first
// few crowds. With none, `at` ends out of bounds.
std::vector<Sighting> find_crowds(const Relaxed& game, std::span<const Wait> waits,
                                  const Bounds& bounds, std::span<const Cards> escape,
                                  Progress& at);

}  // namespace solitaire::klondike
