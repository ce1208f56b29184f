// Each way of proving a loss, by itself. Comparing all that two searches reach is sharper than
// comparing their verdicts, since a missing step seldom decides a board.
#include <map>

#include "check.hpp"
#include "open/digs.hpp"
#include "open/trial.hpp"

using namespace open_tests;

namespace {

Layout tight_board(Random& random, const Rules& rules) {
  const int low = random.between(1, 7);
  return played_board(random, low, low + 3, rules);
}

// Every layout that literal moves reach, or none if there are more than `most`.
std::vector<Layout> all_layouts(const Layout& root, std::size_t most) {
  std::set seen{spelled(root)};
  std::vector layouts{root};
  for (std::size_t i = 0; i < layouts.size(); ++i) {
    if (layouts.size() > most) return {};
    for (const Move move : legal_moves(layouts[i])) {
      Layout next = layouts[i];
      play(next, move);
      if (seen.insert(spelled(next)).second) layouts.push_back(next);
    }
  }
  return layouts;
}

}  // namespace

// Safe cards and tidying may change the order of things, but never what can be got home.
TEST(open_exact_steps_get_home_all_that_literal_moves_do) {
  Random random(12);
  std::size_t compared = 0;
  for (int i = 0; i < 2500 * effort(); ++i) {
    const Layout layout = tight_board(random, tight_rules(random));
    const Trial trial(layout);
    const std::set<Cards> reached = homes(trial.all(trial.exact, 150));
    if (reached.empty()) continue;
    for (const Layout& literal : all_layouts(layout, 500)) {
      const Cards home = Position(literal, trial.start).home;
      CHECK(std::ranges::any_of(reached, [&](Cards cards) { return !(home & ~cards); }));
      ++compared;
    }
  }
  CHECK(compared > 20'000);
}

TEST(open_digs_get_home_all_that_exact_steps_do) {
  Random random(6);
  std::size_t compared = 0;
  for (int i = 0; i < 12'000 * effort(); ++i) {
    Rules rules = tight_rules(random);
    rules.build = Build::suit;
    rules.cells = random.between(0, 5);
    if (!Digs::suits(rules)) continue;
    const Trial trial(tight_board(random, rules));
    const std::set<Cards> reached = homes(trial.all(trial.exact, 1000));
    if (reached.empty()) continue;
    CHECK(homes(trial.all(Digs{trial.start, trial.score}, 5000)) == reached);
    compared += reached.size() - 1;
  }
  CHECK(compared > 5000);
}

TEST(open_outlines_make_all_the_progress_that_exact_steps_do) {
  Random random(5);
  std::size_t compared = 0;
  for (int i = 0; i < 4000 * effort(); ++i) {
    const Trial trial(tight_board(random, tight_rules(random)));
    const std::vector<Position> positions = trial.all(trial.exact, 500);
    if (positions.empty()) continue;
    std::vector outlines{Outline(trial.start, trial.root)};
    std::set seen{outlines[0].key()};
    std::set progress{trial.root.progress};
    for (std::size_t at = 0; at < outlines.size(); ++at) {
      Outline(outlines[at]).expand(trial.start, [&](const Outline& next) {
        progress.insert(next.progress);
        if (seen.insert(next.key()).second) outlines.push_back(next);
      });
    }
    for (const Position& position : positions) CHECK(progress.contains(position.progress));
    compared += positions.size();
  }
  CHECK(compared > 50'000);
}

TEST(open_no_position_of_a_real_win_is_hopeless) {
  Random random(7);
  const std::vector<Rules> all = every_combination();
  int checked = 0;
  for (int i = 0; i < 200 * effort(); ++i) {
    Layout layout = random_board(random, 0, 3, i % 2 ? random.pick(all) : Rules{});
    for (const Move move : answer(layout, {.limits = {3000, {}, {}}, .strategy = {}}).moves) {
      if (random.between(0, 7) == 0) {
        Trial trial(layout);
        CHECK(!trial.prospects.hopeless(trial.root));
        ++checked;
      }
      play(layout, move);
    }
  }
  CHECK(checked > 500);
}

// What one query leaves undecided must not spoil the next.
TEST(open_prospects_answer_alike_with_and_without_their_memory) {
  Random random(8);
  int hopeless = 0, hopeful = 0;
  for (int i = 0; i < 400 * effort(); ++i) {
    Trial trial(i % 8 ? random_board(random, 5, 7, tight_rules(random))
                      : random_board(random, 1, 1));
    std::vector positions{trial.root};
    for (int query = 0; query < 40; ++query) {
      const Position position = random.pick(positions);
      const bool answer = trial.prospects.hopeless(position);
      CHECK(answer == Prospects(trial.start, trial.score, trial.budget).hopeless(position));
      ++(answer ? hopeless : hopeful);
      trial.exact.expand(position, [&](const Position& next) { positions.push_back(next); });
    }
  }
  CHECK(hopeless > 500 && hopeful > 500);
}

TEST(open_exact_keys_are_equal_just_when_positions_are) {
  using Plain = std::set<std::tuple<int, int, Cards>>;  // Row (if it is not loose), height, run.
  Random random(9);
  const std::vector<Rules> all = every_combination();
  std::size_t distinct = 0;
  for (int i = 0; i < 60; ++i) {
    Trial trial(random_board(random, 0, 4, random.pick(all)));
    std::map<Key<4>, Plain> by_key;
    std::map<Plain, Key<4>> by_position;
    std::vector positions{trial.root};
    for (int step = 0; step < 200; ++step) {
      const int newest = static_cast<int>(positions.size()) - 1;
      const Position from = positions[random.between(std::max(newest - 30, 0), newest)];
      trial.exact.expand(from, [&](const Position& next) {
        Plain plain{{kCell, 0, next.cells}};
        for (int row = 0; row < kMostRows; ++row) {
          plain.emplace(next.heights[row] ? row : -1, next.heights[row], next.runs[row]);
        }
        const Key<4> key = trial.exact.key(next);
        CHECK(by_key.emplace(key, plain).first->second == plain);
        const auto [known, is_new] = by_position.emplace(plain, key);
        CHECK(known->second == key);
        if (is_new) positions.push_back(next);
      });
    }
    distinct += by_key.size();
  }
  CHECK(distinct > 10'000);
}
