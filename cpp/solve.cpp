#include "solve.hpp"

#include <algorithm>
#include <new>
#include <stdexcept>
#include <utility>

#include "beetle/plan.hpp"
#include "castle/plan.hpp"
#include "referee.hpp"

namespace solitaire {
namespace {

void require(bool holds, const char* what) {
  if (!holds) throw std::invalid_argument(what);
}

void validate_deck(const Layout& layout) {
  std::array<int, kDeck> copies{};
  const auto count = [&](const Pile& pile) {
    for (const Card card : pile) {
      require(card < kDeck, "no such card");
      ++copies[card];
    }
  };
  for (const Pile& row : layout.rows) count(row);
  count(layout.stock);
  count(layout.waste);
  for (int suit = 0; suit < kSuits; ++suit) {
    const int top = layout.foundations[suit];
    require(0 <= top && top <= kKing, "a foundation is out of range");
    for (int rank = 1; rank <= top; ++rank) ++copies[card_of(rank, suit)];
  }
  require(std::ranges::count(copies, 1) == kDeck, "each card must be there exactly once");
}

void validate_stock_game(const Layout& layout) {
  const StockRules& rules = *layout.stock_rules;
  require(1 <= rules.draw && rules.draw <= 3, "draw is out of range");
  require(rules.redeals.value_or(0) >= 0, "redeals is out of range");
  require(layout.stock.size + layout.waste.size <= 24, "too many cards in the stock and waste");
  require(layout.rows[7].empty(), "too many rows");
  for (int at = 0; at < 8; ++at) {
    const Pile& row = layout.rows[at];
    const int hidden = layout.face_down[at];
    require(0 <= hidden && hidden <= std::clamp(row.size - 1, 0, 6), "too many face-down cards");
    for (int i = hidden + 1; i < row.size; ++i) {
      require(builds_on(layout, row[i], row[i - 1]), "face-up cards must be a run");
    }
  }
}

void replay(Layout layout, const std::vector<Move>& moves) {
  for (const Move move : moves) {
    if (!is_legal(layout, move)) throw std::logic_error("castle found an illegal solution");
    play(layout, move);
  }
  if (!is_won(layout)) throw std::logic_error("castle found a solution that does not win");
}

}  // namespace

void validate(const Layout& layout) {
  validate_deck(layout);
  if (layout.stock_rules) return validate_stock_game(layout);
  require(layout.stock.empty() && layout.waste.empty(), "this game has no stock");
  require(layout.face_down == std::array<int, 8>{}, "this game has no face-down cards");
}

Answer solve(const Layout& layout, const Options& options, Heap& heap,
             std::function<bool()> cancelled) {
  if (is_won(layout)) return {.solution = {Verdict::winnable, {}}};
  Budget budget(options.limits, heap, std::move(cancelled));
  Answer answer;
  try {
    answer.solution = layout.stock_rules ? beetle::solve(layout, options.strategy, budget)
                                         : castle::solve(layout, options.strategy, budget);
  } catch (const Stopped& stopped) {
    answer.stopped_by = stopped.reason;
  } catch (const std::bad_alloc&) {
    answer.stopped_by = Stop::memory;
  }
  if (answer.solution.verdict == Verdict::winnable) replay(layout, answer.solution.moves);
  answer.nodes = budget.nodes();
  answer.seconds = budget.seconds();
  return answer;
}

std::uint64_t perft(const Layout& layout, int depth) {
  if (depth == 0) return 1;
  std::uint64_t count = 0;
  for (const Move move : legal_moves(layout)) {
    Layout next = layout;
    play(next, move);
    count += perft(next, depth - 1);
  }
  return count;
}

}  // namespace solitaire
