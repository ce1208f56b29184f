#include "beetle/plan.hpp"

#include "beetle/game.hpp"
#include "beetle/writer.hpp"
#include "search/depth_first.hpp"

namespace solitaire::beetle {

Solution solve(const Layout& layout, Strategy strategy, Budget& budget) {
  const Deal deal(layout);
  Game game(deal, {.safe_moves = true, .dead_ends = !strategy.plain});
  std::vector<Step> steps;
  const auto note = [&](Step step) { steps.push_back(step); };
  Position at = deal.start;
  budget.spend();
  game.settle(at, note);
  DepthFirst search(game, budget, at);
  if (search.run() != Outcome::won) return {Verdict::lost, {}};
  const std::vector<Position> path = search.path();
  for (std::size_t i = 1; i < path.size(); ++i) {
    note(path[i].step);
    game.play(at, path[i].step);
    game.settle(at, note);
  }
  return {Verdict::winnable, write_out(layout, steps)};
}

}  // namespace solitaire::beetle
