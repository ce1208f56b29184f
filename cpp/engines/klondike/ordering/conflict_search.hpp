// Conflict-driven learning, as in a SAT solver, over which move waits for which.
//
// A state is a list of waits. A relaxation, the easy game, is played under them: if it sticks, no
// real win obeys them, and if it wins with a clash, a fork tries each of that clash's waits. Every
// real win is obeyed along some branch, so running out of states proves a loss. Choices that
// have nothing to do with one another are never multiplied out, as they are in a search by moves.
#pragma once

#include <algorithm>
#include <vector>

#include "engines/klondike/ordering/clash.hpp"
#include "engines/klondike/ordering/nogoods.hpp"
#include "search/finding.hpp"

namespace solitaire::klondike {

// How often the forks at each pair have failed, recent failures counting most.
class Activity {
 public:
  double at(int pair) const { return sums_[pair] + 1e-3; }

  void add(int pair) {
    sums_[pair] += weight_ *= 1.05;
    if (weight_ < 1e100) return;
    for (double& sum : sums_) sum /= weight_;
    weight_ = 1;
  }

 private:
  std::array<double, kPairs> sums_{};
  double weight_ = 1;
};

// Depth-first, with backjumping. The relaxation is the solver's IncrementalRelaxation or the
// Prover, which also hears of each fork and of why each branch failed, and counts its own nodes.
template <class Relaxation>
class ConflictSearch {
 public:
  ConflictSearch(Relaxation& relaxation, Activity& activity, Budget& budget, bool learning = true)
      : relaxation_(relaxation),
        activity_(activity),
        budget_(budget),
        nogoods_(budget),
        learning_(learning) {}

  // Goes on until it has spent at least `nodes` more. "Won" is only the relaxation's win.
  Outcome run(std::uint64_t nodes) {
    const std::uint64_t start = budget_.nodes();
    while (outcome_ == Outcome::paused && budget_.nodes() - start < nodes) {
      if constexpr (!kProves) budget_.spend();
      const Branch branch = untried_.back();
      untried_.pop_back();
      if (branch.depth <= forks_.size()) examine(branch);  // Or else its fork has been given up.
      if (outcome_ != Outcome::won && untried_.empty()) outcome_ = Outcome::exhausted;
    }
    return outcome_;
  }

  Outcome outcome() const { return outcome_; }

 private:
  static constexpr bool kProves = requires { &Relaxation::close_case; };

  // The line up to `depth`, ending in this wait. The root has depth 0, and no wait.
  struct Branch {
    std::size_t depth;
    std::size_t number;  // Among the waits of its clash.
    Wait wait;
  };
  struct Fork {
    int pair;
    std::size_t branches_left;
    std::size_t branch;  // The number of the one being tried.
    WaitSet blame;       // Why those tried have failed, apart from their own waits.
  };

  void examine(const Branch& branch) {
    if (branch.depth > 0) {
      forks_.back().branch = branch.number;
      if (const auto known = nogoods_.impose(branch.wait, branch.depth - 1)) {
        return fail(nogoods_.places(*known), *known);
      }
      relaxation_.impose(branch.wait, branch.depth - 1);
    }
    if (!relaxation_.play()) {
      // Blaming every wait turns off the jumps back.
      const WaitSet blame = learning_ ? relaxation_.blame(budget_) : ~WaitSet{};
      fail(blame, learn(blame));
    } else if (relaxation_.clashes().empty() || branch.depth == kMostWaits) {
      outcome_ = Outcome::won;
    } else {
      fork_at(most_pressing());
    }
  }

  // A clash that the nogoods leave no choice in; otherwise one with few branches at a pair that
  // has failed often; of equals, the earliest.
  const auto& most_pressing() {
    const auto* best = &relaxation_.clashes().front();
    double best_urgency = -1;
    for (const auto& clash : relaxation_.clashes()) {
      relaxation_.waits_for(clash, waits_);
      const auto choices = static_cast<double>(std::ranges::count_if(
          waits_, [&](const Wait& wait) { return !nogoods_.impose(wait, forks_.size()); }));
      if (choices < 2) return clash;
      const double urgency = activity_.at(clash.pair) / (choices * choices * choices);
      if (urgency > best_urgency) best = &clash;
      best_urgency = std::max(best_urgency, urgency);
    }
    return *best;
  }

  void fork_at(const auto& clash) {
    relaxation_.waits_for(clash, waits_);
    if constexpr (kProves) relaxation_.open_cases(clash, waits_.size());
    forks_.push_back({clash.pair, waits_.size(), 0, {}});
    for (std::size_t i = waits_.size(); i-- > 0;) untried_.push_back({forks_.size(), i, waits_[i]});
    // The likeliest cure is to hold back the move that completed the clash.
    const auto cure =
        std::find_if(untried_.end() - std::ssize(waits_), untried_.end(),
                     [&](const Branch& branch) { return holds_back(branch.wait, clash.last); });
    if (cure != untried_.end()) std::rotate(cure, cure + 1, untried_.end());
  }

  // No win obeys the blamed waits. A fork whose own wait is not among them fails for the same
  // reason, whatever its other branches; one whose branches have all failed, for all their reasons.
  void fail(WaitSet blame, [[maybe_unused]] Index nogood) {
    for (; !forks_.empty(); forks_.pop_back()) {
      Fork& fork = forks_.back();
      const std::size_t place = forks_.size() - 1;
      if (!blame[place]) continue;
      if constexpr (kProves) relaxation_.close_case(place, fork.branch, nogood);
      fork.blame |= blame.reset(place);
      if (--fork.branches_left > 0) return;
      nogood = learn(blame = fork.blame);
      activity_.add(fork.pair);
    }
  }

  Index learn(const WaitSet& blame) { return learning_ ? nogoods_.learn(blame) : kNoIndex; }

  Relaxation& relaxation_;
  Activity& activity_;
  Budget& budget_;
  Nogoods nogoods_;
  bool learning_;
  std::vector<Fork> forks_;  // Fork i chose wait i.
  std::vector<Branch> untried_{Branch{}};
  std::vector<Wait> waits_;
  Outcome outcome_ = Outcome::paused;
};

}  // namespace solitaire::klondike
