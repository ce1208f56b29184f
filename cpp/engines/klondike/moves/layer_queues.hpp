// The queues of a sweep: one for each layer, and each in order of score.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "rules/cards.hpp"
#include "search/storage.hpp"

namespace solitaire::klondike {

// Items are numbered from 0 as they are added. Of equal scores, the newest goes first.
class LayerQueues {
 public:
  using Index = std::uint32_t;
  static constexpr Index kNone = UINT32_MAX;

  explicit LayerQueues(Budget& budget) : fronts_(budget, kLayers), next_(budget) {}

  bool empty() const { return !filled_; }

  int lowest_filled() const { return lowest(filled_); }

  // The nearest layer at or below this one that has an item. There must be one.
  int filled_from(int layer) const { return highest(filled_ & (only(layer + 1) - 1)); }

  void add(int layer, int score) {
    score = std::clamp(score, 0, kScores - 1);
    std::uint64_t& scores = scores_[layer][score / 64];
    Index& front = fronts_[layer][score];
    next_.push(scores & only(score % 64) ? front : kNone);
    front = static_cast<Index>(next_.size() - 1);
    scores |= only(score % 64);
    ++sizes_[layer];
    filled_ |= only(layer);
  }

  Index take(int layer) {
    int word = 0;
    while (!scores_[layer][word]) ++word;
    std::uint64_t& scores = scores_[layer][word];
    Index& front = fronts_[layer][64 * word + lowest(scores)];
    const Index item = std::exchange(front, next_[front]);
    scores &= scores - (front == kNone);
    if (--sizes_[layer] == 0) filled_ ^= only(layer);
    return item;
  }

 private:
  static constexpr int kLayers = kDeck + 1;
  static constexpr int kScores = 256;

  // A front is set only if its bit in `scores_` is. Clearing them all would slow a short search.
  Block<std::array<Index, kScores>> fronts_;
  std::array<std::array<std::uint64_t, kScores / 64>, kLayers> scores_{};
  List<Index> next_;
  std::array<Index, kLayers> sizes_{};
  std::uint64_t filled_ = 0;
};

}  // namespace solitaire::klondike
