// The search by outline, bent on beating a win that is already known.
#pragma once

#include "open/game.hpp"

namespace solitaire::open {

// An outline is searched again when it is reached in fewer moves, and a line is dropped once it
// cannot be shorter than the known win. Every card goes home once, so only row moves count.
class ShortGame {
 public:
  using State = Position;
  using Key = solitaire::Key<2>;

  ShortGame(const Start& start, const Score& score, Budget& budget, int row_moves_to_beat)
      : game_{start, score}, fewest_(budget), to_beat_(row_moves_to_beat) {}

  Key key(const Position& position) const { return {position.outline, position.row_moves}; }
  bool won(const Position& position) const { return game_.won(position); }
  bool is_complete() const { return false; }
  int score(const Position& position) const { return game_.score(position); }

  template <class Emit>
  void expand(const Position& position, Emit emit) {
    const std::uint16_t* known = fewest_.find({position.outline});
    if (known && *known < position.row_moves) return;
    game_.expand(position, [&](const Position& next) {
      int least = next.row_moves;
      for (int row = 0; row < kRows; ++row) least += game_.score.blockers(row, next.buried[row]);
      if (least >= to_beat_) return;
      const auto [fewest, is_new] = fewest_.emplace({next.outline});
      if (!is_new && fewest <= next.row_moves) return;
      fewest = next.row_moves;
      emit(next);
    });
  }

 private:
  Game<Method::by_outline> game_;
  Table<solitaire::Key<1>, std::uint16_t> fewest_;
  int to_beat_;
};

}  // namespace solitaire::open
