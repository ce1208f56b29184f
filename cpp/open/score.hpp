// How far from a win a position looks. Lower is better; no verdict rests on it.
#pragma once

#include <algorithm>

#include "open/outline.hpp"

namespace solitaire::open {

class Score {
 public:
  Score(const Layout& layout, const Start& start) : start_(start) {
    for (int row = 0; row < kRows; ++row) {
      const Pile& pile = layout.rows[row];
      Burden burden{kOccupiedRow, 0, 0};
      int low = kRanks;
      for (int height = 0; height < pile.size; ++height) {
        const int rank = pile[height] / 4;
        const bool is_fixed = height > 0 && start.uncovered[row][height + 1].buried == height;
        if (is_fixed) burden.row += kFixed + kFixedPerRank * rank;
        if (is_fixed && rank > low) {
          burden.row += kBlocker + kBlockerPerRank * rank - kBlockerPerLowRank * low;
          burden.row += rank == kRanks - 1 ? kBlockingKing : 0;
          ++burden.blockers;
          burden.per_card = kOnBlocker - kOnBlockerPerLowRank * low;
        }
        burdens_[row][height] = burden;
        low = std::min(low, rank);
      }
      if (pile.empty()) burdens_[row][0] = burden;
    }
  }

  // The same score, with the moves made so far counting for more or less.
  Score with_move_weight(int percent) const {
    Score score = *this;
    score.per_move_ = kMove * percent / 100;
    return score;
  }

  int of_row(int row, int buried) const { return burdens_[row][buried].row; }
  int blockers(int row, int buried) const { return burdens_[row][buried].blockers; }

  int operator()(const Position& position) const {
    const int low = lowest_rank(position.wanted);
    int sum = per_move_ * position.row_moves + kLowestFoundation * low + kNoEmptyRow;
    bool any_empty = false;
    std::array<int, kRows> on_base{};
    for (int row = 0; row < kRows; ++row) {
      const Cards run = position.runs[row];
      any_empty |= !run;
      if (!run) continue;
      const Burden burden = burdens_[row][position.buried[row]];
      on_base[row] = highest_rank(run) - lowest_rank(run);
      sum += burden.row + burden.per_card * on_base[row];
      sum += position.buried[row] ? 0 : kFloorPerRankBelowKing * (kRanks - 1 - highest_rank(run));
    }
    for (const int card : each(position.wanted & up_to_rank(kRanks - 1))) {
      const int row = start_.row_of[card], depth = position.buried[row] - start_.height_of[card];
      const int per_cover = card / 4 == low ? 2 * kOverWanted : kOverWanted;
      sum += kNotHome * (kRanks - card / 4) + (depth > 0 ? per_cover * (depth + on_base[row]) : 0);
    }
    return (sum - (any_empty ? kNoEmptyRow : 0)) / kScale;
  }

  int operator()(const Outline& outline) const {
    int sum = -kOccupiedRow / 2 * outline.empty_rows;
    for (int row = 0; row < kRows; ++row) sum += of_row(row, outline.buried[row]);
    for (const int card : each(outline.wanted)) sum -= kNotHome * (card / 4);
    return sum;
  }

 private:
  // Fitted by an evolution strategy on deals 5000001..5030000 of Beleaguered Castle and Streets
  // and Alleys, to the nodes, the misses and the moves of the search by outline. A blocker is a
  // fixed card above a lower one; "low rank" is that of the lowest card under it.
  static constexpr int kScale = 24;
  static constexpr int kMove = 120;
  static constexpr int kNotHome = 74;
  static constexpr int kLowestFoundation = 47;
  static constexpr int kOccupiedRow = 223;
  static constexpr int kNoEmptyRow = 37;
  static constexpr int kFloorPerRankBelowKing = 11;
  static constexpr int kFixed = 50;
  static constexpr int kFixedPerRank = 8;
  static constexpr int kBlocker = 101;
  static constexpr int kBlockerPerRank = 3;
  static constexpr int kBlockerPerLowRank = 8;
  static constexpr int kBlockingKing = 40;
  static constexpr int kOnBlocker = 15;
  static constexpr int kOnBlockerPerLowRank = 4;
  static constexpr int kOverWanted = 14;

  struct Burden {
    int row;
    int per_card;  // For each card on its base.
    int blockers;
  };

  const Start& start_;
  int per_move_ = kMove;
  std::array<std::array<Burden, kDeck>, kRows> burdens_;  // By row and by cards buried.
};

}  // namespace solitaire::open
