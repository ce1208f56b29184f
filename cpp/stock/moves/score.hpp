// How promising a position is; lower is better.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "stock/steps.hpp"

namespace solitaire::stock {

class Score {
 public:
  // `thrift` is the price of each step so far that sent no card home.
  Score(const Deal& deal, int thrift) : deal_(deal), thrift_(thrift) {}

  int operator()(const Position& at) {
    int score = 4 * count(at.unmoved & ~deal_.talon_cards) + 2 * count(kAllCards & ~at.home);
    if (at.redeals == kEndless) {
      score += 2 * count(at.talon);
    } else {
      score += 6 * count(waste_of(at)) + 30 * std::max(3 - at.redeals, 0);
    }
    if (deal_.rules.empty_row != EmptyRow::king) {
      score += 8 * (kRows - openings(deal_, at).empty_rows);
    }
    return score + 2 * staleness(rows_, at.heads) + 2 * staleness(talons_, at.talon) +
           thrift_ * at.builds;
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
  int thrift_;
  Tally rows_{};
  Tally talons_{};
};

}  // namespace solitaire::stock
