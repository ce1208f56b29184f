#include "play/advice/player.hpp"

#include "engines/klondike/attempt.hpp"

namespace solitaire::players {
namespace {

constexpr Breadth kGlance{.enough = 200, .most = 3'000};
constexpr std::uint64_t kEndingNodes = 300;

}  // namespace

const std::vector<Choice>& Player::choices(const Deal& deal, const Sight& sight) {
  return chooser_.choices(deal, sight, kGlance);
}

float Player::chance(const Deal& deal, const Sight& sight, const Choice& choice) {
  Clues clues;
  Activations activations;
  budget_.spend();
  gather_clues(deal, sight, choice, clues);
  run(networks_[static_cast<int>(clues.regime)], clues, activations);
  return chance_of(activations.log_odds);
}

std::optional<Player::Pick> Player::pick(const Deal& deal, const Sight& sight) {
  std::optional<Pick> best;
  for (const Choice& choice : choices(deal, sight)) {
    const float value = chance(deal, sight, choice);
    if (!best || value > best->chance) best = {choice, value};
  }
  return best;
}

float Player::play_out(const Deal& deal, Sight sight, Choice choice, int turns) {
  for (;;) {
    make(deal, sight, choice);
    if (const auto won = ending(deal, sight)) return *won;
    const auto next = pick(deal, sight);
    if (!next) return 0;
    if (--turns <= 0) return next->chance;
    choice = next->choice;
  }
}

std::optional<bool> Player::ending(const Deal& deal, const Sight& sight) {
  if (count(sight.unseen) > 1) return std::nullopt;
  Deal known = deal;
  known.start = sight.at;
  known.start.talon.normalise(deal.rules.draw);
  return klondike::by_moves(known, budget_)->run(kEndingNodes) == Outcome::won;
}

}  // namespace solitaire::players
