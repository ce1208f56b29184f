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
    seen_.insert(game_.key(root));
    add(root, kNoIndex);
  }

  // Expands at most `nodes` more states.
  Outcome run(std::uint64_t nodes = kToTheEnd) {
    for (; winner_ == kNoIndex; --nodes) {
      if (queue_.empty()) return outcome_ = Outcome::exhausted;
      if (nodes == 0) return outcome_ = Outcome::paused;
      budget_.spend();
      expand(queue_.pop([&](Index at) { return nodes_[at].next; }));
    }
    return outcome_ = Outcome::won;
  }

  Outcome outcome() const { return outcome_; }
  bool is_complete() const { return game_.is_complete(); }

  Win win() const { return path_to(nodes_, winner_, &Node::state); }

 private:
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
    const auto index = static_cast<Index>(nodes_.size());
    nodes_.add({state, parent, queue_.push(index, game_.score(state))});
    if (winner_ == kNoIndex && game_.won(state)) winner_ = index;
  }

  G& game_;
  Budget& budget_;
  Table<typename G::Key> seen_;
  List<Node> nodes_;
  std::vector<std::pair<typename G::Key, State>> successors_;
  Buckets<kWorstScore + 1> queue_;
  Index winner_ = kNoIndex;
  Outcome outcome_ = Outcome::paused;
};

}  // namespace solitaire
