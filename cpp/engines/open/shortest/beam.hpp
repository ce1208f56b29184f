// Looks for a cheaper line among the most promising positions of each depth. It proves nothing.
#pragma once

#include <optional>

#include "engines/open/shortest/estimate.hpp"
#include "engines/open/shortest/paid_moves.hpp"

namespace solitaire::open {

class Beam {
 public:
  Beam(const Start& start, LowerBound& bound, const Estimate& estimate, std::size_t width,
       Budget& budget);

  // The known line is kept in the beam. So when all else dies in a tight spot, the beam starts
  // afresh from where that line has got through. The root must not be over.
  std::optional<Line> beat(const Keyed& root, const Line& known);

 private:
  struct Node {
    Keyed position;
    int cost;
    std::uint32_t step;  // In the trail.
  };
  struct Offer {
    std::int64_t rank;  // The estimate, and in the lower half a number that breaks ties.
    PaidMove paid;
    std::uint32_t from;
    std::uint32_t kind;  // A hash of its progress.
  };
  struct Step {
    PaidMove paid;
    Index parent;
  };

  std::optional<PaidMove> expand(std::uint32_t at, int to_beat);
  bool is_new(const Keyed& position);
  void keep_best(std::size_t most);
  void choose();
  Node follow(std::uint32_t from, const PaidMove& paid);

  const Start& start_;
  LowerBound& bound_;
  const Estimate& estimate_;
  Budget& budget_;
  PaidMoves paid_moves_;
  const std::size_t width_;
  Block<Node> nodes_, next_;
  Block<Offer> offers_;
  Block<std::uint16_t> seen_;   // Fingerprints of the latest positions.
  Block<std::uint8_t> crowds_;  // How many offers there are of each kind.
  List<Step> trail_;
  std::size_t offered_ = 0;
  std::uint32_t serial_ = 0;
  std::int64_t cutoff_ = 0;  // No offer of a higher rank will be chosen.
};

}  // namespace solitaire::open
