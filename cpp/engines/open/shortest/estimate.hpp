// How far from a win a position looks in paid moves. Lower is better; no bound rests on it.
#pragma once

#include "engines/open/shortest/factors.hpp"
#include "engines/open/shortest/lower_bound.hpp"

namespace solitaire::open {

class Estimate {
 public:
  Estimate(const Layout& layout, const Start& start, const LowerBound& bound,
           const Factors& factors);

  // All that can go home must have gone. The counts are those of the bound.
  int operator()(const Position& position, int forced, int rings) const;

 private:
  struct Burden {
    int row = 0;
    int per_card = 0;  // For each card on its base.
    int depth = 0;     // Its runs, but for a loose one on the floor.
    Cards waiting = 0;
    Cards blocking = 0;  // The cards that are higher than one of the buried.
    Cards next = 0;      // The base of the run under the top one.
    Cards bases = 0;     // Of all the runs under the top one.
  };

  const Start& start_;
  const Factors factors_;
  std::array<std::array<Burden, kDeck + 1>, kMostRows> burdens_;  // By row and by height.
  std::array<int, kDeck> depth_of_{};  // Of the row, when this card's run is on top.
};

}  // namespace solitaire::open
