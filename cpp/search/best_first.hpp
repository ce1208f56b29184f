// Bounded best-first search.
#pragma once

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "search/game.hpp"
#include "search/queue.hpp"
#include "search/table.hpp"

namespace solitaire {

// Also needs `game.score(state)`. Of equal scores, the newest state goes first.
template <Game G>
class BestFirst {
 public:
  using State = typename G::State;
  using Win = std::vector<State>;  // From the root to the won state.

  BestFirst(G& game, Budget& budget, const State& root)
      : game_(game), budget_(budget), seen_(budget), nodes_(budget) {
    queues_.fill(kNone);
    seen_.insert(game_.key(root));
    add(root, kNone);
  }

  // Expands at most `nodes` more states.
  Outcome run(std::uint64_t nodes = kToTheEnd) {
    for (; winner_ == kNone; --nodes) {
      while (best_ <= kWorstScore && queues_[best_] == kNone) ++best_;
      if (best_ > kWorstScore) return outcome_ = Outcome::exhausted;
      if (nodes == 0) return outcome_ = Outcome::paused;
      budget_.spend();
      const Index parent = queues_[best_];
      queues_[best_] = nodes_[parent].next;
      expand(parent);
    }
    return outcome_ = Outcome::won;
  }

  Outcome outcome() const { return outcome_; }
  bool is_complete() const { return game_.is_complete(); }

  Win win() const {
    Win states;
    states.reserve(64);
    for (Index at = winner_; at != kNone; at = nodes_[at].parent)
      states.push_back(nodes_[at].state);
    std::ranges::reverse(states);
    return states;
  }

 private:
  using Index = std::uint32_t;
  static constexpr Index kNone = UINT32_MAX;

  struct Node {
    State state;
    Index parent;
    Index next;  // In the queue of its score.
  };

  void expand(Index parent) {
    if (seen_.fits_cache()) {
      return game_.expand(nodes_[parent].state, [&](const State& state) {
        if (seen_.insert(game_.key(state))) add(state, parent);
      });
    }
    // All the slots are asked for before any is read, so that their cache misses overlap.
    successors_.clear();
    game_.expand(nodes_[parent].state, [&](const State& state) {
      seen_.prefetch(successors_.emplace_back(game_.key(state), state).first);
    });
    for (const auto& [key, state] : successors_) {
      if (seen_.insert(key)) add(state, parent);
    }
  }

  void add(const State& state, Index parent) {
    if (nodes_.size() == kNone) throw Stopped{Stop::memory};
    const auto index = static_cast<Index>(nodes_.size());
    const auto score = static_cast<std::size_t>(std::clamp(game_.score(state), 0, kWorstScore));
    nodes_.push({state, parent, queues_[score]});
    queues_[score] = index;
    best_ = std::min(best_, score);
    if (winner_ == kNone && game_.won(state)) winner_ = index;
  }

  G& game_;
  Budget& budget_;
  Table<typename G::Key> seen_;
  List<Node> nodes_;
  std::vector<std::pair<typename G::Key, State>> successors_;
  std::array<Index, kWorstScore + 1> queues_;
  std::size_t best_ = kWorstScore;
  Index winner_ = kNone;
  Outcome outcome_ = Outcome::paused;
};

}  // namespace solitaire
