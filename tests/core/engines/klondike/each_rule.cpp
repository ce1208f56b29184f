// Each rule that thins out the search by moves, on the many boards that it takes to catch it wrong.
#include "check.hpp"
#include "engines/klondike/attempt.hpp"
#include "engines/klondike/boards.hpp"
#include "engines/klondike/moves/seen.hpp"

namespace klondike_tests {
namespace {

using namespace solitaire::klondike;

// Safe steps and the easy game stay, for speed, except where they are the rule on trial.
constexpr Pruning kFewRules{.spare_home = false, .idle_bottoms = false, .merged_wastes = false};

constexpr Pruning with_only(bool Pruning::* rule) {
  Pruning pruning = kFewRules;
  pruning.*rule = true;
  return pruning;
}

// Calls `search` with many boards that are only just won or lost. Where it runs out of positions,
// the search without the rules must find no win.
template <class Search>
void check_keeps_wins(const std::vector<Rules>& all, int pairs, Search search,
                      Pruning without = kFewRules) {
  Random random(10);
  Heap heap;
  Budget budget({}, heap);
  int wins = 0;
  for (int tries = 0; tries < scaled(pairs); ++tries) {
    for (const Layout& board : tight_boards(random.pick(all), 1, 18, 40, random)) {
      const Deal deal(board, board.rules);
      const Outcome outcome = search(board, budget, random);
      wins += outcome == Outcome::won;
      if (outcome != Outcome::exhausted) continue;
      CHECK(by_moves(deal, budget, without)->run(1'000) != Outcome::won);
    }
  }
  CHECK_ENOUGH(wins > scaled(pairs) * 3 / 4);
}

void check_keeps_wins(const std::vector<Rules>& all, int pairs, Pruning pruning,
                      Pruning without = kFewRules) {
  check_keeps_wins(
      all, pairs,
      [&](const Layout& board, Budget& budget, Random&) {
        const Deal deal(board, board.rules);
        return by_moves(deal, budget, pruning)->run(1'000);
      },
      without);
}

const std::vector<Rules> kWorried{kKlondike, with_stock(1, 0, EmptyRow::king, true),
                                  with_stock(2, 1, EmptyRow::king, true)};
const std::vector<Rules> kRegrouped{kKlondike, with_stock(3, 1, EmptyRow::king, false),
                                    with_stock(2, std::nullopt, EmptyRow::king, false)};

}  // namespace

TEST(klondike_safe_steps_lose_no_win) {
  Pruning without = kFewRules;
  without.safe_steps = false;
  check_keeps_wins(kWorried, 400, kFewRules, without);
  check_keeps_wins(kRegrouped, 400, kFewRules, without);
}

TEST(klondike_the_easy_game_loses_no_win) {
  Pruning without = kFewRules;
  without.dead_ends = DeadEnds::ignored;
  check_keeps_wins({kBeetle, kKlondike}, 400, kFewRules, without);
}

TEST(klondike_spare_cards_at_home_lose_no_win) {
  check_keeps_wins(kWorried, 400, with_only(&Pruning::spare_home));
}

TEST(klondike_idle_bottoms_lose_no_win) {
  check_keeps_wins({kBeetle, kKlondike}, 200, with_only(&Pruning::idle_bottoms));
}

TEST(klondike_merged_wastes_lose_no_win) {
  check_keeps_wins(kRegrouped, 400, with_only(&Pruning::merged_wastes));
}

// With counted passes, the top of the waste also decides which cards cost a redeal.
TEST(klondike_wastes_merge_only_with_no_limit_on_passes) {
  Random random(14);
  Heap heap;
  Budget budget({}, heap);
  for (const Rules& rules : kRegrouped) {
    const Deal deal(whole_deal(rules, random), rules);
    const klondike::Game game(deal, {});
    Seen seen(game, budget, true);
    Position later = deal.start;
    later.talon.turned = 1;
    CHECK(seen.insert(later));
    CHECK(seen.insert(deal.start) == rules.redeals.has_value());
  }
}

TEST(klondike_dead_ends_on_the_way_lose_no_win) {
  check_keeps_wins(kRegrouped, 200, Pruning{.dead_ends = DeadEnds::thorough, .thorough_after = 0});
}

TEST(klondike_a_short_talon_loses_no_win) {
  check_keeps_wins(kRegrouped, 400, [](const Layout& board, Budget& budget, Random& random) {
    const int size = board.stock.size + board.waste.size;
    const Deal deal(board, board.rules, {.talon = random.between(size / 2, size)});
    CHECK(deal.allows_no_other_move == !deal.reserve);
    return by_moves(deal, budget)->run(1'000);
  });
}

TEST(klondike_an_open_talon_as_a_reserve_loses_no_win) {
  const std::vector<Rules> open{with_stock(1, std::nullopt, EmptyRow::king, true),
                                with_stock(1, std::nullopt, EmptyRow::king, false)};
  check_keeps_wins(open, 400, [](const Layout& board, Budget& budget, Random&) {
    const Deal deal(board, board.rules, {.talon = 0});
    return by_moves(deal, budget)->run(1'000);
  });
}

}  // namespace klondike_tests
