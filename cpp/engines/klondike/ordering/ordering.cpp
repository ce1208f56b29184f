#include "engines/klondike/ordering/ordering.hpp"

#include <algorithm>

namespace solitaire::klondike {

Outcome Ordering::run(std::uint64_t nodes) {
  const std::uint64_t start = budget_.nodes();
  while (outcome_ == Outcome::paused && budget_.nodes() - start < nodes) {
    budget_.spend();
    const Branch branch = untried_.back();
    untried_.pop_back();
    examine(branch);
    if (outcome_ != Outcome::won && untried_.empty()) outcome_ = Outcome::exhausted;
  }
  return outcome_;
}

void Ordering::examine(const Branch& branch) {
  if (branch.depth > forks_.size()) return;  // Its fork has been given up.
  if (branch.depth > 0) {
    if (const auto nogood = nogoods_.impose(branch.wait, branch.depth - 1)) return fail(*nogood);
    relaxation_.impose(branch.wait, branch.depth - 1);
  }

  if (!relaxation_.play()) {
    // Blaming every wait turns off both the nogoods and the jumps back.
    const WaitSet blame = learning_ ? relaxation_.blame(budget_) : ~WaitSet{};
    if (learning_) nogoods_.learn(blame);
    return fail(blame);
  }
  if (relaxation_.clashes().empty() || branch.depth == kMostWaits) {
    outcome_ = Outcome::won;
    return;
  }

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
  for (auto wait = branches_.rbegin(); wait != branches_.rend(); ++wait) {
    untried_.push_back({branch.depth + 1, *wait});
  }
}

// A clash that the nogoods leave no choice in; otherwise one with few branches at a pair that has
// failed often; of equals, the earliest.
const Clash& Ordering::most_pressing() {
  const Clash* best = nullptr;
  double best_urgency = 0;
  for (const Clash& clash : relaxation_.clashes()) {
    waits_for(clash, start_, branches_);
    const auto choices =
        static_cast<double>(std::ranges::count_if(branches_, [&](const Wait& wait) {
          return !nogoods_.impose(wait, relaxation_.waits().size());
        }));
    if (choices < 2) return clash;
    const double urgency = activity_.at(clash.pair) / (choices * choices * choices);
    if (urgency > best_urgency || !best) {
      best = &clash;
      best_urgency = urgency;
    }
  }
  return *best;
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
    if (learning_) nogoods_.learn(blame);
    activity_.add(fork.pair);
  }
}

}  // namespace solitaire::klondike
