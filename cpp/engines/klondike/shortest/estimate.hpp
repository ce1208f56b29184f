// How long a win through a position looks, beside others of its layer. It decides what a beam
// keeps, and no proof rests on it.
#pragma once

#include <array>
#include <cstdint>

#include "engines/klondike/shortest/lower_bound.hpp"

namespace solitaire::klondike {

struct Beam {
  std::uint64_t width;  // The positions to expand in each layer.
  // The price of each card that has moved sooner than in the best win so far. A narrow beam may
  // hold only lost positions, and this keeps it near a line that is known to win.
  int leash = 0;
  std::uint64_t blur = 0;  // Each value but 0 shakes the estimates in a way of its own.
};

class Estimate {
 public:
  Estimate(const Deal& deal, const Moves& best, Beam beam);

  // In sixteenths of a move. `effort` is the easy game's, from the position before.
  int operator()(const CostedPosition& at, int moves, const Needs& needs, int effort);

 private:
  struct Waypoint {
    Cards unmoved;
    Cards home;
  };

  int crowding(const CostedPosition& at, int layer);

  const Deal& deal_;
  Beam beam_;
  std::array<int, kDeck> burden_{};         // Of a row with this head.
  std::array<Waypoint, kDeck + 1> best_{};  // Where that win leaves each layer.
  std::array<std::array<std::uint8_t, 1024>, 2> talons_{};
  std::array<int, 2> tallied_{};  // The layers that those are for.
};

}  // namespace solitaire::klondike
