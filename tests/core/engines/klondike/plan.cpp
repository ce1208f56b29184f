// Limits, shortening, and how solutions read.
#include <algorithm>

#include "check.hpp"
#include "engines/klondike/boards.hpp"

namespace klondike_tests {
namespace {

Options with_nodes(std::uint64_t nodes, Strategy strategy = {}) {
  return {{nodes, {}, {}}, strategy};
}

bool same(const Layout& a, const Layout& b) {
  return std::ranges::equal(a.rows, b.rows, std::ranges::equal) && a.face_down == b.face_down &&
         a.foundations == b.foundations && std::ranges::equal(a.stock, b.stock) &&
         std::ranges::equal(a.waste, b.waste);
}

// No board comes twice, and no card moves twice running where one move would do.
void check_purposeful(const Layout& board, const std::vector<Move>& moves) {
  std::vector<Layout> boards{board};
  for (std::size_t i = 0; i < moves.size(); ++i) {
    Layout next = boards.back();
    play(next, moves[i]);
    CHECK(std::ranges::none_of(boards, [&](const Layout& old) { return same(old, next); }));
    if (i > 0 && moves[i].card == moves[i - 1].card && moves[i].source != kStock) {
      Layout direct = boards[i - 1];
      const Move move{moves[i].card, moves[i - 1].source, moves[i].target};
      if (move.source != kStock && is_legal(direct, move)) {
        play(direct, move);
        CHECK(!same(direct, next));
      }
    }
    boards.push_back(next);
  }
}

}  // namespace

TEST(klondike_solutions_have_no_aimless_moves) {
  Random random(4);
  int wins = 0;
  for (const Rules& rules : all_rules()) {
    for (int i = 0; i < scaled(2); ++i) {
      for (const Layout& board : {whole_deal(rules, random), late_board(rules, 25, random)}) {
        for (const bool plain : {false, true}) {
          const Answer found = answer(board, with_nodes(2'000, {.plain = plain}));
          wins += found.verdict == Verdict::winnable;
          check_purposeful(board, found.moves);
        }
      }
    }
  }
  CHECK_ENOUGH(wins > 300);
}

TEST(klondike_a_verdict_alone_takes_the_same_search_and_no_polish) {
  Random random(11);
  std::size_t rough = 0, polished = 0;
  for (const Rules& rules : all_rules()) {
    const Layout board = whole_deal(rules, random);
    const Answer full = answer(board, with_nodes(2'000));
    const Answer bare = answer(board, with_nodes(2'000, {.verdict_only = true}));
    CHECK(bare.verdict == full.verdict && bare.nodes == full.nodes);
    rough += bare.moves.size();
    polished += full.moves.size();
  }
  CHECK(polished < rough);
}

TEST(klondike_node_limit_is_exact_and_repeatable) {
  Random random(5);
  for (const Rules& rules : all_rules()) {
    const Layout board = whole_deal(rules, random);
    const Answer full = answer(board, with_nodes(5'000));
    const Answer again = answer(board, with_nodes(full.nodes));
    CHECK(again.verdict == full.verdict);
    CHECK(again.moves == full.moves);
    const Answer cut = answer(board, with_nodes(full.nodes - 1));
    CHECK(cut.verdict == Verdict::unsettled);
    CHECK(cut.stopped_by == Stop::nodes && cut.nodes == full.nodes - 1);
  }
}

TEST(klondike_goes_on_soundly_in_little_memory) {
  Random random(6);
  int settled = 0, stopped = 0;
  for (const Rules& rules : all_rules()) {
    const Layout board = whole_deal(rules, random);
    const Verdict roomy = answer(board, with_nodes(10'000)).verdict;
    for (const std::uint64_t bytes : {1'000, 30'000, 100'000}) {
      const Answer cramped = answer(board, {{10'000, {}, bytes}, {}});
      const Verdict found = cramped.verdict;
      CHECK(found == roomy || found == Verdict::unsettled || roomy == Verdict::unsettled);
      settled += found != Verdict::unsettled;
      stopped += cramped.stopped_by == Stop::memory;
    }
  }
  CHECK(settled > 90 && stopped >= 90);
}

TEST(klondike_shortening_never_lengthens_and_survives_a_limit) {
  Random random(8);
  const std::vector<Rules> rules = all_rules();
  int shorter = 0;
  for (std::size_t i = 0; i < rules.size(); i += 5) {
    const Layout board = whole_deal(rules[i], random);
    const Answer first = answer(board, with_nodes(5'000));
    if (first.verdict != Verdict::winnable) continue;
    const Answer cut = answer(board, with_nodes(first.nodes, {.shorten = true}));
    CHECK(cut.moves == first.moves && cut.stopped_by == Stop::none);
    const Answer best = answer(board, {{}, {.shorten = true}});
    CHECK(best.verdict == Verdict::winnable && best.moves.size() <= first.moves.size());
    check_purposeful(board, best.moves);
    shorter += best.moves.size() < first.moves.size();
  }
  CHECK(shorter >= 5);
}

}  // namespace klondike_tests
