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

constexpr std::array kMoveWeightsToShorten{125, 150, 200, 300};  // Percent.
constexpr std::uint64_t kNodesToShorten = 10'000;                // For each weight.

// The positions from the root to a win; empty for a loss.
using Line = std::vector<Position>;

bool is_real(const Line& line) { return line.empty() || line.back().pretences == 0; }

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
    if (const Line line = within_memory([&] { return by_outline(); }).value_or(Line{});
        !line.empty()) {
      return written(line);
    }
    Cards suited = 0;
    Line line = by_ranks(prospects, suited);
    if (!is_real(line) && suits_refute(prospects)) return {Verdict::lost, {}};
    // Each round adds a rank, and with all ranks suited there is nothing left to pretend.
    while (!is_real(line)) {
      suited |= of_rank(line.back().first_pretence);
      line = by_ranks(prospects, suited);
    }
    Solution solution = written(line);
    until_a_limit([&] { polish(layout_, solution.moves, budget_); });
    return solution;
  }

  Solution plain() { return written(depth_first(Game<3>{start_, score_, nullptr, kAllSuited})); }

  // Searches again, each time counting a move for more.
  void shorten(std::vector<Move>& best) {
    until_a_limit([&] {
      polish(layout_, best, budget_);
      for (const int percent : kMoveWeightsToShorten) {
        const Score score = score_.with_move_weight(percent);
        const auto row_moves =
            std::ranges::count_if(best, [](Move move) { return move.target != kFoundation; });
        ShortGame game(start_, score, budget_, static_cast<int>(row_moves));
        BestFirst search(game, budget_, root_);
        if (search.run(kNodesToShorten) != Outcome::won) continue;
        best = written(search.path()).moves;
        polish(layout_, best, budget_);
      }
    });
  }

 private:
  // A win, or nothing, which proves nothing.
  Line by_outline() {
    Game<1> game{start_, score_};
    BestFirst search(game, budget_, root_);
    return search.run() == Outcome::won ? search.path() : Line{};
  }

  // A real win, a win with pretences, or a loss.
  Line by_ranks(Prospects& prospects, Cards suited) {
    if (std::popcount(suited) <= kSuits * kMostRanksInTwoWords) {
      return honest_then_pretending(Game<2>{start_, score_, &prospects, suited});
    }
    return honest_then_pretending(Game<3>{start_, score_, &prospects, suited});
  }

  // Best-first keeps whole positions; when they no longer fit, depth-first keeps only keys.
  template <class G>
  Line honest_then_pretending(G game) {
    if (!cramped_) {
      if (auto line = within_memory([&] { return best_first(game); })) return *std::move(line);
      cramped_ = true;
    }
    if (Line line = depth_first(game); !line.empty()) return line;
    game.pretend = true;
    return depth_first(game);
  }

  template <class G>
  Line best_first(G game) {
    BestFirst search(game, budget_, root_);
    if (search.run() == Outcome::won) return search.path();
    game.pretend = true;
    search.reopen();
    return search.run() == Outcome::won ? search.path() : Line{};
  }

  template <class G>
  Line depth_first(G game) {
    Ordered ordered(game);
    DepthFirst search(ordered, budget_, root_);
    return search.run() == Outcome::won ? search.path() : Line{};
  }

  bool suits_refute(Prospects& prospects) {
    return within_memory(
               [&] { return suit_flow_proves_loss(start_, score_, prospects, root_, budget_); })
        .value_or(false);
  }

  Solution written(const Line& line) const {
    if (line.empty()) return {Verdict::lost, {}};
    Scribe scribe{Position(layout_, start_), {}};
    scribe.moves.reserve(2 * kDeck);
    settle(start_, scribe);
    for (std::size_t i = 1; i < line.size(); ++i) {
      carry(start_, score_, Openings(scribe), scribe, line[i].last);
    }
    return {Verdict::winnable, std::move(scribe.moves)};
  }

  template <class Step>
  static auto within_memory(Step step) -> std::optional<decltype(step())> {
    try {
      return step();
    } catch (const Stopped& stopped) {
      if (stopped.reason != Stop::memory) throw;
      return std::nullopt;
    }
  }

  // For work on a win that is already in hand.
  template <class Step>
  static void until_a_limit(Step step) {
    try {
      step();
    } catch (const Stopped&) {
    }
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
  if (strategy.shorten && solution.verdict == Verdict::winnable) plan.shorten(solution.moves);
  return solution;
}

}  // namespace solitaire::castle
