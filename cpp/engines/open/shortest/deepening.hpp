// IDA*: raises the lower bound, one move a round, until it meets a win.
#pragma once

#include <optional>

#include "engines/open/prospects.hpp"
#include "engines/open/shortest/lower_bound.hpp"
#include "engines/open/shortest/paid_moves.hpp"
#include "engines/open/shortest/slack_table.hpp"

namespace solitaire::open {

// A round looks, depth-first, at every line that the bound lets cost at most `least()`. What is
// left of that at a position, beyond its own bound, is its slack.
//
// A position is passed over if it was stacked before with as much slack. No win is missed so: of
// the stacked positions that have slack enough to win, take one nearest to the win. Its next
// position has slack enough too and is nearer, so it is stacked, now or before. Thus a round that
// finds no win has stacked no such position, and what it leaves in the table holds for later ones.
// A win is looked for only where no move is left to spend, since no line costs less than `least()`.
class Deepening {
 public:
  Deepening(const Layout& layout, const Start& start, LowerBound& bound, const Keyed& root,
            Budget& budget);

  // No line costs less.
  int least() const { return least_; }

  // Searches a little further. A line that it gives costs `least()`. After that, or after a limit,
  // it must not be asked again.
  std::optional<Line> advance();

 private:
  struct Node {
    Keyed position;
    Tally tally;
    PaidMove paid;  // That led here.
    Index parent;   // It stays on the stack under its successors.
    int left;       // To pay.
    int slack;
    bool is_expanded = false;
  };

  void expand(Index at);
  bool is_hopeless(Position position);

  const Start& start_;
  LowerBound& bound_;
  const Score score_;
  std::optional<Prospects> prospects_;
  PaidMoves paid_moves_;
  SlackTable slacks_;
  Node root_;
  int least_;
  std::vector<Node> stack_, successors_;  // A few batches for each paid move of the line.
};

}  // namespace solitaire::open
