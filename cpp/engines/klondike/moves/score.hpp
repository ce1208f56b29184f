// How promising a position is, beside others with as many unmoved cards; lower is better.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "engines/klondike/steps.hpp"

namespace solitaire::klondike {

class Score {
 public:
  explicit Score(const Deal& deal) : deal_(deal) {
    for (const int card : each(deal.start.unmoved & ~deal.talon_cards)) {
      const int depth = 1 + count(beneath(deal, card));
      burden_[card] = 3 * depth * (depth + 1) / 2;
    }
  }

  // `effort` is the easy game's, from the position before.
  int operator()(const Position& at, int effort) {
    int eighths = 6 * count(kAllCards & ~at.home) + effort / 2;
    for (const int card : each(at.heads)) eighths += burden_[card];
    if (at.talon.redeals != kEndless) {
      eighths += 24 * count(at.talon.waste()) + 120 * std::max(3 - at.talon.redeals, 0);
    }
    if (deal_.rules.empty_row != EmptyRow::king) {
      eighths += 48 * (kRows - openings(deal_, at).empty_rows);
    }
    eighths += 12 * staleness(rows_, at.heads) + 16 * staleness(talons_, at.talon.cards);
    // How the first cards are taken decides how the draws group all the others.
    if (at.talon.regroups(deal_.rules.draw)) {
      eighths += 12 * staleness(fronts_, at.talon.cards & places_before(kLongestTalon / 2));
    }
    return eighths / 8;
  }

 private:
  using Tally = std::array<std::uint16_t, 4096>;

  // Grows as more positions share this feature, so that the search leaves a doomed plateau.
  static int staleness(Tally& tally, std::uint64_t feature) {
    std::uint16_t& times = tally[feature * 0x9E3779B97F4A7C15 >> 52];
    times += times < UINT16_MAX;
    return static_cast<int>(std::bit_width(times));
  }

  const Deal& deal_;
  std::array<int, kDeck> burden_{};  // Of a row with this head.
  Tally rows_{};
  Tally talons_{};
  Tally fronts_{};
};

}  // namespace solitaire::klondike
