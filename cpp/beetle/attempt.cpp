#include "beetle/attempt.hpp"

#include "beetle/game.hpp"
#include "beetle/ordering.hpp"
#include "search/best_first.hpp"
#include "search/depth_first.hpp"

namespace solitaire::beetle {
namespace {

template <class Search>
class ByMoves final : public Attempt {
 public:
  ByMoves(const Deal& deal, Budget& budget, Pruning pruning, int thrift)
      : game_(deal, budget, pruning, thrift), search_(game_, budget, game_.root()) {}

  Outcome run(std::uint64_t nodes) override { return search_.run(nodes); }
  std::optional<Steps> steps() const override { return game_.steps(search_.path()); }

 private:
  Game game_;
  Search search_;
};

class ByOrdering final : public Attempt {
 public:
  ByOrdering(const Deal& deal, Budget& budget, Pruning pruning)
      : deal_(deal),
        game_(deal, deal.start, trouble_, budget, pruning.learning),
        search_(game_, budget, game_.root()) {}

  Outcome run(std::uint64_t nodes) override { return search_.run(nodes); }

  std::optional<Steps> steps() const override {
    Steps steps = game_.steps();
    Position at = deal_.start;
    for (const Step step : steps) {
      if (!is_legal(deal_, at, step)) return std::nullopt;
      play(deal_, at, step);
    }
    make_safe_steps(deal_, at, [&](Step step) { steps.push_back(step); });
    return steps;
  }

 private:
  const Deal& deal_;
  Trouble trouble_;
  Ordering game_;
  DepthFirst<Ordering> search_;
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

}  // namespace solitaire::beetle
