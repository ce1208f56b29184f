// The shortest win, beside a breadth-first search on the literal rules.
#include <algorithm>
#include <string>

#include "breadth_first.hpp"
#include "check.hpp"
#include "engines/klondike/boards.hpp"
#include "engines/klondike/shortest/descent.hpp"
#include "engines/klondike/shortest/dominance_table.hpp"

namespace klondike_tests {
namespace {

int length(const Moves& moves) { return static_cast<int>(moves.size()); }

Answer best_win(const Layout& board, const Limits& limits = {}) {
  static Heap heap;
  return shortest(board, limits, heap);
}

std::string text_of(const Layout& board) {
  std::array<std::string, 7> rows;
  for (int row = 0; row < 7; ++row) {
    rows[row].assign(board.rows[row].begin(), board.rows[row].end());
    rows[row] += static_cast<char>(60 + board.face_down[row]);
  }
  std::ranges::sort(rows);
  std::string text(board.waste.begin(), board.waste.end());
  text += static_cast<char>(70 + std::min(board.rules.redeals.value_or(30), 30));
  text.append(board.stock.begin(), board.stock.end());
  text += '~';
  for (const std::string& row : rows) text += row;
  return text;
}

// Each card must go home, and each card of the stock be drawn.
int plain_bound(const Layout& board) {
  return cards_left(board) + (board.stock.size + board.rules.draw - 1) / board.rules.draw;
}

// By one whole descent, so that no win from another search hides a fault.
int descended(const Layout& board, int cap, std::optional<klondike::Beam> beam = {}) {
  static Heap heap;
  Budget budget({}, heap);
  const klondike::ShortGame game(board);
  klondike::LowerBound bound(game.deal(), budget);
  Moves win(static_cast<std::size_t>(cap));
  CHECK(descend(game, bound, win, cap, beam, budget));
  return length(win);
}

// Every part of a shortest win is one too.
void check_each_ending(Layout board, const Moves& win, int every) {
  for (int made = 0; made < length(win); play(board, win[made++])) {
    const int left = length(win) - made;
    if (made % every) continue;
    CHECK(descended(board, left + 1) == left);
    // A beam that never fills proves a bound too, and under these rules it prunes more.
    if (board.rules.worry_back && board.rules.redeals != 0) {
      CHECK(descended(board, left + 1, klondike::Beam{UINT64_MAX}) == left);
    }
  }
}

// No legal move leads to a win that is two shorter. This finds a move that is wrongly left out
// on boards too large for the breadth-first search.
void check_each_move(Layout board, const Moves& win, int every) {
  for (int made = 0; made + 10 < length(win); play(board, win[made++])) {
    const int left = length(win) - made;
    for (const Move move : made % every ? Moves() : legal_moves(board)) {
      Layout next = board;
      play(next, move);
      CHECK(descended(next, left - 1) == left - 1);
    }
  }
}

// One or two suits are far behind, so that their cards find few parents and must wait for a redeal.
Layout with_few_parents(const Rules& rules, int left, Random& random) {
  Layout board;
  board.rules = rules;
  board.foundations = {kRanks, kRanks, kRanks, kRanks};
  const std::vector<int> behind{random.between(0, 3), random.between(0, 3)};
  for (; left > 0; --left) {
    int& home =
        board.foundations[random.between(0, 5) ? random.pick(behind) : random.between(0, 3)];
    home -= home > 0;
  }
  std::vector<Card> cards = cards_not_home(board, random);
  for (int dealt = random.between(0, static_cast<int>(cards.size()) / 2); dealt > 0; --dealt) {
    board.face_down[dealt % 7] = static_cast<std::uint8_t>(board.rows[dealt % 7].size);
    board.rows[dealt % 7].push(cards.back());
    cards.pop_back();
  }
  const int waste = random.between(0, static_cast<int>(cards.size()));
  for (const Card card : cards) (board.waste.size < waste ? board.waste : board.stock).push(card);
  validate(board);
  return board;
}

// A real game, some moves before its end and a little astray.
std::optional<Layout> late_in_a_game(const Rules& rules, int left, Random& random) {
  Layout board = whole_deal(rules, random);
  const Moves win = answer(board, {{1'000, {}, {}}, {.verdict_only = true}}).moves;
  for (int made = 0; made < length(win) - left; ++made) play(board, win[made]);
  for (int plays = random.between(0, 4); plays > 0; --plays) play_at_random(board, random);
  return win.empty() ? std::nullopt : std::optional(board);
}

struct Tally {
  int boards = 0;
  int slides = 0;
  int returns = 0;
  int redeals = 0;

  void check(Layout board, std::size_t most_boards) {
    const Answer best = best_win(board, {20'000, {}, {}});
    if (best.verdict != Verdict::winnable || best.stopped_by != Stop::none) return;
    CHECK(best.lower_bound == length(best.moves));
    check_each_ending(board, best.moves, 4);
    const auto shorter =
        has_win_below(board, length(best.moves), most_boards, text_of, plain_bound);
    if (!shorter) return;
    CHECK(!*shorter);
    ++boards;
    for (const Move move : best.moves) {
      if (is_row(move.source) && is_row(move.target) && !board.rows[move.target].empty()) {
        slides += board.rows[move.source][board.face_down[move.source]] != move.card;
      }
      returns += move.source == kFoundation;
      redeals += move == kRedeal;
      play(board, move);
    }
  }
};

}  // namespace

TEST(klondike_shortest_agrees_with_breadth_first_search_under_all_rules) {
  Random random(21);
  Tally tally;
  for (const Rules& rules : all_rules()) {
    const int before = tally.boards;
    while (tally.boards < before + scaled(10)) {
      tally.check(late_board(rules, random.between(8, 20), random), 2'000);
      tally.check(with_few_parents(rules, random.between(8, 16), random), 2'000);
    }
  }
  CHECK_ENOUGH(tally.redeals > 50);
}

TEST(klondike_shortest_agrees_with_breadth_first_search_where_a_card_must_come_back) {
  Random random(26);
  Tally tally;
  const std::vector<Rules> rules = all_rules();
  while (tally.boards < scaled(12)) {
    Layout board = late_board(random.pick(rules), random.between(10, 20), random);
    board.rules.worry_back = false;
    if (verdict(board) != Verdict::lost) continue;
    board.rules.worry_back = true;
    tally.check(board, 2'000);
  }
  CHECK(tally.returns >= tally.boards);
}

// These have long runs, so slides and the choice of a parent matter.
TEST(klondike_shortest_agrees_with_breadth_first_search_late_in_real_games) {
  Random random(22);
  Tally tally;
  for (const Rules& rules : all_rules()) {
    for (int i = 0; i < scaled(4); ++i) {
      const auto board = late_in_a_game(rules, random.between(25, 60), random);
      if (board) tally.check(*board, 2'000);
    }
  }
  CHECK_ENOUGH(tally.boards > 100 && tally.slides > 10);
}

TEST(klondike_shortest_agrees_with_itself_after_any_move) {
  Random random(27);
  int boards = 0;
  for (const Rules& rules : all_rules()) {
    for (int i = 0; i < scaled(rules.empty_row == EmptyRow::king ? 18 : 3); ++i) {
      const auto board = i % 3 == 0   ? late_in_a_game(rules, random.between(50, 90), random)
                         : i % 3 == 1 ? late_board(rules, random.between(16, 30), random)
                                      : with_few_parents(rules, random.between(14, 24), random);
      if (!board) continue;
      const Answer best = best_win(*board, {3'000, {}, {}});
      if (best.verdict != Verdict::winnable || best.stopped_by != Stop::none) continue;
      check_each_ending(*board, best.moves, 1);
      check_each_move(*board, best.moves, 2);
      ++boards;
    }
  }
  CHECK_ENOUGH(boards > 200);
}

TEST(klondike_shortest_keeps_a_slower_position_that_has_more_redeals_left) {
  const auto kept = [](std::uint8_t quick_redeals, std::uint8_t slow_redeals) {
    Heap heap;
    Budget budget({}, heap);
    klondike::DominanceTable layer(3, budget);
    klondike::Visit visit{};
    for (const std::uint8_t redeals : {quick_redeals, slow_redeals}) {
      visit.at.talon.redeals = redeals;
      layer.add(visit, layer.prepare(visit.at), 0);
      visit.moves += 5;
    }
    int visits = 0;
    while (layer.take()) ++visits;
    return visits;
  };
  CHECK(kept(0, 1) == 2 && kept(1, 1) == 1 && kept(1, 0) == 1);
}

TEST(klondike_shortest_breadth_first_search_sees_a_spare_move) {
  Random random(23);
  for (int wins = 0; wins < 10;) {
    const Layout board = late_board(kKlondike, 10, random);
    const Moves win = best_win(board).moves;
    if (win.empty()) continue;
    CHECK(has_win_below(board, length(win) + 1, 100'000, text_of, plain_bound) == true);
    ++wins;
  }
}

TEST(klondike_shortest_improves_with_nodes_and_repeats_itself) {
  Random random(24);
  int shorter = 0, raised = 0;
  for (const Rules& rules : {kBeetle, kKlondike, with_stock(2, 1, EmptyRow::single, true)}) {
    Layout board = whole_deal(rules, random);
    while (verdict(board) != Verdict::winnable) board = whole_deal(rules, random);
    const std::uint64_t first = answer(board).nodes;
    Answer last = best_win(board, {first, {}, {}});
    CHECK(last.stopped_by == Stop::nodes && last.lower_bound > kDeck);
    for (const std::uint64_t more : {1'000, 5'000, 25'000, 60'000}) {
      const Answer next = best_win(board, {first + more, {}, {}});
      CHECK(length(next.moves) <= length(last.moves) && next.lower_bound >= last.lower_bound);
      CHECK(next.lower_bound <= length(next.moves));
      CHECK((next.stopped_by == Stop::none) == (next.lower_bound == length(next.moves)));
      shorter += length(next.moves) < length(last.moves);
      raised += next.lower_bound > last.lower_bound;
      last = next;
    }
    CHECK(best_win(board, {last.nodes, {}, {}}).moves == last.moves);
  }
  CHECK(shorter >= 3 && raised >= 3);
}

TEST(klondike_shortest_goes_on_in_little_memory) {
  Random random(25);
  int stopped = 0, shorter = 0;
  for (int wins = 0; wins < 4;) {
    const Layout board = whole_deal(kKlondike, random);
    const Answer first = answer(board, {{500, {}, {}}, {.shorten = true}});
    if (first.verdict != Verdict::winnable) continue;
    ++wins;
    const Answer quick = answer(board, {{}, {.shorten = true}});
    const Answer cramped = best_win(board, {{}, {}, 500'000});
    CHECK(cramped.lower_bound > best_win(board, {500, {}, {}}).lower_bound);
    CHECK(cramped.lower_bound <= std::min(length(cramped.moves), length(quick.moves)));
    stopped += cramped.stopped_by == Stop::memory;
    shorter += length(cramped.moves) < length(quick.moves);
    CHECK(best_win(board, {{}, {}, 60'000}).stopped_by == Stop::memory);
  }
  CHECK(stopped >= 2 && shorter >= 2);
}

}  // namespace klondike_tests
