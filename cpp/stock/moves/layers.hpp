// The queues of a sweep: one for each layer, and each in order of score.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "rules/cards.hpp"
#include "search/storage.hpp"

namespace solitaire::stock {

// Items are numbered from 0 as they are added. Of equal scores, the newest goes first.
class Layers {
 public:
  using Index = std::uint32_t;
  static constexpr Index kNone = UINT32_MAX;

  explicit Layers(Budget& budget) : fronts_(budget, kLayers), next_(budget) {
    for (int layer = 0; layer < kLayers; ++layer) fronts_[layer].fill(kNone);
    best_.fill(kWorstScore);
  }

  bool empty() const { return !filled_; }

  int lowest_filled() const { return lowest(filled_); }

  // The nearest layer at or below this one that has an item. There must be one.
  int filled_from(int layer) const { return highest(filled_ & (only(layer + 1) - 1)); }

  void add(int layer, int score) {
    score = std::clamp(score, 0, kWorstScore);
    next_.push(std::exchange(fronts_[layer][score], static_cast<Index>(next_.size())));
    best_[layer] = std::min(best_[layer], score);
    ++sizes_[layer];
    filled_ |= only(layer);
  }

  Index take(int layer) {
    auto& fronts = fronts_[layer];
    int& best = best_[layer];
    while (fronts[best] == kNone) ++best;
    const Index item = std::exchange(fronts[best], next_[fronts[best]]);
    if (--sizes_[layer] == 0) {
      filled_ ^= only(layer);
      best = kWorstScore;
    }
    return item;
  }

 private:
  static constexpr int kLayers = kDeck + 1;
  static constexpr int kWorstScore = 255;

  Block<std::array<Index, kWorstScore + 1>> fronts_;
  List<Index> next_;
  std::array<int, kLayers> best_;
  std::array<Index, kLayers> sizes_{};
  std::uint64_t filled_ = 0;
};

}  // namespace solitaire::stock
