// What each feature of a position adds to its estimate.
#pragma once

#include "rules/rules.hpp"

namespace solitaire::open {

// A blocker is a fixed card above a lower one; "low rank" is that of the lowest card under it. A
// base can move if a parent is uncovered. Depths are counted in runs.
struct Factors {
  int forced, ring, not_home, lowest_foundation;
  int fixed, fixed_per_rank, over_parent;
  int blocker, blocker_per_rank, blocker_per_low_rank, blocking_king;
  int on_blocker, on_blocker_per_low_rank, on_forced, blocking_top;
  int occupied_row, floor_per_rank, no_empty_row, one_empty_row, no_room, shallowest_row;
  int cell, cell_per_rank, over_wanted, over_lowest, shallowest_wanted;
  int can_move, forced_can_move, next_can_move, can_empty;
};

const Factors& factors_for(const Rules& rules);

}  // namespace solitaire::open
