// The quick player, who takes whichever choice the network likes best.
#pragma once

#include <optional>

#include "play/advice/network.hpp"

namespace solitaire::players {

class Player {
 public:
  Player(const Networks& networks, Budget& budget)
      : networks_(networks), budget_(budget), chooser_(budget) {}

  struct Pick {
    Choice choice;
    float chance;
  };

  // None if no way to a new card was found.
  std::optional<Pick> pick(const Deal& deal, const Sight& sight);
  const std::vector<Choice>& choices(const Deal& deal, const Sight& sight);
  float chance(const Deal& deal, const Sight& sight, const Choice& choice);

  // How the game stands after the choice and `turns` more, if the cards lie as the deal has them.
  float play_out(const Deal& deal, Sight sight, Choice choice, int turns);

  // With one card unseen or none, everything is known and the solver plays. None before that.
  std::optional<bool> ending(const Deal& deal, const Sight& sight);

 private:
  const Networks& networks_;
  Budget& budget_;
  Chooser chooser_;
};

inline void make(const Deal& deal, Sight& sight, const Choice& choice) {
  sight.at = choice.before;
  learn(deal, sight, act(deal, sight, choice.action));
}

}  // namespace solitaire::players
