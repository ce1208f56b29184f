// The search by ordering, over the checker's own easy game and clashes, keeping its reasons.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engines/klondike/ordering/ordering.hpp"
#include "engines/klondike/proof/argument.hpp"

namespace solitaire::klondike {

// It sets out to show the given claim. When a line with no clash gets past it, it follows the
// draws through more of the talon, up to `most_drawn` cards, and after that it widens the claim.
// Neither spoils a lemma.
class Prover {
 public:
  Prover(const Relaxed& game, const Claim& claim, int most_drawn, Budget& budget);

  // None if such a line wins, or after about `nodes`.
  std::optional<CostedProof> run(std::uint64_t nodes);

  int drawn() const { return drawn_; }

 private:
  // A lemma, and the places of its waits.
  struct Reason {
    Index lemma;
    WaitSet blame;
  };

  std::optional<Reason> refute(int changes);
  bool give_way(const EasyState& end);
  std::optional<Reason> split(const Sighting& sighting);
  Reason stuck(WaitSet blame, std::size_t doubtful);
  const Sighting& most_pressing(const std::vector<Sighting>& sightings);
  std::vector<Wait> waits_at(const WaitSet& places) const;

  const Relaxed& game_;
  Claim claim_;
  int most_drawn_;
  int drawn_;
  int changes_ = 0;  // To the claim or the cards drawn.
  Budget& budget_;
  std::uint64_t last_node_ = 0;
  Nogoods nogoods_;  // Numbered as the lemmas are.
  Argument argument_;
  Activity activity_;
  std::vector<Wait> waits_;
};

}  // namespace solitaire::klondike
