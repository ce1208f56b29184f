// What each feature of a position adds to its score.
#pragma once

#include <optional>

#include "rules/rules.hpp"

namespace solitaire::open {

// A base is ready if a parent is free, and a card in a cell is stranded if no parent is open.
struct Mobility {
  int no_cell, stranded, ready;
  int to_cell, to_card, to_floor, uncovers_ready;  // Only in a guess at a step.
};

// A blocker is a fixed card above a lower one; "low rank" is that of the lowest card under it.
struct Weights {
  int move, not_home, lowest_foundation;
  int occupied_row, no_empty_row, no_room, floor_per_rank, cell, cell_per_rank;
  int fixed, fixed_per_rank, over_parent, over_own_suit;
  int blocker, blocker_per_rank, blocker_per_low_rank, blocking_king;
  int on_blocker, on_blocker_per_low_rank, over_wanted, over_lowest, second_look;
  std::optional<Mobility>
      mobility{};  // This and guessing pay only where a position has many steps.
};

const Weights& weights_for(const Rules& rules);

// With much room there are bolder ones, which would lengthen the wins of a depth-first search.
const Weights& weights_for_best_first(const Rules& rules);

// At least as much room as in FreeCell.
constexpr bool is_roomy(const Rules& rules) {
  return rules.rows >= 8 && rules.cells >= 4 && rules.empty_row == EmptyRow::any;
}

}  // namespace solitaire::open
