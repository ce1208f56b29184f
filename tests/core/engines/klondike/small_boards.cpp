// Endings, in which the rare ways to win are most often the only ones.
#include <sstream>
#include <string>

#include "check.hpp"
#include "engines/klondike/attempt.hpp"
#include "engines/klondike/boards.hpp"

namespace klondike_tests {
namespace {

using namespace solitaire::klondike;

constexpr std::uint64_t kNodes = 500;
constexpr Rules kWorriedBeetle = with_stock(1, 0, EmptyRow::king, true);

// Seven rows, the stock and the waste, parted by "/". A "#" marks a face-down card, and every card
// that is not named is home.
Layout board_of(const Rules& rules, const std::string& text) {
  Layout layout;
  layout.rules = rules;
  layout.foundations = {kRanks, kRanks, kRanks, kRanks};
  std::istringstream words(text);
  int pile = 0;
  for (std::string word; words >> word; pile += word == "/") {
    if (word == "/") continue;
    const int rank = static_cast<int>(std::string("A23456789TJQK").find(word.end()[-2]));
    const int suit = static_cast<int>(std::string("CDHS").find(word.back()));
    --layout.foundations[suit];
    if (word[0] == '#') ++layout.face_down[pile];
    (pile < kRows    ? layout.rows[pile]
     : pile == kRows ? layout.stock
                     : layout.waste)
        .push(card_of(rank, suit));
  }
  validate(layout);
  return layout;
}

// Whether the search with no pruning wins. If it does, no other search may run out.
bool check_win_is_kept(const Layout& board, Budget& budget) {
  const Deal deal(board, board.rules);
  if (by_moves(deal, budget, kNoPruning)->run(kNodes) != Outcome::won) return false;
  for (const DeadEnds effort : {DeadEnds::ignored, DeadEnds::thorough}) {
    const Pruning pruning{.dead_ends = effort, .thorough_after = 0};
    CHECK(by_moves(deal, budget, pruning)->run(kNodes) != Outcome::exhausted);
  }
  CHECK(by_ordering(deal, budget)->run(kNodes) != Outcome::exhausted);
  return true;
}

}  // namespace

TEST(klondike_pruning_loses_no_win_on_small_boards) {
  Random random(13);
  Heap heap;
  Budget budget({}, heap);
  std::vector<Rules> all = all_rules();
  std::erase_if(all, [](const Rules& rules) { return rules.empty_row != EmptyRow::king; });
  for (int wins = 0; wins < scaled(15'000);) {
    wins += check_win_is_kept(late_board(random.pick(all), random.between(8, 18), random), budget);
  }
}

// The plan finds most of these wins another way, which would hide a fault in the exact search.
TEST(klondike_single_cards_on_the_floor_lose_no_win_on_small_boards) {
  Random random(15);
  Heap heap;
  Budget budget({}, heap);
  for (int wins = 0; wins < scaled(10'000);) {
    const Layout board =
        late_board(with_stock(1, 0, EmptyRow::single, false), random.between(12, 24), random);
    const Deal exact(board, board.rules);
    const Deal singly(board, with_stock(1, 0, EmptyRow::any, false), {.singly = true});
    if (by_moves(singly, budget)->run(kNodes) != Outcome::won) continue;
    CHECK(by_moves(exact, budget)->run(kNodes) != Outcome::exhausted);
    ++wins;
  }
}

// A slightly bolder rule calls each of these lost.
TEST(klondike_pruning_keeps_the_rarest_wins) {
  Heap heap;
  Budget budget({}, heap);
  const auto is_won = [&](const Rules& rules, const std::string& text) {
    return check_win_is_kept(board_of(rules, text), budget);
  };
  // A King goes home to give up its row: to a King that comes back, and to one that is built.
  CHECK(is_won(kWorriedBeetle, "#4D JD / #5D 9D / KD / 6D / KH / 8D / 7D / QD TD QH"));
  CHECK(is_won(kBeetle, "#7C KC / JC / TC / 9C / KD / 8C / KH QC"));
  // A King leaves the last empty row to another.
  CHECK(is_won(kWorriedBeetle, "#7S #QS JS / / #QC #QD 9S / TS / KS / KC / 8S / / KD"));
  // Taking the talon's last card at once would give up the top of the waste.
  CHECK(is_won(kKlondike, "#7C #QS JC / #KC TC / QC / / / / / 9C KH / 8C KS"));
  // A row's last card is built for the sake of Kings that come back.
  CHECK(is_won(kKlondike, "#JH 7H / #6H 9H / TH / 8H / KH / / QH"));
  CHECK(is_won(kKlondike, "/ 7H / JH / #6H #TH 8H / QH / 9H / KH"));
  // A card comes back only to take over its twin's child.
  CHECK(is_won(kWorriedBeetle, "#QC #9S #JH #TS QS / #KD KS QD JS / / / / KH / / / 8S KC QH"));
  // A dead end lies one step from the way to the win.
  CHECK(is_won(kKlondike, "#6D #JD #8D QD / #5D #KS #7D KD / 9D / TD"));
}

}  // namespace klondike_tests
