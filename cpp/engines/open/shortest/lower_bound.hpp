// The fewest paid moves that could win, if there were always somewhere to put a run.
//
// Take each row as runs, each as long as it can be. A move lifts cards of only one run that has not
// been touched yet, since no such run builds on the one under it. So a win pays at least once for
// each run that it touches. An untouched run goes home from where it lies, and it *waits* for every
// run that lies above a lower card of a suit that it holds: that run must be gone first.
//
// A run that waits for itself is *forced* to move. Where cards move singly, each of its cards that
// waits so is forced. Among the other runs, every ring of waits must lose one of its runs.
#pragma once

#include "engines/open/position.hpp"
#include "search/storage.hpp"

namespace solitaire::open {

// Moves home change neither the forced runs nor the rings: a card that can go waits for nothing.
struct Tally {
  int forced = 0;
  Cards suspects = 0;  // Cards of the other runs that are as at the start, and in a ring then.
};

class LowerBound {
 public:
  LowerBound(const Layout& layout, const Start& start, Budget& budget, int log_of_slots);

  Tally tally(const Position& position) const {
    Tally sum;
    for (int row = 0; row < start_.rules.rows; ++row) {
      const Level& level = levels_[row][position.heights[row]];
      sum.forced += level.below.forced;
      sum.suspects |= level.below.suspects;
      add(sum, level, position.runs[row]);
    }
    return sum;
  }

  // The tally after a paid move, from the tally before it.
  Tally after(Tally sum, const Position& position, Move move) const {
    Cards lifted = only(move.card);
    if (is_row(move.source)) {
      const Cards run = position.runs[move.source];
      lifted = run & (2 * lifted - 1);
      replace(sum, levels_[move.source][position.heights[move.source]], run, run ^ lifted);
    }
    if (is_row(move.target)) {
      const Cards run = position.runs[move.target];
      replace(sum, levels_[move.target][position.heights[move.target]], run, run | lifted);
    }
    sum.suspects &= ~position.home;
    return sum;
  }

  // The cards whose move may lower the bound: it must lift a suspect, or what forces its run. The
  // buried cards are among them, since moves home may uncover one.
  Cards helpful(const Tally& sum, const Position& position) const {
    Cards cards = ~(position.open | position.home);
    for (int row = 0; row < start_.rules.rows; ++row) {
      const Cards run = position.runs[row];
      const Cards culprits = run & (levels_[row][position.heights[row]].waiting | sum.suspects);
      cards |= run & (culprits | -culprits);
    }
    return cards;
  }

  // The fewest runs whose loss leaves no ring.
  int to_break(Cards suspects) {
    const std::uint64_t slot = known_[slot_of(suspects)];
    return (slot & kAllCards) == suspects ? static_cast<int>(slot >> kDeck) : work_out(suspects);
  }

  int operator()(const Tally& sum) { return sum.forced + to_break(sum.suspects); }

  // The cards that wait for whatever lies at this height.
  Cards waiting(int row, int height) const { return levels_[row][height].waiting; }

 private:
  struct Level {
    Cards waiting = 0;
    Cards suspects = 0;  // Of the run that lay here at the start.
    Tally below;
  };

  int forced(const Level& level, Cards run) const {
    return singly_ ? count(run & level.waiting) : (run & level.waiting) != 0;
  }

  void add(Tally& sum, const Level& level, Cards run) const {
    sum.forced += forced(level, run);
    sum.suspects |= run & level.waiting ? 0 : run & level.suspects;
  }

  void replace(Tally& sum, const Level& level, Cards run, Cards by) const {
    sum.forced -= forced(level, run);
    sum.suspects &= ~level.suspects;
    add(sum, level, by);
  }

  std::size_t slot_of(Cards cards) const {
    return static_cast<std::size_t>(cards * 0x9E3779B97F4A7C15 >> shift_);
  }

  Cards in_rings(Cards cards) const;
  int work_out(Cards suspects);

  const Start& start_;
  Budget& budget_;
  const bool singly_;
  const int shift_;
  std::array<std::array<Level, kDeck + 1>, kMostRows> levels_;  // By row and by height.
  std::array<Cards, kDeck> run_of_{};                           // As at the start.
  std::array<Cards, kDeck> waits_for_{};
  std::array<Cards, kSuits> suits_{};
  std::uint32_t worked_out_ = 0;
  Block<std::uint64_t> known_;  // Suspects, and above them the answer. A newer one takes the slot.
};

}  // namespace solitaire::open
