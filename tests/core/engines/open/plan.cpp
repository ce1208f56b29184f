// The whole plan, against searches that lack its pruning.
#include <map>

#include "check.hpp"
#include "engines/open/boards.hpp"
#include "engines/open/writing.hpp"

using namespace open_tests;

namespace {

constexpr Options kPlain{.limits = {20'000, {}, {}}, .strategy = {.plain = true}};

}  // namespace

// The plain search differs from the unpruned one by the safe cards, the tidying and its key.
TEST(open_strategies_agree_with_an_unpruned_search_under_all_rules) {
  Random random(1);
  std::map<Verdict, int> counts;
  for (const Rules& rules : every_combination()) {
    for (int boards = scaled(2); boards > 0;) {
      const int low = random.between(1, 9);
      const Layout layout = played_board(random, low, std::min(low + 3, kRanks), rules);
      const std::optional<Verdict> truth = unpruned(layout, 200);
      if (!truth) continue;
      --boards;
      ++counts[*truth];
      CHECK(answer(layout).verdict == truth);
      CHECK(answer(layout, {.limits = {}, .strategy = {.plain = true}}).verdict == truth);
    }
  }
  CHECK_ENOUGH(counts[Verdict::lost] > 300 && counts[Verdict::winnable] > 1000);
}

// A pruning rule errs by calling a board lost, so the unpruned search need only check those.
TEST(open_losses_are_lost_to_an_unpruned_search_too) {
  Random random(10);
  int confirmed = 0;
  for (int i = 0; i < scaled(6000); ++i) {
    const int low = random.between(3, 8);
    const Layout layout = played_board(random, low, low + 3, tight_rules(random));
    if (answer(layout).verdict != Verdict::lost) continue;
    const std::optional<Verdict> truth = unpruned(layout, 1000);
    CHECK(truth != Verdict::winnable);
    confirmed += truth.has_value();
  }
  CHECK_ENOUGH(confirmed > 1500);
}

TEST(open_plan_agrees_with_the_plain_search_on_whole_deals) {
  Random random(2);
  std::map<Verdict, int> counts;
  for (int i = 0; i < 150; ++i) {
    const Layout layout = random_board(random, 0, 1);
    const Verdict plain = answer(layout, kPlain).verdict;
    ++counts[plain];
    CHECK(plain == Verdict::unsettled || answer(layout).verdict == plain);
  }
  CHECK(counts[Verdict::lost] > 20 && counts[Verdict::winnable] > 20);
}

TEST(open_plan_is_right_or_unsettled_in_any_memory) {
  Random random(3);
  int settled_another_way = 0, stopped = 0;
  for (int i = 0; i < 600; ++i) {
    const Layout layout =
        i % 2 ? random_board(random, 0, 0) : random_board(random, 4, 6, tight_rules(random));
    const Answer roomy = answer(layout, {.limits = {50'000, {}, {}}, .strategy = {}});
    if (roomy.stopped_by != Stop::none) continue;
    for (const std::uint64_t kilobytes : {0, 100, 150, 250, 500}) {
      const Answer tight = answer(layout, {.limits = {{}, {}, kilobytes << 10}, .strategy = {}});
      const bool settled = tight.verdict != Verdict::unsettled;
      CHECK(settled ? tight.verdict == roomy.verdict : tight.stopped_by == Stop::memory);
      settled_another_way += settled && tight.nodes != roomy.nodes;
      stopped += !settled;
    }
  }
  CHECK(settled_another_way > 5 && stopped > 20);
}

TEST(open_outlines_half_searched_when_memory_fills_are_not_taken_for_lost) {
  const Layout layout = board_of(
      "8C AS JH KS TS 2S 2C / 8S 3S 8D 5H 6H 9C 9H / QD 9S AC 6C 7H KC / 5S QC 7D 4H 6S 2H / "
      "JD 7S 6D TH 3H 4D / 4C QH 7C QS 9D 3D / 3C 5C KD TD JC KH / JS 2D 4S TC 5D 8H");
  CHECK(answer(layout).verdict == Verdict::winnable);
  for (std::uint64_t kilobytes = 56; kilobytes <= 260; kilobytes += 4) {
    const Options options{.limits = {20'000, {}, kilobytes << 10}, .strategy = {}};
    CHECK(answer(layout, options).verdict != Verdict::lost);
  }
}

TEST(open_plan_finds_a_win_that_needs_the_suits_of_two_ranks) {
  const Layout layout = board_of(
      "5C TH 7H QS 3S TC / 3C 4H QD 3D JC 4S / 5H 2S TS 9C 9H KD / 2C JS 6C 6S QC 8S / "
      "JH JD 9S KS 6D 5D / 7S KH 3H 8H 4C AS / 4D 8D 5S TD 6H QH / KC 9D 8C 7D AC 7C");
  CHECK(answer(layout).verdict == Verdict::winnable);
}

TEST(open_shortening_never_lengthens_and_keeps_the_win_at_a_limit) {
  Random random(4);
  std::size_t saved = 0;
  for (int i = 0; i < 60; ++i) {
    const Layout layout =
        i % 2 ? random_board(random, 1, 1) : random_board(random, 6, 8, tight_rules(random));
    const Answer first = answer(layout);
    for (const std::uint64_t more : {0, 5000}) {
      const Answer second =
          answer(layout, {.limits = {first.nodes + more, {}, {}}, .strategy = {.shorten = true}});
      CHECK(second.verdict == first.verdict && second.stopped_by == Stop::none);
      CHECK(second.moves.size() <= first.moves.size());
      saved += first.moves.size() - second.moves.size();
    }
  }
  CHECK(saved > 50);
}

TEST(open_polish_drops_a_move_and_its_undoing) {
  Layout layout;
  layout.foundations = {kRanks, kRanks, kRanks, kKing};
  const Card king = card_of(kKing, 3);
  layout.rows[0].push(king);
  using open::Placing;
  layout.rules.cells = 1;
  open::Placings placings{
      {king, Placing::kInCell}, {king, Placing::kOnFloor}, {king, Placing::kAtHome}};
  Heap heap;
  Budget budget({}, heap);
  open::polish(layout, open::Kin(layout.rules), placings, budget);
  CHECK(placings.size() == 1 && placings[0].onto == Placing::kAtHome);
}

// Every answer is replayed, so a shortcut that breaks a rule would throw.
TEST(open_shortened_wins_replay_under_all_rules) {
  Random random(11);
  int shorter = 0;
  for (const Rules& rules : every_combination()) {
    const Layout layout = played_board(random, 5, 8, rules);
    const Answer plain = answer(layout, kPlain);
    if (plain.verdict != Verdict::winnable) continue;
    const Options options{.limits = {plain.nodes + 50, {}, {}},
                          .strategy = {.plain = true, .shorten = true}};
    shorter += answer(layout, options).moves.size() < plain.moves.size();
  }
  CHECK(shorter > 300);
}
