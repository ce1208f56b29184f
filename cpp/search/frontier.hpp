// Best-first, beam and depth-first search that queue moves, not states. Most successors are never
// expanded, so one is made, looked up and stored only when its move leaves the queue.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <deque>
#include <span>
#include <vector>

#include "search/game.hpp"
#include "search/queue.hpp"
#include "search/table.hpp"

namespace solitaire {

// `game.steps(state, emit)` gives each step with the score and the stage that it leads to, and
// `game.take(state, step)` makes it. Scores are compared only within a stage, and the stages are
// served in turn. `game.bytes(state)` is the part that changes, in whole words, `game.same` says
// whether two need only one search, and `game.hash` is equal for those.
template <class G>
class Frontier {
 public:
  using State = typename G::State;
  using Step = typename G::Step;
  using Win = std::vector<Step>;

  // With a width it is a beam: each depth keeps only so many of the best states of each stage.
  Frontier(G& game, Budget& budget, const State& root, std::size_t width = 0)
      : game_(game), budget_(budget), root_(root), width_(width) {
    if (admit(root, {kNone, {}})) layer_.push(0);
  }

  // Expands at most `nodes` more states.
  Outcome run(std::uint64_t nodes = kToTheEnd) {
    for (; winner_ == kNone; --nodes) {
      if (layer_.empty()) width_ ? take_best_of_each_stage() : take_best_of_next_stage();
      if (winner_ != kNone) break;
      if (layer_.empty()) return outcome_ = Outcome::exhausted;
      if (nodes == 0) return outcome_ = Outcome::paused;
      budget_.spend();
      expand(layer_.back());
      layer_.pop();
    }
    return outcome_ = Outcome::won;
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
  using Index = std::uint32_t;
  using Word = std::uint64_t;
  static constexpr Index kNone = UINT32_MAX;
  static constexpr int kStepsPerPoint = 4;
  static constexpr std::uint32_t kStepsBetweenPolls = 1 << 14;

  struct Edge {
    Index from;
    Step step;
  };

  struct Stage {
    explicit Stage(Budget& budget) : queue(budget), edges(budget), vacant(budget) {}

    Queue queue;
    List<Edge> edges;
    List<Index> vacant;  // The edges that have left the queue.
  };

  void expand(Index from) {
    const int detour = depths_[from] / kStepsPerPoint;
    game_.steps(stored(from), [&](Step step, int score, std::size_t number) {
      while (stages_.size() <= number) stages_.emplace_back(budget_);
      Stage& stage = stages_[number];
      Index at = static_cast<Index>(stage.edges.size());
      if (stage.vacant.empty()) {
        if (at == kNone) throw Stopped{Stop::memory};
        stage.edges.push({from, step});
      } else {
        stage.edges[at = stage.vacant.back()] = {from, step};
        stage.vacant.pop();
      }
      stage.queue.push(at, game_.has_scores() && !width_ ? score + detour : score);
    });
  }

  void take_best_of_next_stage() {
    for (std::size_t tried = 0; tried < stages_.size(); ++tried) {
      turn_ = (turn_ + 1) % stages_.size();
      if (take_best(stages_[turn_])) return;
    }
  }

  void take_best_of_each_stage() {
    for (Stage& stage : stages_) {
      for (std::size_t taken = 0; taken < width_ && winner_ == kNone && take_best(stage);) ++taken;
      if (!stage.queue.empty()) has_dropped_ = true;
      stage.queue.clear();
      stage.edges.shrink(0);
      stage.vacant.shrink(0);
    }
  }

  // Whether the stage had a new state for the layer.
  bool take_best(Stage& stage) {
    while (!stage.queue.empty()) {
      if (++steps_taken_ % kStepsBetweenPolls == 0) budget_.poll();
      const Index at = stage.queue.pop();
      const Edge edge = stage.edges[at];
      if (!width_) stage.vacant.push(at);
      State state = stored(edge.from);
      game_.take(state, edge.step);
      if (!admit(state, edge)) continue;
      layer_.push(static_cast<Index>(origins_.size() - 1));
      return true;
    }
    return false;
  }

  // Stores the state if it is new. The hash only finds candidates, which are compared in full.
  bool admit(State state, Edge origin) {
    const auto index = static_cast<Index>(origins_.size());
    if (index == kNone) throw Stopped{Stop::memory};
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
    origins_.push(origin);
    depths_.push(
        static_cast<std::uint16_t>(index ? std::min(depths_[origin.from] + 1, 0xFFFF) : 0));
    if (game_.won(state)) winner_ = index;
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

  G& game_;
  Budget& budget_;
  const State root_;
  const std::size_t width_;
  Table<Key<1>, Index> seen_{budget_};
  List<Word> words_{budget_};
  List<Edge> origins_{budget_};
  List<std::uint16_t> depths_{budget_};
  List<Index> layer_{budget_};  // Stored, and still to be expanded.
  std::deque<Stage> stages_;
  std::size_t turn_ = 0;
  std::uint32_t steps_taken_ = 0;
  Index winner_ = kNone;
  bool has_dropped_ = false;
  Outcome outcome_ = Outcome::paused;
};

}  // namespace solitaire
