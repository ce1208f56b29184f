// Gives a scored game's successors best first, which is what a depth-first search wants.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "search/game.hpp"

namespace solitaire {

template <Game G>
class Ordered {
 public:
  using State = typename G::State;
  using Key = typename G::Key;

  explicit Ordered(G& game) : game_(game) {}

  Key key(const State& state) const { return game_.key(state); }
  bool won(const State& state) const { return game_.won(state); }
  bool is_complete() const { return game_.is_complete(); }

  template <class Emit>
  void expand(const State& state, Emit emit) {
    states_.clear();
    order_.clear();
    game_.expand(state, [&](const State& next) {
      order_.emplace_back(game_.score(next), states_.size());
      states_.push_back(next);
    });
    std::ranges::sort(order_);
    for (const auto& [score, index] : order_) emit(states_[index]);
  }

 private:
  G& game_;
  std::vector<State> states_;
  std::vector<std::pair<int, std::size_t>> order_;
};

}  // namespace solitaire
