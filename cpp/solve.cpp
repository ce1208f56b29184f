#include "solve.hpp"

#include <new>
#include <stdexcept>
#include <utility>

#include "engines/klondike/plan.hpp"
#include "engines/klondike/shortest/plan.hpp"
#include "engines/open/plan.hpp"
#include "engines/open/shortest/plan.hpp"
#include "rules/referee.hpp"

namespace solitaire {
namespace {

void replay(Layout layout, const std::vector<Move>& moves) {
  for (const Move move : moves) {
    if (!is_legal(layout, move)) throw std::logic_error("castle found an illegal solution");
    play(layout, move);
  }
  if (!is_won(layout)) throw std::logic_error("castle found a solution that does not win");
}

// `improve` is given a win, and whatever it has made of that at a limit stands.
Answer settle(const Layout& layout, Strategy strategy, Budget& budget, auto improve) {
  Answer answer;
  try {
    Finding<Moves> finding = layout.rules.has_stock ? klondike::solve(layout, strategy, budget)
                                                    : open::solve(layout, strategy, budget);
    if (finding.refuted()) {
      answer.verdict = Verdict::lost;
    } else {
      answer.moves = std::move(finding.win());
      answer.verdict = Verdict::winnable;
      improve(answer);
    }
  } catch (const Stopped& stopped) {
    answer.stopped_by = stopped.reason;
  } catch (const std::bad_alloc&) {
    answer.stopped_by = Stop::memory;
  }
  if (answer.verdict == Verdict::winnable) replay(layout, answer.moves);
  answer.nodes = budget.nodes();
  answer.seconds = budget.seconds();
  return answer;
}

}  // namespace

Answer solve(const Layout& layout, const Options& options, Heap& heap,
             std::function<bool()> cancelled) {
  if (is_won(layout)) return {.verdict = Verdict::winnable, .moves = {}};
  Budget budget(options.limits, heap, std::move(cancelled));
  return settle(layout, options.strategy, budget, [](Answer&) {});
}

Answer shortest(const Layout& layout, const Limits& limits, Heap& heap,
                std::function<bool()> cancelled) {
  if (is_won(layout)) return {.verdict = Verdict::winnable, .moves = {}};
  Budget budget(limits, heap, std::move(cancelled));
  return settle(layout, {.shorten = true}, budget, [&](Answer& answer) {
    const auto improve = layout.rules.has_stock ? klondike::shortest : open::shortest;
    improve(layout, answer.moves, answer.lower_bound, budget);
  });
}

}  // namespace solitaire
