#include "beetle/plan.hpp"

#include <list>
#include <memory>
#include <optional>

#include "beetle/lineup.hpp"
#include "beetle/polish.hpp"
#include "beetle/shorten.hpp"
#include "beetle/writer.hpp"

namespace solitaire::beetle {
namespace {

constexpr std::uint64_t kNodesPerTurn = 256;

// A search of the lineup, begun at its first turn.
class Runner {
 public:
  Runner(const Layout& layout, const Entry& entry) : layout_(layout), entry_(entry) {}

  const Entry& entry() const { return entry_; }
  bool done() const { return done_; }

  // An expansion may hold a whole search by ordering, so the turn is counted by the budget.
  std::optional<Solution> take_turn(Budget& budget) {
    if (!attempt_) begin(budget);
    Outcome outcome = Outcome::paused;
    for (const auto end = budget.nodes() + kNodesPerTurn;
         outcome == Outcome::paused && budget.nodes() < end;) {
      outcome = attempt_->run(8);
    }
    done_ = outcome != Outcome::paused;
    if (outcome == Outcome::exhausted && entry_.proves != Proves::wins) {
      return Solution{Verdict::lost, {}};
    }
    if (outcome != Outcome::won || entry_.proves == Proves::losses) return std::nullopt;
    const auto steps = attempt_->steps();
    if (!steps) return std::nullopt;
    return Solution{Verdict::winnable, write_out(layout_, polish(*deal_, layout_, *steps))};
  }

 private:
  void begin(Budget& budget) {
    deal_.emplace(layout_, entry_.rules).singly = entry_.singly;
    const DeadEnds effort = entry_.method == Method::moves ? DeadEnds::quick : DeadEnds::thorough;
    attempt_ = entry_.method == Method::ordering
                   ? by_ordering(*deal_, budget)
                   : best_first(*deal_, budget, {.dead_ends = effort});
  }

  const Layout& layout_;
  Entry entry_;
  std::optional<Deal> deal_;
  std::unique_ptr<Attempt> attempt_;
  bool done_ = false;
};

// None if memory ran out. A search that fills it is dropped, and the others go on.
std::optional<Solution> race(const Layout& layout, Budget& budget) {
  std::list<Runner> runners;
  for (const Entry& entry : lineup(*layout.stock_rules)) runners.emplace_back(layout, entry);
  const std::uint64_t start = budget.nodes();
  while (!runners.empty()) {
    for (auto runner = runners.begin(); runner != runners.end();) {
      const std::uint64_t spent = budget.nodes() - start;
      bool out = spent >= runner->entry().until;
      if (!out && (runner == runners.begin() || spent >= runner->entry().from)) {
        try {
          if (auto solution = runner->take_turn(budget)) return solution;
          out = runner->done();
        } catch (const Stopped& stopped) {
          if (stopped.reason != Stop::memory) throw;
          out = true;
        }
      }
      runner = out ? runners.erase(runner) : std::next(runner);
    }
  }
  return std::nullopt;
}

Solution search_depth_first(const Layout& layout, DeadEnds dead_ends, Budget& budget) {
  const Deal deal(layout, *layout.stock_rules);
  const auto attempt = depth_first(deal, budget, {.dead_ends = dead_ends});
  if (attempt->run(kToTheEnd) == Outcome::exhausted) return {Verdict::lost, {}};
  return {Verdict::winnable, write_out(layout, polish(deal, layout, *attempt->steps()))};
}

Solution settle(const Layout& layout, bool plain, Budget& budget) {
  if (plain) return search_depth_first(layout, DeadEnds::ignored, budget);
  if (auto solution = race(layout, budget)) return *solution;
  return search_depth_first(layout, DeadEnds::quick, budget);
}

}  // namespace

Solution solve(const Layout& layout, Strategy strategy, Budget& budget) {
  budget.spend();  // The start, which safe steps alone may win.
  Solution solution = settle(layout, strategy.plain, budget);
  if (strategy.shorten && solution.verdict == Verdict::winnable) {
    until_a_limit([&] { shorten(layout, solution.moves, budget); });
  }
  return solution;
}

}  // namespace solitaire::beetle
