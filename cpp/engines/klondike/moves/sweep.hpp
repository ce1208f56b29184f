// The search by moves.
//
// Positions with as many unmoved cards form a layer. A sweep goes down the layers, and expands the
// best position in each. One queue for all would spend itself on the deepest positions, though the
// mistake that dooms them mostly lies near the start.
#pragma once

#include <vector>

#include "engines/klondike/moves/game.hpp"
#include "engines/klondike/moves/score.hpp"
#include "engines/klondike/moves/seen.hpp"
#include "engines/klondike/ordering/ordering.hpp"
#include "search/finding.hpp"
#include "search/queue.hpp"

namespace solitaire::klondike {

class Sweep {
 public:
  using Win = Steps;

  Sweep(const Deal& deal, Budget& budget, Pruning pruning);

  // Goes on until it has spent at least `nodes` more.
  Outcome run(std::uint64_t nodes);

  Outcome outcome() const { return outcome_; }
  bool is_complete() const { return game_.is_complete(); }
  Steps win() const;

 private:
  // What the search by ordering has said of a position, or of one that leads to it or from it.
  enum class Prospect : std::uint8_t { unknown, alive, dead };

  // Kept apart from the positions, as lines are often walked back.
  struct Link {
    Index parent;
    Prospect prospect;
    std::uint16_t cleared;  // The dead ends found when it last followed none.
  };

  int next_layer() const;
  bool expand(Index index);
  void add(const Position& at, Index parent, int effort);
  bool follows_dead_end(Index index);
  bool find_dead_end(Index index);

  Game game_;
  Budget& budget_;
  DeadEnds dead_ends_;
  Score score_;
  Activity activity_;
  Seen seen_;
  List<Position> positions_;
  List<Link> links_;
  List<Index> next_;  // In the queue of its layer.
  std::array<Buckets<256>, kDeck + 1> layers_;
  std::uint64_t filled_ = 0;  // A bit for each layer that is not empty.
  int layer_ = 0;
  std::int64_t credit_;
  std::uint64_t dead_ends_found_ = 0;
  Index winner_ = kNoIndex;
  Outcome outcome_ = Outcome::paused;
};

}  // namespace solitaire::klondike
