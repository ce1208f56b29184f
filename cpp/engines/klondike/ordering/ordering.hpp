// The search by ordering, for empty_row "king".
#pragma once

#include "engines/klondike/ordering/conflict_search.hpp"
#include "engines/klondike/ordering/incremental_relaxation.hpp"

namespace solitaire::klondike {

// The start need not be the deal's; a refutation is then of that position.
class Ordering {
 public:
  using Win = Steps;

  Ordering(const Deal& deal, const Position& start, Activity& activity, Budget& budget,
           bool learning = true)
      : deal_(deal), relaxation_(deal, start), search_(relaxation_, activity, budget, learning) {}

  Outcome run(std::uint64_t nodes) { return search_.run(nodes); }
  Outcome outcome() const { return search_.outcome(); }
  bool is_complete() const { return deal_.allows_every_move; }
  // Whether the easy game's steps are real ones is for the caller to check.
  const Steps& win() const { return relaxation_.steps(); }

 private:
  const Deal& deal_;
  IncrementalRelaxation relaxation_;
  ConflictSearch<IncrementalRelaxation> search_;
};

}  // namespace solitaire::klondike
