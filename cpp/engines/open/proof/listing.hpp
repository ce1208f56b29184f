// The boxes of a lost board, as the lines of a proof.
#pragma once

#include <string>

#include "engines/open/suits/by_suits.hpp"

namespace solitaire::open {

struct Listing {
  std::string text;
  std::uint64_t moves = 0;  // The search's steps, each counted once for every box at its start.
};

// The search must have run out. Each region is listed with its boxes, cut down to the ranks whose
// suits keep play from going further.
Listing list_boxes(const Start& start, const BySuits& search, Budget& budget);

}  // namespace solitaire::open
