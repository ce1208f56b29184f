// The shortest win, beside a breadth-first search on the literal rules.
#include <utility>

#include "breadth_first.hpp"
#include "check.hpp"
#include "engines/open/boards.hpp"
#include "engines/open/shortest/deepening.hpp"

namespace open_tests {
namespace {

using namespace solitaire::open;

int length(const Moves& moves) { return static_cast<int>(moves.size()); }

Answer best_win(const Layout& board, const Limits& limits = {}) {
  static Heap heap;
  return shortest(board, limits, heap);
}

// The deepening by itself, so that no win from a beam hides a fault.
struct Alone {
  explicit Alone(const Layout& board, const Limits& limits = {})
      : layout(board), budget(limits, heap), start(board), root(board, start) {
    send_safe_home(start, root);
  }

  // The length of the shortest win, or `cap` if none is shorter.
  int length_below(int cap) {
    Deepening deepening(layout, start, bound, root, budget);
    while (cards_left(layout) + deepening.least() < cap) {
      const std::optional<Line> line = deepening.advance();
      if (!line) continue;
      Layout board = layout;
      const Moves win = write_line(layout, start, *line);
      for (const Move move : win) {
        CHECK(is_legal(board, move));
        play(board, move);
      }
      CHECK(is_won(board) && length(win) == cards_left(layout) + deepening.least());
      return length(win);
    }
    return cap;
  }

  static inline Heap heap;
  const Layout layout;
  Budget budget;
  const Start start;
  LowerBound bound{layout, start, budget, 4};  // So few slots that answers often share one.
  Keyed root;
};

Layout late_board(Random& random, int low, const Rules& rules) {
  return random.between(0, 1) ? built_board(random, low, rules)
                              : played_board(random, low, std::min(low + 3, kRanks), rules);
}

// False if the board is lost, won, or too large to compare.
bool compare(const Layout& board, std::size_t most_boards) {
  const Answer best = best_win(board, {20'000, {}, {}});
  if (best.moves.empty() || best.stopped_by != Stop::none) return false;
  const int moves = length(best.moves);
  CHECK(best.lower_bound == moves && Alone(board).length_below(moves + 1) == moves);
  const std::optional<bool> beaten = has_win_below(board, moves, most_boards, spelled, cards_left);
  CHECK(beaten != true);
  return beaten.has_value();
}

TEST(the_shortest_open_win_is_that_of_a_plain_search_under_every_combination) {
  Random random(1401);
  int compared = 0;
  for (int round = 0; round < scaled(1); ++round) {
    for (const Rules& rules : every_combination()) {
      compared += compare(random_board(random, 9, 11, rules), 1'000);
    }
  }
  CHECK(compared > 1'800);
}

TEST(the_shortest_open_win_is_that_of_a_plain_search_where_room_is_short) {
  Random random(1402);
  int compared = 0;
  for (int boards = scaled(600); boards > 0; --boards) {
    compared += compare(late_board(random, random.between(5, 8), tight_rules(random)), 2'000);
  }
  CHECK_ENOUGH(compared > 150);
}

// One legal move shortens the shortest win by one at most, and along such a win by just that. This
// finds a move that is wrongly left out on boards too large for the breadth-first search.
TEST(no_move_beats_a_shortest_open_win) {
  Random random(1403);
  int tried = 0;
  for (int boards = scaled(250); boards > 0; --boards) {
    Layout board = late_board(random, random.between(2, 6), tight_rules(random));
    const Answer best = best_win(board, {3'000, {}, {}});
    if (best.stopped_by != Stop::none) continue;
    for (int made = 0; made + 8 < length(best.moves); play(board, best.moves[made++])) {
      const int left = length(best.moves) - made;
      if (made % 5) continue;
      CHECK(Alone(board).length_below(left + 1) == left);
      for (const Move move : legal_moves(board)) {
        Layout next = board;
        play(next, move);
        CHECK(Alone(next).length_below(left - 1) == left - 1);
        ++tried;
      }
    }
  }
  CHECK_ENOUGH(tried > 2'000);
}

// The deepening trusts all three: that a tally can be carried from move to move, that a move lowers
// the bound by no more than it costs, and that only a helpful card's move lowers it at all.
TEST(the_bound_on_paid_moves_is_kept_up_to_date_and_falls_slowly) {
  Random random(1404);
  int lowered = 0;
  for (int boards = scaled(300); boards > 0; --boards) {
    Alone alone(late_board(random, random.between(0, 5), tight_rules(random)));
    LowerBound& bound = alone.bound;
    PaidMoves paid_moves(alone.start, alone.budget);
    Keyed position = alone.root;
    for (int moves = 0; moves < 25; ++moves) {
      const Tally before = bound.tally(position);
      std::vector<Keyed> successors;
      paid_moves.each_from(position, kAllCards, [&](Keyed next, Move move) {
        const int carried = bound(bound.after(before, next, move));
        pay(alone.start, next, move);
        const int fall = bound(before) - bound(bound.tally(next));
        CHECK(carried == bound(before) - fall && fall <= 1);
        CHECK(fall < 1 || bound.helpful(before, position) & only(move.card));
        lowered += fall == 1;
        successors.push_back(next);
      });
      if (successors.empty()) break;
      position = random.pick(successors);
    }
  }
  CHECK_ENOUGH(lowered > 2'000);
}

TEST(a_limit_leaves_an_open_win_and_a_bound_on_either_side_of_the_optimum) {
  Random random(1405);
  int stopped = 0;
  for (int boards = scaled(60); boards > 0; --boards) {
    const Layout board = random_board(random, 2, 4);
    const Answer best = best_win(board, {30'000, {}, {}});
    if (best.moves.empty() || best.stopped_by != Stop::none) continue;
    const auto nodes = static_cast<std::uint64_t>(random.between(0, static_cast<int>(best.nodes)));
    const auto bytes = static_cast<std::uint64_t>(random.between(20, 400)) << 10;
    for (const Limits& limits : {Limits{nodes, {}, {}}, Limits{30'000, {}, bytes}}) {
      const Answer cut = best_win(board, limits);
      if (cut.verdict != Verdict::winnable) continue;
      CHECK(cut.lower_bound <= best.lower_bound && length(cut.moves) >= length(best.moves));
      CHECK(cut.stopped_by != Stop::none || cut.lower_bound == length(cut.moves));
      stopped += cut.stopped_by != Stop::none;
    }
  }
  CHECK_ENOUGH(stopped > 20);
}

TEST(a_full_slack_table_forgets_but_never_invents) {
  static Heap heap;
  Budget budget({{}, {}, 20'000}, heap);
  SlackTable table(budget);
  const auto entry = [](Cards number) {
    return SlackTable::Entry::of({number % 7, number / 7 % 5, number / 35 << 7 * (number % 7)});
  };
  for (Cards number = 35; number < 20'000; ++number) {
    CHECK(table.raise(entry(number), 2));
    CHECK(!table.raise(entry(number), 2) && table.raise(entry(number), 3));
  }
  int forgotten = 0;
  for (Cards number = 35; number < 20'000; ++number) forgotten += table.raise(entry(number), 3);
  CHECK(forgotten > 19'000);
}

}  // namespace
}  // namespace open_tests
