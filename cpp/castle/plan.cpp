#include "castle/plan.hpp"

#include <algorithm>
#include <optional>

#include "castle/game.hpp"
#include "castle/polish.hpp"
#include "castle/short_game.hpp"
#include "castle/suit_flow.hpp"
#include "search/best_first.hpp"
#include "search/depth_first.hpp"
#include "search/ordered.hpp"

namespace solitaire::castle {
namespace {

constexpr std::uint64_t kLeastNodesAlongRoute = 400'000;
constexpr std::array kMoveWeightsToShorten{125, 150, 200, 300};  // Percent.
constexpr std::uint64_t kNodesToShorten = 10'000;                // For each weight.

struct Step {
  Trail trail;
  Buried buried;
};

// From the root to a win; empty if a search found none.
using Line = std::vector<Step>;

int pretended_rank(const Line& line) { return line.empty() ? 0 : line.back().trail.pretended_rank; }

Line run(auto& search, std::uint64_t nodes = kToTheEnd) {
  if (search.run(nodes) != Outcome::won) return {};
  return search.path(
      [](const Position& position) { return Step{position.trail, position.buried}; });
}

class Plan {
 public:
  Plan(const Layout& layout, Budget& budget)
      : layout_(layout),
        budget_(budget),
        start_(layout),
        score_(layout, start_),
        root_(layout, start_) {
    settle(start_, root_);
  }

  // Each step is dearer than the one before, and is needed by far fewer boards.
  Solution automatic() {
    Prospects prospects(start_, score_, budget_);
    if (prospects.hopeless(root_)) return {Verdict::lost, {}};

    Line line = by_outline();
    if (!line.empty()) return written(line);

    line = win_or_refute(Game<2>{start_, score_, &prospects});
    if (pretended_rank(line) && suits_refute(prospects)) return {Verdict::lost, {}};

    // Each round adds a rank, and with all ranks suited there is nothing left to pretend.
    for (Cards suited = 0; pretended_rank(line);) {
      suited |= of_rank(pretended_rank(line));
      const Game<4> game{start_, score_, &prospects, suited};
      line = within_memory([&] { return along(line, game); }).value_or(Line{});
      if (line.empty()) line = win_or_refute(game);
    }
    Solution solution = written(line);
    until_a_limit([&] { polish(layout_, solution.moves, budget_); });
    return solution;
  }

  Solution plain() { return written(depth_first(Game<4>{start_, score_, nullptr, kAllCards})); }

  // Searches again, each time counting a move for more.
  void shorten(std::vector<Move>& best) {
    polish(layout_, best, budget_);
    for (const int percent : kMoveWeightsToShorten) {
      const Score score = score_.with_move_weight(percent);
      const auto row_moves =
          std::ssize(best) - std::ranges::count(best, kFoundation, &Move::target);
      ShortGame game(start_, score, budget_, static_cast<int>(row_moves));
      BestFirst search(game, budget_, root_);
      const Line line = run(search, kNodesToShorten);
      if (line.empty()) continue;
      best = written(line).moves;
      polish(layout_, best, budget_);
    }
  }

 private:
  // An empty line proves nothing here.
  Line by_outline() {
    const auto search_all = [&] {
      Game<1> game{start_, score_};
      BestFirst search(game, budget_, root_);
      return run(search);
    };
    return within_memory(search_all).value_or(Line{});
  }

  // A real win often digs out the buried cards in the same order as a pretended one, and that
  // is a much smaller space in which to refine. An empty line proves nothing here either.
  Line along(Line line, Game<4> game) {
    std::vector<Buried> route;
    for (const Step& step : line) {
      if (route.empty() || route.back() != step.buried) route.push_back(step.buried);
    }
    game.route = route;
    const std::uint64_t nodes = std::max(kLeastNodesAlongRoute, budget_.nodes() / 2);
    while (pretended_rank(line)) {
      game.suited |= of_rank(pretended_rank(line));
      line = best_first(game, nodes);
    }
    return line;
  }

  // A real win; failing that, a pretended one; failing that, the board is lost.
  // Best-first keeps whole positions. When they no longer fit, depth-first keeps only keys.
  Line win_or_refute(auto game) {
    if (!cramped_) {
      if (auto line = within_memory([&] { return best_first(game); })) return *std::move(line);
      cramped_ = true;
    }
    if (Line line = depth_first(game); !line.empty()) return line;
    game.pretend = true;
    return depth_first(game);
  }

  Line best_first(auto game, std::uint64_t nodes = kToTheEnd) {
    BestFirst search(game, budget_, root_);
    if (search.run(nodes) == Outcome::exhausted) {
      game.pretend = true;
      search.reopen();
      return run(search, nodes);
    }
    return run(search, 0);
  }

  Line depth_first(auto game) {
    Ordered ordered(game);
    DepthFirst search(ordered, budget_, root_);
    return run(search);
  }

  bool suits_refute(Prospects& prospects) {
    const auto flow = [&] {
      return suit_flow_proves_loss(start_, score_, prospects, root_, budget_);
    };
    return within_memory(flow).value_or(false);
  }

  Solution written(const Line& line) const {
    if (line.empty()) return {Verdict::lost, {}};
    Scribe scribe{Position(layout_, start_), {}};
    scribe.moves.reserve(2 * kDeck);
    settle(start_, scribe);
    for (std::size_t i = 1; i < line.size(); ++i) {
      carry(start_, score_, Openings(scribe), scribe, line[i].trail.last);
    }
    return {Verdict::winnable, std::move(scribe.moves)};
  }

  const Layout& layout_;
  Budget& budget_;
  const Start start_;
  const Score score_;
  Position root_;
  bool cramped_ = false;
};

}  // namespace

Solution solve(const Layout& layout, Strategy strategy, Budget& budget) {
  Plan plan(layout, budget);
  Solution solution = strategy.plain ? plan.plain() : plan.automatic();
  if (strategy.shorten && solution.verdict == Verdict::winnable) {
    until_a_limit([&] { plan.shorten(solution.moves); });
  }
  return solution;
}

}  // namespace solitaire::castle
