// How far from a win a position looks. Lower is better; no verdict rests on it.
#pragma once

#include <algorithm>

#include "engines/open/outline.hpp"
#include "engines/open/weights.hpp"

namespace solitaire::open {

class Score {
 public:
  Score(const Layout& layout, const Start& start)
      : Score(layout, start, weights_for(start.rules)) {}

  Score(const Layout& layout, const Start& start, const Weights& weights)
      : start_(start), weights_(weights) {
    for (int row = 0; row < start.rules.rows; ++row) {
      const Pile& pile = layout.rows[row];
      Burden burden{weights_.occupied_row, 0, 0, 0};
      burdens_[row][0] = {burden.row + kKing * weights_.floor_per_rank, 0, 0, kDeck};
      Cards under = 0, in_suits = 0;
      for (int height = 1; height <= pile.size; ++height) {
        const int card = start.kin.number(pile[height - 1]), rank = rank_of(card);
        if (start.uncovered[row][height].height == height) {
          burden.base = card;
          burden.row += weights_.fixed + weights_.fixed_per_rank * rank;
          burden.row += under & start.kin.of_card(card + 4) ? weights_.over_parent : 0;
          if (const int low = lowest_rank(under); rank > low) {
            burden.row += weights_.blocker + weights_.blocker_per_rank * rank -
                          weights_.blocker_per_low_rank * low;
            burden.row += rank == kKing ? weights_.blocking_king : 0;
            burden.per_card = weights_.on_blocker - weights_.on_blocker_per_low_rank * low;
            ++burden.blockers;
          }
          burden.row += in_suits & only(pile[height - 1]) ? weights_.over_own_suit : 0;
        }
        burdens_[row][height] = burden;
        under |= only(card);
        in_suits |= Cards{0x1111111111111111} << pile[height - 1];
      }
    }
  }

  // The same score, with the moves made so far counting for more or less.
  Score with_move_weight(int percent) const {
    Score score = *this;
    score.weights_.move = weights_.move * percent / 100;
    return score;
  }

  bool can_guess() const { return weights_.mobility.has_value(); }
  int of_row(int row, int height) const { return burdens_[row][height].row; }
  int blockers(int row, int height) const { return burdens_[row][height].blockers; }

  int operator()(const Position& position) const {
    const Cards wanted = start_.kin.wanted(position.home);
    const int low = lowest_rank(wanted);
    int sum = weights_.move * position.moves + weights_.lowest_foundation * low;
    bool any_empty = false;
    std::array<int, kMostRows> above;  // The height of each row's top card.
    // Without branches, which would be mispredicted.
    for (int row = 0; row < start_.rules.rows; ++row) {
      const Cards run = position.runs[row];
      const Burden burden = burdens_[row][position.heights[row]];
      const int on_base = rank_of(burden.base) - lowest_rank(run | kKings << 4);
      any_empty |= !run;
      above[row] = position.heights[row] + on_base;
      sum += (burden.row + burden.per_card * on_base) & -int{run != 0};
    }
    sum -= weights_.floor_per_rank * position.floor_ranks;
    for (const int card : each(wanted & kAllCards & ~position.open)) {
      const int per_cover = weights_.over_wanted + (rank_of(card) == low) * weights_.over_lowest;
      sum += per_cover * (above[start_.row_of[card]] - start_.height_of[card]);
    }
    sum += weights_.not_home * count(kAllCards & ~position.home);
    for (const int card : each(position.cells)) {
      sum += weights_.cell + weights_.cell_per_rank * (rank_of(card) - low);
    }
    sum += !any_empty * (weights_.no_empty_row + !position.free_cells * weights_.no_room);
    if (weights_.mobility) sum += mobility(position, *weights_.mobility);
    sum += position.is_second_look * weights_.second_look;
    return sum / kScale;
  }

  int operator()(const Outline& outline) const {
    int sum = -weights_.occupied_row / 2 * outline.empty_rows - weights_.cell * outline.free_cells;
    for (int row = 0; row < start_.rules.rows; ++row) sum += of_row(row, outline.heights[row]);
    return sum - weights_.not_home * count(outline.home);
  }

 private:
  friend class Guess;

  static constexpr int kScale = 24;

  struct Burden {
    int row;
    int per_card;  // For each card on its base.
    int blockers;
    int base;  // Past the Kings if it is loose.
  };

  int mobility(const Position& position, const Mobility& weights) const {
    Cards tops = 0, bases = position.floors;
    for (int row = 0; row < start_.rules.rows; ++row) {
      tops |= position.runs[row] & -position.runs[row];
      bases |= only(burdens_[row][position.heights[row]].base);
    }
    const Cards stranded = position.cells & ~(start_.kin.of(position.open) >> 4);
    return weights.ready * count(start_.kin.of(tops) >> 4 & bases) +
           weights.stranded * count(stranded) + weights.no_cell * !position.free_cells;
  }

  const Start& start_;
  Weights weights_;
  std::array<std::array<Burden, kDeck + 1>, kMostRows> burdens_;  // By row and by height.
};

}  // namespace solitaire::open
