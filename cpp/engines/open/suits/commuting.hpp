// Spares the search by suits the steps that it could as well take one step earlier.
#pragma once

#include "engines/open/steps.hpp"

namespace solitaire::open {

// Say that B was first reached from A by a step s, which moved one card and kept the progress, in a
// game without cells. A step t at B that touches neither row of s, nor needs a row that s emptied,
// is a step at A too. After it s is still possible, or its card has gone home with the safe ones.
// So play can go back to A, take t and then s, and needs no edge for t at B.
//
// That leans on t at A, which is nearer the root, and on s elsewhere. So that the leaning ends, t
// must make progress, which s never does, or else move a lower rank than s.
class Commuting {
 public:
  Commuting() = default;  // Spares nothing.

  Commuting(const Start& start, const Position& before, Move step) {
    const Cards source = start.rules.cells ? 0 : before.runs[step.source];
    if (lowest(source) != step.card) return;
    stirred_ = source | before.runs[step.target];
    emptied_ = source == only(step.card);
    rank_ = rank_of(step.card);
  }

  bool spares(const Position& position, Move step) const {
    if (!is_row(step.source)) return false;
    const Cards source = position.runs[step.source];
    const Cards target = is_row(step.target) ? position.runs[step.target] : 0;
    if ((source | target) & stirred_) return false;
    if (emptied_ && is_row(step.target) && (!target || lowest(source) != step.card)) return false;
    const bool is_fixed = position.heights[step.source] && highest(source) == step.card;
    return step.target == kFoundation || is_fixed || rank_of(step.card) < rank_;
  }

 private:
  Cards stirred_ = kAllCards;
  bool emptied_ = false;
  int rank_ = 0;
};

}  // namespace solitaire::open
