// About what a step would add to the score, told without making it. No verdict rests on it.
#pragma once

#include <optional>

#include "engines/open/score.hpp"
#include "engines/open/steps.hpp"

namespace solitaire::open {

class Guess {
 public:
  Guess(const Score& score, const Position& position, const Space& space)
      : score_(score),
        start_(score.start_),
        weights_(score.weights_),
        mobility_(*weights_.mobility),
        position_(position),
        space_(space),
        with_parent_(start_.kin.of(position.open) >> 4) {
    const Cards wanted = start_.kin.wanted(position.home);
    low_ = lowest_rank(wanted);
    for (const int card : each(wanted & kAllCards & ~position.open)) {
      per_cover_[start_.row_of[card]] +=
          weights_.over_wanted + (rank_of(card) == low_) * weights_.over_lowest;
    }
  }

  // For a step that moves a whole run, or a card from a cell. There is no guess if a card would go
  // home, since many may follow it.
  std::optional<int> operator()(Move step) const {
    if (step.target == kFoundation) return std::nullopt;
    Cards moved = only(step.card);
    int sum = 0;
    // Tidying then puts cards from the cells on the row.
    const auto change = [&](int row, Row to) {
      const Row from{position_.runs[row], position_.heights[row]};
      for (Cards top = to.run & -to.run; (top = start_.kin.of(top) >> 4 & position_.cells);) {
        to.run |= top &= -top;
        sum += weights_.move - in_cell(lowest(top));
      }
      sum += of(row, to) - of(row, from);
    };
    if (is_row(step.source)) {
      const int height = position_.heights[step.source];
      const Row left = start_.uncovered[step.source][height - (height > 0)];
      if (left.run & position_.safe) return std::nullopt;
      moved = position_.runs[step.source];
      change(step.source, left);
      sum -= (!left.run && !space_.has_empty_row) * weights_.no_empty_row;
      sum += bool(space_.holders >> 4 & left.run) * mobility_.uncovers_ready;
    } else {
      sum -= in_cell(step.card);
    }
    if (is_row(step.target)) {
      const Cards under = position_.runs[step.target];
      change(step.target, {under | moved, position_.heights[step.target]});
      sum += weights_.move + (under ? mobility_.to_card : mobility_.to_floor);
    } else {
      for (const int card : each(moved)) sum += weights_.move + in_cell(card);
      sum += mobility_.to_cell + (space_.free_cells == 1) * mobility_.no_cell;
    }
    return sum / Score::kScale;
  }

 private:
  int in_cell(int card) const {
    return weights_.cell + weights_.cell_per_rank * (rank_of(card) - low_) +
           mobility_.stranded * !(with_parent_ >> card & 1);
  }

  int of(int row, Row at) const {
    const Score::Burden burden = score_.burdens_[row][at.height];
    if (!at.height) return at.run ? burden.row - weights_.floor_per_rank * highest_rank(at.run) : 0;
    const int on_base = rank_of(burden.base) - lowest_rank(at.run);
    return burden.row + burden.per_card * on_base + per_cover_[row] * (at.height + on_base);
  }

  const Score& score_;
  const Start& start_;
  const Weights& weights_;
  const Mobility& mobility_;
  const Position& position_;
  const Space& space_;
  const Cards with_parent_;
  int low_;
  std::array<int, kMostRows> per_cover_{};  // For the wanted cards that are buried in the row.
};

}  // namespace solitaire::open
