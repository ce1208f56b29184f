// Best-first, beam and depth-first search that queue steps, not states. Most successors are never
// expanded, so one is made, looked up and stored only when its step leaves the queue.
#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>
#include <cstring>
#include <deque>
#include <span>
#include <vector>

#include "search/game.hpp"
#include "search/queue.hpp"
#include "search/table.hpp"

namespace solitaire {

struct Course {
  // With a width it is a beam: each depth keeps only so many of the best states of each stage.
  std::size_t width = 0;
  // What 16 steps from the root add to a score. With nothing, a line can wander far on a plateau.
  int depth_cost = 0;
  // A beam that has dropped states gives up after so many depths with no better score in any stage.
  int patience = 0;
  // If not zero, a beam keeps only so many states with one `game.outline`, so as to stay varied.
  std::size_t alike = 0;
};

// `game.steps(state, emit)` gives each step with the score and the stage that it leads to, and
// `game.take(state, step)` makes it. Scores are compared only within a stage, and the stages are
// served in turn. `game.bytes(state)` is the part that changes, in whole words, `game.same` says
// whether two states need only one search, and `game.hash` is equal for those. A state that is
// `game.hopeless` is stored, but takes no place in a beam.
template <class G>
class Frontier {
 public:
  using State = typename G::State;
  using Step = typename G::Step;
  using Win = std::vector<Step>;

  Frontier(G& game, Budget& budget, const State& root, Course course = {})
      : game_(game), budget_(budget), root_(root), course_(course) {
    admit(root, {kNoIndex, {}, 0});
  }

  // Expands at most `nodes` more states.
  Outcome run(std::uint64_t nodes = kToTheEnd) {
    for (;; --nodes) {
      if (layer_.empty()) course_.width ? take_best_of_each_stage() : take_best_of_next_stage();
      if (winner_ != kNoIndex) return outcome_ = Outcome::won;
      if (layer_.empty()) return outcome_ = Outcome::exhausted;
      if (nodes == 0) return outcome_ = Outcome::paused;
      budget_.spend();
      expand(layer_.back());
      layer_.pop();
    }
  }

  Outcome outcome() const { return outcome_; }
  bool is_complete() const { return !has_dropped_ && game_.is_complete(); }

  Win win() const {
    Win steps;
    for (Index at = winner_; at != 0; at = origins_[at].from) steps.push_back(origins_[at].step);
    std::ranges::reverse(steps);
    return steps;
  }

 private:
  using Word = std::uint64_t;

  struct Stage : Buckets<4096> {
    Stage() {}  // Or the buckets would all be cleared.
    int best = INT_MAX;
  };

  struct Edge {
    Index from;
    Step step;
    Index link;  // In a queue, the next edge there. Once it has been taken, the depth.
  };

  void expand(Index from) {
    const int detour = static_cast<int>(origins_[from].link / 4) * course_.depth_cost / 4;
    game_.steps(stored(from), [&](Step step, int score, std::size_t stage) {
      while (stages_.size() <= stage) stages_.emplace_back();
      if (score < stages_[stage].best) {
        stages_[stage].best = score;
        stalled_ = 0;
      }
      Index at = vacant_;
      if (at == kNoIndex) {
        at = edges_.add({});
      } else {
        vacant_ = edges_[at].link;
      }
      edges_[at] = {from, step, stages_[stage].push(at, score + detour)};
    });
  }

  void take_best_of_next_stage() {
    for (std::size_t tried = 0; tried < stages_.size(); ++tried) {
      turn_ = (turn_ + 1) % stages_.size();
      if (take_best(stages_[turn_])) return;
    }
  }

  void take_best_of_each_stage() {
    if (++stalled_ > course_.patience && has_dropped_) return;
    for (Stage& stage : stages_) {
      for (std::size_t taken = 0; taken < course_.width && take_best(stage);) ++taken;
      has_dropped_ |= !stage.empty();
      stage.clear();
    }
    edges_.shrink(0);
    vacant_ = kNoIndex;
  }

  // Whether the stage had a new state for the layer.
  bool take_best(Stage& stage) {
    while (!stage.empty() && winner_ == kNoIndex) {
      if (++steps_taken_ % kStepsBetweenPolls == 0) budget_.poll();
      const Index at = stage.pop([&](Index edge) { return edges_[edge].link; });
      const auto [from, step, link] = edges_[at];
      edges_[at].link = std::exchange(vacant_, at);
      State state = stored(from);
      game_.take(state, step);
      std::uint64_t uncounted = 0;
      std::uint64_t& kept =
          course_.alike ? outlines_.emplace({game_.outline(state) | 1}).first : uncounted;
      if (course_.alike && kept == course_.alike) {
        has_dropped_ = true;
      } else if (admit(state, {from, step, origins_[from].link + 1})) {
        ++kept;
        return true;
      }
    }
    return false;
  }

  // Stores the state if it is new. The hash only finds candidates, which are compared in full.
  bool admit(State state, Edge origin) {
    const auto index = static_cast<Index>(origins_.size());
    for (std::uint64_t hash = game_.hash(state) | 1;; hash += 2) {
      const auto [holder, is_new] = seen_.emplace({hash});
      if (is_new) holder = index;
      if (is_new) break;
      if (game_.same(stored(holder), state)) return false;
    }
    const std::span<std::byte> bytes = game_.bytes(state);
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(Word)) {
      words_.push({});
      std::memcpy(&words_.back(), &bytes[at], sizeof(Word));
    }
    origins_.add(origin);
    if (game_.won(state)) winner_ = index;
    if (game_.hopeless(state)) return false;
    layer_.push(index);
    return true;
  }

  State stored(Index index) const {
    State state = root_;
    const std::span<std::byte> bytes = game_.bytes(state);
    std::size_t word = index * (bytes.size() / sizeof(Word));
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(Word)) {
      std::memcpy(&bytes[at], &words_[word++], sizeof(Word));
    }
    return state;
  }

  static constexpr std::uint32_t kStepsBetweenPolls = 1 << 12;

  G& game_;
  Budget& budget_;
  const State root_;
  const Course course_;
  Table<Key<1>, Index> seen_{budget_};
  Table<Key<1>, std::uint64_t> outlines_{budget_};
  List<Word> words_{budget_};
  List<Edge> origins_{budget_};  // Of each stored state.
  List<Index> layer_{budget_};   // Stored, and still to be expanded.
  List<Edge> edges_{budget_};
  Index vacant_ = kNoIndex;  // The first edge that has left its queue.
  std::deque<Stage> stages_;
  std::size_t turn_ = 0;
  int stalled_ = 0;
  std::uint32_t steps_taken_ = 0;
  Index winner_ = kNoIndex;
  bool has_dropped_ = false;
  Outcome outcome_ = Outcome::paused;
};

}  // namespace solitaire
