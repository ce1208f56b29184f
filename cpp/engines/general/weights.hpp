// What the score of a position counts. Lower is better.
#pragma once

#include "rules/rules.hpp"

namespace solitaire::general {

struct Weights {
  int left;       // A card that is not home.
  int down;       // One that is face down.
  int blocking;   // One over a card of its row that goes home sooner.
  int misfit;     // One on a card that it could not be built on.
  int off_suit;   // One that is built on another suit.
  int row;        // A row in use.
  int cell;       // A card in a cell.
  int reserve;    // One in the reserve.
  int talon;      // One in the waste, or in a stock that comes round.
  int kin_block;  // One over a card of its own suit that goes home sooner.
  int burying;    // In eighths, for each rank by which a blocked card is below a King.
  int floor;      // In quarters, likewise for the bottom card of a row.
  int on_hidden;  // A misfit in a row that has face-down cards.
  int depth;      // Sixteen steps, in the best-first search.
};

Weights weights_for(const Rules& rules);

}  // namespace solitaire::general
