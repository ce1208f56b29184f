// A step of the searches: play one card, first shifting what lies on it if need be.
#pragma once

#include "open/openings.hpp"
#include "open/score.hpp"

namespace solitaire::open {

// Of some rows, the one that it hurts least to put cards on.
inline int best_row(const Score& score, const Position& position, unsigned rows) {
  const auto burden = [&](int row) { return score.of_row(row, position.buried[row]); };
  int best = lowest(rows);
  for (const int row : each(rows & (rows - 1))) best = burden(row) < burden(best) ? row : best;
  return best;
}

// How many cards one move may take to this target.
inline int room(const Openings& openings, const Position& position, int target) {
  if (target == kFoundation) return 1;
  return position.runs[target] ? openings.longest_run : openings.longest_run / 2;
}

// Leaves the top parts of the run on other rows until the rest may move, moves it, and settles.
// Each part is a legal move; `openings.can_shorten` must have said that it can be done.
template <class P>
void carry(const Start& start, const Score& score, const Openings& openings, P& position,
           Move move) {
  const int rank = move.card / 4, length = room(openings, position, move.target);
  for (int top = lowest_rank(position.runs[move.source]); rank - top >= length;) {
    top = openings.hop(top, rank);
    move_run(start, position, move.source, top - 1,
             best_row(score, position, openings.ending_in[top]));
  }
  if (move.target == kFoundation) {
    send_home(start, position, move.source, move.card);
  } else {
    move_run(start, position, move.source, rank, move.target);
  }
  send_safe_cards(start, position);
  position.trail.last = move;
}

}  // namespace solitaire::open
