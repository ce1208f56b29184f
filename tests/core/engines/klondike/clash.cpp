// The lemma behind the search by ordering: every clash has a wait that a given real win obeys,
// and under waits that a real win obeys the easy game never sticks.
#include "engines/klondike/ordering/clash.hpp"

#include <climits>

#include "check.hpp"
#include "engines/klondike/boards.hpp"
#include "engines/klondike/ordering/incremental_relaxation.hpp"

namespace klondike_tests {
namespace {

using namespace solitaire::klondike;

// From the search by moves, which knows no clash. Empty if there is no quick win.
Moves quick_win(const Layout& layout, std::uint64_t nodes) {
  return answer(layout, {{nodes, {}, {}}, {.plain = true, .verdict_only = true}}).moves;
}

// A win with random detours, since the lemma is about all wins and not only sensible ones.
Moves wandering_win(Layout layout, Random& random) {
  Moves played, rest = quick_win(layout, 1'500);
  for (int round = 0; round < 6 && !rest.empty(); ++round) {
    const auto stop = rest.begin() + random.between(0, std::min<int>(std::ssize(rest) - 1, 25));
    std::for_each(rest.begin(), stop, [&](Move move) { play(layout, played.emplace_back(move)); });
    rest.erase(rest.begin(), stop);

    Layout strayed = layout;
    Moves detour;
    for (int length = random.between(1, 8); length > 0 && !is_won(strayed); --length) {
      Moves moves = legal_moves(strayed);
      if (moves.empty()) break;
      const auto back = std::ranges::find(moves, kFoundation, &Move::source);
      play(strayed, detour.emplace_back(
                        back != moves.end() && random.between(0, 1) ? *back : random.pick(moves)));
    }
    if (Moves onward = quick_win(strayed, 300); !onward.empty()) {
      played.insert(played.end(), detour.begin(), detour.end());
      layout = strayed;
      rest = std::move(onward);
    }
  }
  played.insert(played.end(), rest.begin(), rest.end());
  return played;
}

// How things stood just before each card was first built, and first went home.
class History {
 public:
  History(const Deal& deal, const Moves& moves) {
    Cards unmoved = deal.start.unmoved, heads = deal.start.heads, been_home = deal.start.home;
    for (const Move move : moves) {
      if (move == kDraw || move == kRedeal) continue;
      const int card = index_of(move.card);
      const bool up = move.target == kFoundation;
      const bool first_move = (unmoved & only(card)) && (up || !(deal.grounded & only(card)));
      if (up ? !(been_home & only(card)) : first_move) {
        before_[up][card] = {(kAllCards & ~unmoved) | heads, been_home, count(heads)};
      }
      if (up) been_home |= only(card);
      if (!first_move) continue;
      unmoved ^= only(card);
      if (heads & only(card)) heads ^= only(card) | deal.under[card];
    }
  }

  bool obeys(const Wait& wait) const {
    const std::optional<Relief>& then = before_[wait.up][wait.card];
    return !then || (then->seen & wait.until.seen) || (then->home & wait.until.home) ||
           then->rows < wait.until.rows;
  }

 private:
  std::array<std::array<std::optional<Relief>, kDeck>, 2> before_{};
};

// Adds obeyed waits at random until no clash is left, and returns how many clashes it met.
int follow(const Deal& deal, const History& history, Random& random) {
  IncrementalRelaxation relaxation(deal, deal.start);
  std::vector<Wait> waits;
  int met = 0;
  while (relaxation.waits().size() < kMostWaits) {
    CHECK(relaxation.play());
    if (relaxation.clashes().empty()) break;
    std::vector<Wait> obeyed;
    for (const Clash& clash : relaxation.clashes()) {
      waits_for(clash, deal.start, waits);
      std::erase_if(waits, [&](const Wait& wait) { return !history.obeys(wait); });
      CHECK(!waits.empty());
      obeyed.insert(obeyed.end(), waits.begin(), waits.end());
      ++met;
    }
    relaxation.impose(random.pick(obeyed), relaxation.waits().size());
  }
  return met;
}

}  // namespace

TEST(klondike_every_clash_has_a_wait_that_a_real_win_obeys) {
  Random random(9);
  for (int clashes = 0; clashes < scaled(100'000);) {
    const int draw = random.between(1, 3), redeals = random.between(0, 3);
    const Rules rules = with_stock(draw, redeals < 3 ? std::optional(redeals) : std::nullopt,
                                   EmptyRow::king, random.between(0, 3) > 0);
    const Layout board = random.between(0, 2) ? late_board(rules, random.between(14, 46), random)
                                              : whole_deal(rules, random);
    const Moves win = wandering_win(board, random);
    if (win.empty()) continue;
    const bool has_reserve = draw > 1 && rules.redeals != 0 && random.between(0, 3) == 0;
    const Deal deal(board, rules, {.talon = has_reserve ? random.between(0, 12) : kLongestTalon});
    const History history(deal, win);
    for (int tries = 0; tries < 3; ++tries) clashes += follow(deal, history, random);
  }
}

}  // namespace klondike_tests
