// Fits one network to remembered examples, by Adam on the cross entropy.
#pragma once

#include <cmath>
#include <vector>

#include "play/advice/network.hpp"
#include "play/random.hpp"

namespace solitaire::players {

struct Example {
  Clues clues;
  float chance;
};

inline void randomise(Network& network, Random& random) {
  for (int row = 0; row < static_cast<int>(network.size()); ++row) {
    const float size = row < kClueRows ? 0.1f : 0.2f;
    for (float& weight : network[row]) weight = size * (random.below(2001) / 1000.0f - 1);
  }
}

class Learner {
 public:
  explicit Learner(Network& network) : network_(network) {}

  // Remembers the example in place of the oldest, and studies a few.
  void teach(const Example& example, float rate, Random& random) {
    if (memory_.size() < kMemory) memory_.emplace_back();
    memory_[taught_++ % kMemory] = example;
    if (taught_ < kMemory / 20 || taught_ % (kBatch / kUses)) return;
    for (int i = 0; i < kBatch; ++i) study(memory_[random.below(static_cast<int>(memory_.size()))]);
    update(rate);
  }

 private:
  static constexpr std::size_t kMemory = 60'000;
  static constexpr int kBatch = 256, kUses = 2;

  static void add(Row& __restrict sum, const Row& __restrict row, float times = 1) {
    for (int i = 0; i < kWidth; ++i) sum[i] += times * row[i];
  }

  static Row where_active(const Row& row, const Row& active, float times) {
    Row kept;
    for (int i = 0; i < kWidth; ++i) kept[i] = active[i] > 0 ? times * row[i] : 0;
    return kept;
  }

  void study(const Example& example) {
    const Clues& clues = example.clues;
    Activations activations;
    run(network_, clues, activations);
    const float error = chance_of(activations.log_odds) - example.chance;
    add(slope_[kOutRow], activations.mixed, error);
    add(slope_[kDirectRow], activations.pooled, error);
    const Row mixed = where_active(network_[kOutRow], activations.mixed, error);
    add(slope_[kBiasRow], mixed);
    Row pooled{};
    add(pooled, network_[kDirectRow], error);
    for (int i = 0; i < kWidth; ++i) {
      add(slope_[kMixRows + i], mixed, activations.pooled[i]);
      for (int j = 0; j < kWidth; ++j) pooled[i] += network_[kMixRows + i][j] * mixed[j];
    }
    Row table = where_active(pooled, activations.cards[clues.size], 1);
    for (int card = 0; card < clues.size; ++card) {
      const Row own = where_active(pooled, activations.cards[card], kCardShare);
      for (const int clue : clues.cards[card]) add(slope_[clue], own);
      add(table, own);
    }
    for (const int clue : clues.table) add(slope_[clue], table);
  }

  void update(float rate) {
    warmth_ += 0.002f * (1 - warmth_);
    const float step = rate * warmth_, keep = 1 - 0.02f * rate;
    for (std::size_t row = 0; row < network_.size(); ++row) {
      for (int i = 0; i < kWidth; ++i) {
        const float slope = slope_[row][i];
        mean_[row][i] += 0.1f * (slope - mean_[row][i]);
        square_[row][i] += 0.002f * (slope * slope - square_[row][i]);
        network_[row][i] =
            keep * network_[row][i] - step * mean_[row][i] / std::sqrt(square_[row][i] + 1e-6f);
      }
    }
    slope_ = {};
  }

  Network& network_;
  Network slope_{}, mean_{}, square_{};
  float warmth_ = 0;
  std::vector<Example> memory_;
  std::size_t taught_ = 0;
};

}  // namespace solitaire::players
