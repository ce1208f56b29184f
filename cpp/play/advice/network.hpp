// A small neural network that estimates the chance of winning after a choice.
//
// Each unmoved card adds up the rows of its clues and of the table's, and keeps what is positive.
// The sum over the cards passes through one more layer. tools/train/ fits the weights.
#pragma once

#include <array>

#include "play/advice/clues.hpp"

namespace solitaire::players {

inline constexpr int kWidth = 32;
struct alignas(64) Row : std::array<float, kWidth> {};

// The rows of a network, after those of the clues.
inline constexpr int kMixRows = kClueRows;
inline constexpr int kBiasRow = kMixRows + kWidth;
inline constexpr int kOutRow = kBiasRow + 1;
inline constexpr int kDirectRow = kOutRow + 1;
inline constexpr float kCardShare = 0.125f;

using Network = std::array<Row, kDirectRow + 1>;
using Networks = std::array<Network, kRegimes>;

const Networks& fitted_networks();

// What a pass through the network leaves behind. Only training needs more than `log_odds`.
struct Activations {
  std::array<Row, kDeck + 1> cards;  // The table by itself comes last.
  Row pooled;
  Row mixed;
  float log_odds;
};

void run(const Network& network, const Clues& clues, Activations& activations);

// The logistic function, by the four basic operations alone.
float chance_of(float log_odds);

}  // namespace solitaire::players
