// One play of the checker's easy game under some waits, in every way that the draws can fall.
//
// The checker lets a proof cut the talon short at any point, which hands the cards behind the cut
// to the player. That game is freer and has far fewer positions, so each position is first tried
// with a cut, and played on only if that escapes.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engines/klondike/proof/relaxed.hpp"
#include "search/table.hpp"

namespace solitaire::klondike {

class Trial {
 public:
  // The talon is cut after its first `drawn` places from the start.
  Trial(const Relaxed& game, std::span<const Wait> waits, int drawn, const Claim& claim,
        Budget& budget);

  // Whether all play stays within the claim.
  bool sticks() const { return sticks_; }

  // If it sticks, it does so with these waits alone.
  const WaitSet& hindrances() const { return hindrances_; }

  // The cards in hand at the start, then each card taken on a way beyond the claim. Empty if it
  // sticks.
  std::vector<Cards> escape() const;

  // If it sticks: what the checker meets, and the cuts that it is to make.
  struct Account {
    std::string cuts;
    std::uint64_t positions = 0;
  };
  Account account(Claim& reached) const;

 private:
  static constexpr Places kEscapes = ~Places{0};

  struct Spot {
    EasyState at;
    Talon talon;
    Cards hand;
  };

  Spot cut(const Spot& spot, Places kept) const;
  template <class Visit>
  Cards each_take(Spot& spot, Visit visit) const;
  Places search(Spot spot);
  void note_hindrances(const EasyState& at, Cards reach);

  const Relaxed& game_;
  std::span<const Wait> waits_;
  Claim claim_;
  Budget& budget_;
  Spot root_;
  Table<Key<1>, Places> kept_;  // For each talon met, the part that sticks, or kEscapes.
  WaitSet hindrances_;
  bool sticks_;
};

}  // namespace solitaire::klondike
