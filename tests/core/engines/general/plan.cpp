// The general engine beside a search that prunes nothing.
#include "engines/general/plan.hpp"

#include "check.hpp"
#include "engines/general/boards.hpp"

namespace {

using namespace support;

// Also of boards that a tuned engine would take. None if the search is long.
std::optional<bool> wins(const Layout& start, Strategy strategy) {
  static Heap heap;
  Budget budget({.nodes = 1000, .seconds = {}, .memory = {}}, heap);
  auto finding = Finding<Moves>::inconclusive();
  until_a_limit([&] { finding = general::solve(start, strategy, budget); });
  if (!finding.conclusive()) return std::nullopt;
  if (!finding.won()) return false;
  Layout layout = start;
  for (const Move move : finding.win()) {
    CHECK(is_legal(layout, move));
    play(layout, move);
  }
  CHECK(is_won(layout));
  return true;
}

void agrees(unsigned seed, int boards, auto narrow) {
  Random random(seed);
  int won = 0, lost = 0;
  for (int tried = 0; tried < scaled(boards); ++tried) {
    Rules rules = any_rules(random);
    narrow(rules);
    const Layout layout = late_board(rules, random);
    // A win is replayed, so only a loss needs the slow search.
    const auto found = wins(layout, {.plain = tried % 8 == 0, .shorten = tried % 8 == 1});
    const auto truth = found == false ? wins_by_any_play(layout, 1500) : found;
    CHECK(!truth || truth == found);
    won += truth == true;
    lost += truth == false;
  }
  CHECK_ENOUGH(won > boards / 10 && lost > boards / 10);
}

TEST(general_engine_agrees_under_any_rules) {
  agrees(1, 20'000, [](Rules&) {});
}

TEST(general_engine_agrees_where_cards_come_back) {
  agrees(2, 6'000, [](Rules& rules) {
    rules.whole_suits = false;
    rules.worry_back = true;
    rules.empty_row = std::min(rules.empty_row, EmptyRow::king);
  });
}

TEST(general_engine_agrees_on_building_both_ways_in_suit) {
  agrees(3, 12'000, [](Rules& rules) {
    rules.both_ways = true;
    rules.build = Build::suit;
  });
}

}  // namespace
