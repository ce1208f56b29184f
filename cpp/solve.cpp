#include "solve.hpp"

#include <new>
#include <stdexcept>
#include <utility>

#include "engines/engine.hpp"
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
    Finding<Moves> finding = engine_for(layout).solve(layout, strategy, budget);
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
  const auto improve = engine_for(layout).shortest;
  if (!improve) throw Unanswerable();
  Budget budget(limits, heap, std::move(cancelled));
  return settle(layout, {.shorten = true}, budget,
                [&](Answer& answer) { improve(layout, answer.moves, answer.lower_bound, budget); });
}

}  // namespace solitaire
