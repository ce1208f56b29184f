#include "beetle/ordering.hpp"

#include <algorithm>

namespace solitaire::beetle {

Ordering::Finding Ordering::examine(const State& state) {
  if (state.depth > forks_.size()) return Finding::dead;  // Its fork has been given up.
  if (state.depth > 0) {
    line_.resize(state.depth);
    line_.back() = state.wait;
    if (const auto lesson = lessons_.impose(state.wait, state.depth - 1)) {
      fail(*lesson);
      return Finding::dead;
    }
  }

  EasyGame game(deal_, start_, line_, ~WaitSet{});
  rehearse(deal_, game, steps_, clashes_);
  if (!game.won()) {
    // Blaming every wait turns off both the lessons and the jumps back.
    const WaitSet blame = learning_ ? fewest(game.hindrances()) : ~WaitSet{};
    if (learning_) lessons_.learn(blame);
    fail(blame);
    return Finding::dead;
  }
  if (clashes_.empty() || line_.size() == kMostWaits) return Finding::win;

  const Clash& clash = most_pressing();
  waits_for(clash, start_, branches_);
  // The likeliest cure is to hold back the move that completed the clash.
  for (auto at = branches_.begin(); at != branches_.end(); ++at) {
    if (at->card == clash.last.card && at->up == (clash.last.to == To::home)) {
      std::rotate(branches_.begin(), at, at + 1);
      break;
    }
  }
  forks_.push_back({clash.pair, branches_.size(), {}});
  return Finding::clash;
}

// A clash that the lessons leave no choice in; otherwise one with few branches at a pair that has
// failed often; of equals, the earliest.
const Clash& Ordering::most_pressing() {
  const Clash* best = nullptr;
  double best_urgency = 0;
  for (const Clash& clash : clashes_) {
    waits_for(clash, start_, branches_);
    const auto choices = static_cast<double>(std::ranges::count_if(
        branches_, [&](const Wait& wait) { return !lessons_.impose(wait, line_.size()); }));
    if (choices < 2) return clash;
    const double urgency = trouble_.at(clash.pair) / (choices * choices * choices);
    if (urgency > best_urgency || !best) {
      best = &clash;
      best_urgency = urgency;
    }
  }
  return *best;
}

// Drops each wait without which the easy game still sticks. The newest is always needed, since
// the game was won before it came.
WaitSet Ordering::fewest(WaitSet hindrances) {
  for (std::size_t place = line_.size() - !line_.empty(); place-- > 0;) {
    if (!hindrances[place]) continue;
    budget_.spend();
    EasyGame game(deal_, start_, line_, WaitSet(hindrances).reset(place));
    if (!game.play_out()) hindrances = game.hindrances();
  }
  return hindrances;
}

// No win obeys the blamed waits. A fork whose own wait is not among them fails for the same
// reason, whatever its other branches; one whose branches have all failed, for all their reasons.
void Ordering::fail(WaitSet blame) {
  for (; !forks_.empty(); forks_.pop_back()) {
    Fork& fork = forks_.back();
    if (!blame[forks_.size() - 1]) continue;
    fork.blame |= blame.reset(forks_.size() - 1);
    if (--fork.branches_left > 0) return;
    blame = fork.blame;
    if (learning_) lessons_.learn(blame);
    trouble_.add(fork.pair);
  }
}

}  // namespace solitaire::beetle
