#include "open/plan.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>

#include "open/game.hpp"
#include "open/polish.hpp"
#include "open/short_game.hpp"
#include "open/suit_flow.hpp"
#include "search/best_first.hpp"
#include "search/depth_first.hpp"
#include "search/ordered.hpp"

namespace solitaire::open {
namespace {

constexpr std::uint64_t kLeastNodesAlongRoute = 400'000;
constexpr std::array kMoveWeightsToShorten{125, 150, 200, 300};  // Percent.
constexpr std::uint64_t kNodesToShorten = 10'000;                // For each weight.

using Line = std::vector<Position>;  // From the root to a win.
using Found = Finding<Line>;

int pretended_rank(const Found& found) {
  return found.won() ? found.win().back().trail.pretended_rank : 0;
}

class Plan {
 public:
  Plan(const Layout& layout, Budget& budget)
      : layout_(layout),
        budget_(budget),
        start_(layout),
        score_(layout, start_),
        root_(layout, start_) {
    send_safe_cards(start_, root_);
  }

  // Each step is dearer than the one before, and is needed by far fewer boards.
  Finding<Moves> automatic() {
    Prospects prospects(start_, score_, budget_);
    if (auto finding = prospects.judge(root_); finding.refuted()) return finding;

    Found found = by_outline();
    if (found.won()) return written(found);

    found = win_or_refute(Game<Method::by_ranks>{start_, score_, &prospects});
    if (pretended_rank(found)) {
      const auto flow = [&] { return flow_suits(start_, score_, prospects, root_, budget_); };
      if (auto finding = within_memory(flow); finding && finding->refuted()) return *finding;
    }

    // Each round adds a rank, and with all ranks suited there is nothing left to pretend.
    for (Cards suited = 0; pretended_rank(found);) {
      suited |= of_rank(pretended_rank(found));
      const Game<Method::by_suits> game{start_, score_, &prospects, suited};
      found = within_memory([&] { return along(found, game); }).value_or(Found::inconclusive());
      if (!found.won()) found = win_or_refute(game);
    }
    Finding<Moves> finding = written(found);
    if (finding.won()) until_a_limit([&] { polish(layout_, finding.win(), budget_); });
    return finding;
  }

  Finding<Moves> plain() {
    return written(depth_first(Game<Method::by_suits>{start_, score_, nullptr, kAllCards}));
  }

  // Searches again, each time counting a move for more.
  void shorten(std::vector<Move>& best) {
    polish(layout_, best, budget_);
    for (const int percent : kMoveWeightsToShorten) {
      const Score score = score_.with_move_weight(percent);
      const auto row_moves =
          std::ssize(best) - std::ranges::count(best, kFoundation, &Move::target);
      ShortGame game(start_, score, budget_, static_cast<int>(row_moves));
      const Found found = run_for(BestFirst(game, budget_, root_), kNodesToShorten);
      if (!found.won()) continue;
      best = written(found).win();
      polish(layout_, best, budget_);
    }
  }

 private:
  Found by_outline() {
    Game<Method::by_outline> game{start_, score_};
    return within_memory([&] { return run_for(BestFirst(game, budget_, root_)); })
        .value_or(Found::inconclusive());
  }

  // A real win often digs out the buried cards in the same order as a pretended one, and that
  // is a much smaller space in which to refine.
  Found along(Found found, Game<Method::by_suits> game) {
    std::vector<Buried> route;
    for (const Position& step : found.win()) {
      if (route.empty() || route.back() != step.buried) route.push_back(step.buried);
    }
    game.route = route;
    const std::uint64_t nodes = std::max(kLeastNodesAlongRoute, budget_.nodes() / 2);
    while (pretended_rank(found)) {
      game.suited |= of_rank(pretended_rank(found));
      found = best_first(game, nodes);
    }
    return found;
  }

  // A real win; failing that, a pretended one; failing that, a refutation.
  // Best-first keeps whole positions. When they no longer fit, depth-first keeps only keys.
  Found win_or_refute(auto game) {
    if (!cramped_) {
      if (auto found = within_memory([&] { return best_first(game); })) return *std::move(found);
      cramped_ = true;
    }
    if (Found found = depth_first(game); found.conclusive()) return found;
    game.pretend = true;
    return depth_first(game);
  }

  Found best_first(auto game, std::uint64_t nodes = kToTheEnd) {
    BestFirst search(game, budget_, root_);
    if (search.run(nodes) != Outcome::exhausted) return conclude(search);
    game.pretend = true;
    search.reopen();
    return run_for(search, nodes);
  }

  Found depth_first(auto game) {
    Ordered ordered(game);
    return run_for(DepthFirst(ordered, budget_, root_));
  }

  Finding<Moves> written(const Found& found) const {
    return found.written([&](const Line& line) {
      Scribe scribe{Position(layout_, start_), {}};
      scribe.moves.reserve(2 * kDeck);
      send_safe_cards(start_, scribe);
      for (std::size_t i = 1; i < line.size(); ++i) {
        carry(start_, score_, Openings(scribe), scribe, line[i].trail.last);
      }
      return std::optional(std::move(scribe.moves));
    });
  }

  const Layout& layout_;
  Budget& budget_;
  const Start start_;
  const Score score_;
  Position root_;
  bool cramped_ = false;
};

}  // namespace

Finding<Moves> solve(const Layout& layout, Strategy strategy, Budget& budget) {
  if (layout.rules != Rules{}) throw std::invalid_argument("these rules cannot be searched yet");
  Plan plan(layout, budget);
  Finding<Moves> finding = strategy.plain ? plan.plain() : plan.automatic();
  if (strategy.shorten && finding.won()) until_a_limit([&] { plan.shorten(finding.win()); });
  return finding;
}

}  // namespace solitaire::open
