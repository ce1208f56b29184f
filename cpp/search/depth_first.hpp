// Bounded depth-first search on an explicit stack.
#pragma once

#include <algorithm>
#include <vector>

#include "search/game.hpp"
#include "search/table.hpp"

namespace solitaire {

template <Game G>
class DepthFirst {
 public:
  using State = typename G::State;
  using Win = std::vector<State>;  // From the root to the won state.

  DepthFirst(G& game, Budget& budget, const State& root)
      : game_(game), budget_(budget), seen_(budget), stack_(budget) {
    stack_.push({root, false});
  }

  // Expands at most `nodes` more states.
  Outcome run(std::uint64_t nodes = kToTheEnd) {
    while (!stack_.empty()) {
      Entry& entry = stack_.back();
      if (entry.entered) {
        stack_.pop();
        continue;
      }
      if (game_.won(entry.state)) return outcome_ = Outcome::won;
      if (nodes == 0) return outcome_ = Outcome::paused;
      if (seen_.full()) make_room();
      if (!seen_.insert(game_.key(entry.state))) {
        stack_.pop();
        continue;
      }
      --nodes;
      budget_.spend();
      enter(entry);
    }
    return outcome_ = Outcome::exhausted;
  }

  Outcome outcome() const { return outcome_; }
  bool is_complete() const { return game_.is_complete(); }

  Win win() const {
    Win states;
    for (std::size_t i = 0; i < stack_.size(); ++i) {
      if (stack_[i].entered) states.push_back(stack_[i].state);
    }
    states.push_back(stack_.back().state);
    return states;
  }

 private:
  // The entered entries are the current line; above each lie its successors still to try.
  struct Entry {
    State state;
    bool entered;
  };

  static constexpr int kMostEvictions = 8;

  void enter(Entry& entry) {
    entry.entered = true;
    std::size_t low = stack_.size();
    game_.expand(entry.state, [&](const State& next) {
      seen_.prefetch(game_.key(next));
      stack_.push({next, false});
    });
    for (std::size_t high = stack_.size() - 1; low < high; ++low, --high) {
      std::swap(stack_[low], stack_[high]);
    }
  }

  // Forgets a quarter of a full table. A forgotten state is at worst searched again, so no
  // state is missed; the current line is kept, so the search cannot circle. Past a few rounds
  // it would mostly repeat itself, and so it gives up.
  void make_room() {
    if (evictions_ == kMostEvictions) throw Stopped{Stop::memory};
    const int bit = 8 + 2 * evictions_++;
    seen_.forget([&](const auto& key) { return (seen_.hash(key) >> bit & 3) == 0; });
    for (std::size_t i = 0; i < stack_.size(); ++i) {
      if (i % 65536 == 0) budget_.poll();
      if (stack_[i].entered) seen_.insert(game_.key(stack_[i].state));
    }
  }

  G& game_;
  Budget& budget_;
  Table<typename G::Key> seen_;
  List<Entry> stack_;
  int evictions_ = 0;
  Outcome outcome_ = Outcome::paused;
};

}  // namespace solitaire
