// A search over which move waits for which, for empty_row "king".
//
// A state is a list of waits. The easy game is played under them: if it sticks, no real win
// obeys them, and if it wins with a clash, the successors add each of that clash's waits. Every
// real win is obeyed along some branch, so running out of states proves a loss. Choices that
// have nothing to do with one another are never multiplied out, as they are in a search by moves.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engines/klondike/ordering/incremental_relaxation.hpp"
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

// Depth-first. The start need not be the deal's; a refutation is then of that position.
class Ordering {
 public:
  using Win = Steps;

  Ordering(const Deal& deal, const Position& start, Activity& activity, Budget& budget,
           bool learning = true)
      : deal_(deal),
        start_(start),
        activity_(activity),
        budget_(budget),
        nogoods_(budget),
        learning_(learning),
        relaxation_(deal, start) {}

  // Goes on until it has spent at least `nodes` more.
  Outcome run(std::uint64_t nodes);

  Outcome outcome() const { return outcome_; }
  bool is_complete() const { return deal_.allows_every_move; }

  // The easy game is won and the search has nothing more to try. Whether the steps are real ones
  // is for the caller to check.
  const Steps& win() const { return relaxation_.steps(); }

 private:
  // The line up to `depth`, ending in this wait. The root has depth 0, and no wait.
  struct Branch {
    std::size_t depth;
    Wait wait;
  };

  struct Fork {
    int pair;
    std::size_t branches_left;
    WaitSet blame;  // Why those tried have failed, apart from their own waits.
  };

  void examine(const Branch& branch);
  const Clash& most_pressing();
  void fail(WaitSet blame);

  const Deal& deal_;
  const Position& start_;
  Activity& activity_;
  Budget& budget_;
  Nogoods nogoods_;
  bool learning_;
  IncrementalRelaxation relaxation_;
  std::vector<Fork> forks_;  // Fork i chose wait i.
  std::vector<Branch> untried_{Branch{}};
  Outcome outcome_ = Outcome::paused;
  std::vector<Wait> branches_;
};

}  // namespace solitaire::klondike
