// The search by outline, bent on beating a win that is already known.
#pragma once

#include "open/by_outline.hpp"

namespace solitaire::open {

// An outline is searched again when it is reached in fewer moves, and a line is dropped once it
// would be no shorter than the known win if each blocker moved once. Every card goes home once, so
// only the other moves count.
class ShortGame {
 public:
  using State = Position;
  using Key = solitaire::Key<3>;

  ShortGame(const Start& start, const Score& score, Budget& budget, int moves_to_beat)
      : game_{start, score}, fewest_(budget), to_beat_(moves_to_beat) {}

  Key key(const Position& position) const {
    const auto [progress, floors] = game_.key(position);
    return {progress, floors, position.moves};
  }
  bool won(const Position& position) const { return game_.won(position); }
  bool is_complete() const { return false; }
  int score(const Position& position) const { return game_.score(position); }

  template <class P>
  void take(P& position, Move step) const {
    game_.take(position, step);
  }

  template <class Emit>
  void expand(const Position& position, Emit emit) {
    const std::uint16_t* known = fewest_.find(game_.key(position));
    if (known && *known < position.moves) return;
    game_.expand(position, [&](const Position& next) {
      int least = next.moves;
      for (int row = 0; row < game_.start.rules.rows; ++row) {
        least += game_.score.blockers(row, next.heights[row]);
      }
      if (least >= to_beat_) return;
      const auto [fewest, is_new] = fewest_.emplace(game_.key(next));
      if (!is_new && fewest <= next.moves) return;
      fewest = next.moves;
      emit(next);
    });
  }

 private:
  ByOutline game_;
  Table<ByOutline::Key, std::uint16_t> fewest_;
  int to_beat_;
};

}  // namespace solitaire::open
