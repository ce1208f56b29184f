// The search by suits, against the exact search, on boards that turn on which suit lies where.
#include <map>

#include "check.hpp"
#include "open/by_outline.hpp"
#include "open/suits/by_suits.hpp"
#include "open/trial.hpp"
#include "open/writer.hpp"

using namespace open_tests;

namespace {

// Its verdict, once any win has been replayed.
Outcome by_suits(Layout layout, Trial& trial) {
  BySuits search(trial.start, trial.score, trial.prospects, trial.budget, trial.root);
  if (search.run() != Outcome::won) return search.outcome();
  Scribe scribe{Position(layout, trial.start), {}};
  tidy(trial.start, scribe);
  std::ranges::copy(search.win(), std::back_inserter(scribe.placings));
  for (const Move move : write_out(layout, trial.start.kin, scribe.placings)) {
    CHECK(is_legal(layout, move));
    play(layout, move);
  }
  CHECK(is_won(layout));
  return Outcome::won;
}

// Tries boards that neither the quick search nor the outline game settles.
template <class Deal>
void compare(int boards, int least, Deal deal) {
  std::map<Outcome, int> counts;
  for (int i = 0; i < boards * effort(); ++i) {
    const Layout layout = deal();
    Trial trial(layout);
    if (trial.search(ByOutline{trial.start, trial.score}, 2000) != Outcome::exhausted) continue;
    if (trial.prospects.hopeless(trial.root)) continue;
    const Outcome exact = trial.search(Exact{trial.start, trial.score, &trial.prospects}, 30'000);
    if (exact == Outcome::paused) continue;
    CHECK(by_suits(layout, trial) == exact);
    ++counts[exact];
  }
  CHECK(counts[Outcome::won] >= least && counts[Outcome::exhausted] >= least);
}

}  // namespace

TEST(open_search_by_suits_agrees_with_the_exact_search_under_tight_rules) {
  Random random(13);
  compare(30'000, 80, [&] {
    const int low = random.between(3, 7);
    return random_board(random, low, low + 2, tight_rules(random));
  });
}

TEST(open_search_by_suits_agrees_with_the_exact_search_on_castle_boards) {
  Random random(14);
  compare(10'000, 50, [&] {
    const int low = random.between(0, 4);
    return random_board(random, low, low + 1, {.rows = 8 - low / 2});
  });
}

TEST(open_relabellings_compose_and_boxes_follow_them) {
  Random random(15);
  const auto any = [&] {
    Relabelling suits;
    for (auto& p : suits.ranks) p = static_cast<std::uint8_t>(random.between(0, 23));
    return suits;
  };
  for (int i = 0; i < 200; ++i) {
    const Relabelling first = any(), second = any();
    const int card = random.between(0, kDeck - 1);
    CHECK(first.then(second)(card) == first(second(card)));
    CHECK(first.then(first.inverse()) == Relabelling{});
    CHECK(Box::just(first).then(second) == Box::just(first.then(second)));
  }
}
