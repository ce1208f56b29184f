// What each feature of a position adds to its score.
#pragma once

#include "rules/rules.hpp"

namespace solitaire::open {

// A blocker is a fixed card above a lower one; "low rank" is that of the lowest card under it.
struct Weights {
  int move, not_home, lowest_foundation;
  int occupied_row, no_empty_row, no_room, floor_per_rank, cell, cell_per_rank;
  int fixed, fixed_per_rank, over_parent, over_own_suit;
  int blocker, blocker_per_rank, blocker_per_low_rank, blocking_king;
  int on_blocker, on_blocker_per_low_rank, over_wanted, over_lowest, second_look;
};

const Weights& weights_for(const Rules& rules);

}  // namespace solitaire::open
