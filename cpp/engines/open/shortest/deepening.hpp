// IDA*: raises the lower bound, one move a round, until it meets a win.
#pragma once

#include <algorithm>
#include <optional>

#include "engines/open/prospects.hpp"
#include "engines/open/shortest/lower_bound.hpp"
#include "engines/open/shortest/paid_moves.hpp"
#include "engines/open/shortest/slack_table.hpp"
#include "engines/open/steps.hpp"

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
            Budget& budget)
      : start_(start),
        bound_(bound),
        score_(layout, start),
        paid_moves_(start, budget),
        slacks_(budget),
        root_{root, bound.tally(root), {}, 0, 0, 0},
        least_(bound(root_.tally)) {
    within_memory([&] { return &prospects_.emplace(start, score_, budget); });
    root_.left = least_;
    stack_.push_back(root_);
  }

  // No line costs less.
  int least() const { return least_; }

  // Searches a little further. A line that it gives costs `least()`. After that, or after a limit,
  // it must not be asked again.
  std::optional<Line> advance() {
    successors_.clear();
    const std::size_t last = stack_.size() - std::min(stack_.size(), kBatch);
    for (auto at = static_cast<Index>(stack_.size()); at-- > last && !stack_[at].is_expanded;) {
      Node& node = stack_[at];
      node.is_expanded = true;
      if (node.left > 0) {
        expand(at);
      } else if (is_over(start_, node.position)) {
        return path_to(stack_, at, &Node::paid, 0);
      }
    }
    for (const Node& next : successors_) {
      if (slacks_.raise(SlackTable::Entry::of(next.position.key), next.slack))
        stack_.push_back(next);
    }
    while (!stack_.empty() && stack_.back().is_expanded) stack_.pop_back();
    if (stack_.empty()) {
      root_.left = ++least_;
      ++root_.slack;
      stack_.push_back(root_);
    }
    return std::nullopt;
  }

 private:
  // So many positions are expanded before the table is read, so that its cache misses overlap.
  static constexpr std::size_t kBatch = 8;
  // With less slack, a position is sooner searched than judged by the outline game.
  static constexpr int kSlackToDoubt = 1;

  struct Node {
    Keyed position;
    Tally tally;
    PaidMove paid;  // That led here.
    Index parent;   // It stays on the stack under its successors.
    int left;       // To pay.
    int slack;
    bool is_expanded = false;
  };

  void expand(Index at) {
    const Node& node = stack_[at];
    if (node.slack >= kSlackToDoubt && is_hopeless(node.position)) return;
    // With no slack, a move that does not lower the bound leaves the line over its limit.
    const Cards cards = node.slack ? kAllCards : bound_.helpful(node.tally, node.position);
    paid_moves_.each_from(node.position, cards, [&](const Keyed& from, Move move) {
      const PaidMove paid{from.home, move};
      const Tally tally = bound_.after(node.tally, from, move);
      const int left = node.left - paid.cost(), slack = left - bound_(tally);
      if (slack < 0) return;
      Keyed& next = successors_.emplace_back(from, tally, paid, at, left, slack).position;
      pay(start_, next, move);
      slacks_.prefetch(SlackTable::Entry::of(next.key));
    });
  }

  bool is_hopeless(Position position) {
    if (!prospects_) return false;
    tidy(start_, position);
    const auto hopeless = within_memory([&] { return prospects_->hopeless(position); });
    if (!hopeless) prospects_.reset();
    return hopeless.value_or(false);
  }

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
