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

#include "beetle/clash.hpp"
#include "beetle/lessons.hpp"
#include "search/table.hpp"

namespace solitaire::beetle {

// How often the forks at each pair have failed, recent failures counting most.
class Trouble {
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

// For DepthFirst only: a state holds just its last wait, and the game keeps the current line.
class Ordering {
 public:
  struct State {
    std::uint64_t serial = 1;
    std::size_t depth = 0;
    Wait wait{};
    bool won = false;
  };
  using Key = solitaire::Key<1>;

  Ordering(const Deal& deal, const Position& start, Trouble& trouble, Budget& budget,
           bool learning = true)
      : deal_(deal),
        start_(start),
        trouble_(trouble),
        budget_(budget),
        lessons_(budget),
        learning_(learning) {}

  State root() const { return {}; }
  Key key(const State& state) const { return {state.serial}; }

  // The easy game is won and the search has nothing more to try. Whether the steps are real ones
  // is for the caller to check.
  bool won(const State& state) const { return state.won; }
  const Steps& steps() const { return steps_; }
  const std::vector<Wait>& waits() const { return line_; }

  template <class Emit>
  void expand(const State& state, Emit emit) {
    const Finding finding = examine(state);
    if (finding == Finding::win) emit(State{++serial_, state.depth, {}, true});
    if (finding != Finding::clash) return;
    for (const Wait& wait : branches_) emit(State{++serial_, state.depth + 1, wait, false});
  }

 private:
  enum class Finding { dead, clash, win };

  struct Fork {
    int pair;
    std::size_t branches_left;
    WaitSet blame;  // Why those tried have failed, apart from their own waits.
  };

  Finding examine(const State& state);
  const Clash& most_pressing();
  WaitSet fewest(WaitSet hindrances);
  void fail(WaitSet blame);

  const Deal& deal_;
  const Position& start_;
  Trouble& trouble_;
  Budget& budget_;
  Lessons lessons_;
  bool learning_;
  std::vector<Wait> line_;
  std::vector<Fork> forks_;  // Fork i chose line_[i].
  std::uint64_t serial_ = 1;
  Steps steps_;
  std::vector<Clash> clashes_;
  std::vector<Wait> branches_;
};

}  // namespace solitaire::beetle
