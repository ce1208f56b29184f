#include "play/advice/network.hpp"

#include <algorithm>
#include <utility>

namespace solitaire::players {
namespace {

// The loops run across a row, with all else unrolled inside: that is what compilers vectorise.
template <std::size_t... Clue>
Row sum_of(const Network& network, const Row& start, const std::uint16_t* clues,
           std::index_sequence<Clue...>) {
  const std::array rows{network[clues[Clue]].data()...};
  Row sum;
  for (int i = 0; i < kWidth; ++i) sum[i] = (start[i] + ... + rows[Clue][i]);
  return sum;
}

template <std::size_t... Input>
Row mix(const Network& network, const Row& pooled, std::index_sequence<Input...>) {
  Row sum;
  for (int i = 0; i < kWidth; ++i) {
    sum[i] = (network[kBiasRow][i] + ... + (pooled[Input] * network[kMixRows + Input][i]));
  }
  return sum;
}

void rectify(Row& row) {
  for (int i = 0; i < kWidth; ++i) row[i] = row[i] > 0 ? row[i] : 0;
}

}  // namespace

void run(const Network& network, const Clues& clues, Activations& activations) {
  constexpr std::make_index_sequence<kTableClues.size()> kOfTable;
  constexpr std::make_index_sequence<kCardClues.size()> kOfCard;
  Row table = sum_of(network, {}, clues.table.data(), kOfTable), pooled{};
  for (int card = 0; card < clues.size; ++card) {
    Row& own = activations.cards[card] = sum_of(network, table, clues.cards[card].data(), kOfCard);
    rectify(own);
    for (int i = 0; i < kWidth; ++i) pooled[i] += own[i];
  }
  rectify(table);
  activations.cards[clues.size] = table;
  for (int i = 0; i < kWidth; ++i) pooled[i] = kCardShare * pooled[i] + table[i];

  Row mixed = mix(network, pooled, std::make_index_sequence<kWidth>());
  rectify(mixed);
  float log_odds = 0;
  for (int i = 0; i < kWidth; ++i) {
    log_odds += mixed[i] * network[kOutRow][i] + pooled[i] * network[kDirectRow][i];
  }
  activations.pooled = pooled;
  activations.mixed = mixed;
  activations.log_odds = log_odds;
}

float chance_of(float log_odds) {
  const double small = -std::clamp<double>(log_odds, -30, 30) / 256;
  double odds_against = 1 + small * (1 + small / 2);
  for (int squarings = 0; squarings < 8; ++squarings) odds_against *= odds_against;
  return static_cast<float>(1 / (1 + odds_against));
}

}  // namespace solitaire::players
