#include "stock/attempt.hpp"

#include "search/best_first.hpp"
#include "search/depth_first.hpp"
#include "stock/moves/game.hpp"
#include "stock/ordering/ordering.hpp"

namespace solitaire::stock {
namespace {

template <class Search>
class ByMoves final : public Attempt {
 public:
  ByMoves(const Deal& deal, Budget& budget, Pruning pruning, int thrift)
      : game_(deal, budget, pruning, thrift), search_(game_, budget, game_.root()) {}

  Outcome run(std::uint64_t nodes) override { return search_.run(nodes); }

  Finding<Steps> finding() const override {
    return conclude(search_).written(
        [&](const auto& path) { return std::optional(game_.steps(path)); });
  }

 private:
  Game game_;
  Search search_;
};

class ByOrdering final : public Attempt {
 public:
  ByOrdering(const Deal& deal, Budget& budget, Pruning pruning)
      : deal_(deal), search_(deal, deal.start, trouble_, budget, pruning.learning) {}

  Outcome run(std::uint64_t nodes) override { return search_.run(nodes); }

  Finding<Steps> finding() const override {
    return conclude(search_).written([&](const Steps& steps) { return replayed(steps); });
  }

 private:
  std::optional<Steps> replayed(Steps steps) const {
    Position at = deal_.start;
    for (const Step step : steps) {
      if (!is_legal(deal_, at, step)) return std::nullopt;
      play(deal_, at, step);
    }
    make_safe_steps(deal_, at, [&](Step step) { steps.push_back(step); });
    return steps;
  }

  const Deal& deal_;
  Trouble trouble_;
  Ordering search_;
};

}  // namespace

std::unique_ptr<Attempt> by_ordering(const Deal& deal, Budget& budget, Pruning pruning) {
  return std::make_unique<ByOrdering>(deal, budget, pruning);
}

std::unique_ptr<Attempt> best_first(const Deal& deal, Budget& budget, Pruning pruning, int thrift) {
  return std::make_unique<ByMoves<BestFirst<Game>>>(deal, budget, pruning, thrift);
}

std::unique_ptr<Attempt> depth_first(const Deal& deal, Budget& budget, Pruning pruning) {
  return std::make_unique<ByMoves<DepthFirst<Game>>>(deal, budget, pruning, 0);
}

}  // namespace solitaire::stock
