#include "stock/plan.hpp"

#include <list>
#include <memory>
#include <optional>

#include "stock/lineup.hpp"
#include "stock/writing/polish.hpp"
#include "stock/writing/shorten.hpp"
#include "stock/writing/writer.hpp"

namespace solitaire::stock {
namespace {

constexpr std::uint64_t kNodesPerTurn = 256;

Finding<Moves> written(const Layout& layout, const Deal& deal, const Attempt& attempt) {
  return attempt.finding().written([&](const Steps& steps) -> std::optional<Moves> {
    if (!deal.allows_no_other_move) return std::nullopt;
    return write_out(layout, polish(deal, layout, steps));
  });
}

// A search of the lineup, begun at its first turn.
class Runner {
 public:
  Runner(const Layout& layout, const Entry& entry) : layout_(layout), entry_(entry) {}

  const Entry& entry() const { return entry_; }
  bool done() const { return done_; }

  // An expansion may hold a whole search by ordering, so the turn is counted by the budget.
  Finding<Moves> take_turn(Budget& budget) {
    if (!attempt_) begin(budget);
    Outcome outcome = Outcome::paused;
    for (const auto end = budget.nodes() + kNodesPerTurn;
         outcome == Outcome::paused && budget.nodes() < end;) {
      outcome = attempt_->run(8);
    }
    done_ = outcome != Outcome::paused;
    return written(layout_, *deal_, *attempt_);
  }

 private:
  void begin(Budget& budget) {
    deal_.emplace(layout_, entry_.rules, entry_.singly);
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

// Inconclusive if memory ran out. A search that fills it is dropped, and the others go on.
Finding<Moves> race(const Layout& layout, Budget& budget) {
  std::list<Runner> runners;
  for (const Entry& entry : lineup(layout.rules)) runners.emplace_back(layout, entry);
  const std::uint64_t start = budget.nodes();
  while (!runners.empty()) {
    for (auto runner = runners.begin(); runner != runners.end();) {
      const std::uint64_t spent = budget.nodes() - start;
      bool out = spent >= runner->entry().until;
      if (!out && (runner == runners.begin() || spent >= runner->entry().from)) {
        auto finding = within_memory([&] { return runner->take_turn(budget); });
        if (finding && finding->conclusive()) return *std::move(finding);
        out = !finding || runner->done();
      }
      runner = out ? runners.erase(runner) : std::next(runner);
    }
  }
  return Finding<Moves>::inconclusive();
}

Finding<Moves> search_depth_first(const Layout& layout, DeadEnds dead_ends, Budget& budget) {
  const Deal deal(layout, layout.rules);
  const auto attempt = depth_first(deal, budget, {.dead_ends = dead_ends});
  attempt->run(kToTheEnd);
  return written(layout, deal, *attempt);
}

Finding<Moves> settle(const Layout& layout, bool plain, Budget& budget) {
  if (plain) return search_depth_first(layout, DeadEnds::ignored, budget);
  if (auto finding = race(layout, budget); finding.conclusive()) return finding;
  return search_depth_first(layout, DeadEnds::quick, budget);
}

}  // namespace

Finding<Moves> solve(const Layout& layout, Strategy strategy, Budget& budget) {
  budget.spend();  // The start, which safe steps alone may win.
  Finding<Moves> finding = settle(layout, strategy.plain, budget);
  if (strategy.shorten && finding.won()) {
    until_a_limit([&] { shorten(layout, finding.win(), budget); });
  }
  return finding;
}

}  // namespace solitaire::stock
