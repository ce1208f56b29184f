#include "engines/open/shortest/deepening.hpp"

#include <algorithm>

#include "engines/open/steps.hpp"

namespace solitaire::open {
namespace {

// So many positions are expanded before the table is read, so that its cache misses overlap.
constexpr std::size_t kBatch = 8;
// With less slack, a position is sooner searched than judged by the outline game.
constexpr int kSlackToDoubt = 1;

}  // namespace

Deepening::Deepening(const Layout& layout, const Start& start, LowerBound& bound, const Keyed& root,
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

std::optional<Line> Deepening::advance() {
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
    if (slacks_.raise(SlackTable::Entry::of(next.position.key), next.slack)) stack_.push_back(next);
  }
  while (!stack_.empty() && stack_.back().is_expanded) stack_.pop_back();
  if (stack_.empty()) {
    root_.left = ++least_;
    ++root_.slack;
    stack_.push_back(root_);
  }
  return std::nullopt;
}

void Deepening::expand(Index at) {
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

bool Deepening::is_hopeless(Position position) {
  if (!prospects_) return false;
  tidy(start_, position);
  const auto hopeless = within_memory([&] { return prospects_->hopeless(position); });
  if (!hopeless) prospects_.reset();
  return hopeless.value_or(false);
}

}  // namespace solitaire::open
