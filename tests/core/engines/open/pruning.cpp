// Each way of proving a loss, by itself. Comparing all that two searches reach is sharper than
// comparing their verdicts, since a missing step seldom decides a board.
#include <map>

#include "check.hpp"
#include "engines/open/digs.hpp"
#include "engines/open/trial.hpp"

using namespace open_tests;

namespace {

Layout tight_board(Random& random, const Rules& rules) {
  const int low = random.between(1, 7);
  return random.between(0, 1) ? played_board(random, low, low + 3, rules)
                              : built_board(random, low, rules);
}

// Every layout that literal moves reach, each followed by `then`; none if there are over `most`.
std::vector<Layout> all_layouts(Layout root, std::size_t most, auto then) {
  then(root);
  std::set seen{spelled(root)};
  std::vector layouts{root};
  for (std::size_t i = 0; i < layouts.size(); ++i) {
    if (layouts.size() > most) return {};
    for (const Move move : legal_moves(layouts[i])) {
      Layout next = layouts[i];
      play(next, move);
      then(next);
      if (seen.insert(spelled(next)).second) layouts.push_back(next);
    }
  }
  return layouts;
}

Cards home_of(const Start& start, const Layout& layout) {
  Cards home = 0;
  for (int suit = 0; suit < kSuits; ++suit) {
    for (int rank = 0; rank < layout.foundations[suit]; ++rank) {
      home |= only(start.kin.number(card_of(rank, suit)));
    }
  }
  return home;
}

void send_safe_cards_home(const Start& start, Layout& layout) {
  for (bool sent = true; std::exchange(sent, false);) {
    const Cards safe = start.kin.safe(home_of(start, layout));
    const auto send = [&](Card card, int source) {
      if (!(safe & only(start.kin.number(card)))) return;
      play(layout, make_move(card, source, kFoundation));
      sent = true;
    };
    for (int row = 0; row < open::kMostRows; ++row) {
      if (!layout.rows[row].empty()) send(layout.rows[row].top(), row);
    }
    for (int cell = 0; cell < kMostCells; ++cell) {
      if (layout.cells[cell]) send(*layout.cells[cell], kFirstCell + cell);
    }
  }
}

bool can_empty_a_cell(const Layout& layout) {
  return std::ranges::any_of(legal_moves(layout), [&](Move move) {
    return is_cell(move.source) && is_row(move.target) && !layout.rows[move.target].empty();
  });
}

}  // namespace

// Safe cards and tidying may change the order of things, but never what can be got home.
TEST(open_exact_steps_get_home_all_that_literal_moves_do) {
  Random random(12);
  std::size_t compared = 0;
  for (int i = 0; i < scaled(2500); ++i) {
    const Layout layout = tight_board(random, tight_rules(random));
    const Trial trial(layout);
    const std::set<Cards> reached = homes(trial.all(trial.exact, 150));
    if (reached.empty()) continue;
    for (const Layout& literal : all_layouts(layout, 500, [](Layout&) {})) {
      const Cards home = home_of(trial.start, literal);
      CHECK(std::ranges::any_of(reached, [&](Cards cards) { return !(home & ~cards); }));
      ++compared;
    }
  }
  CHECK_ENOUGH(compared > 20'000);
}

// The black Queens are home, but one must come back to the King of diamonds and hold the Jack.
TEST(open_a_card_is_not_safe_while_its_child_may_have_to_come_back) {
  Layout layout = board_of("KH QH TH JH / KD / KC");
  layout.rules = {.rows = 4, .build = Build::colour, .empty_row = EmptyRow::king};
  CHECK(verdict(layout) == Verdict::lost);
  layout.rules.worry_back = true;
  CHECK(verdict(layout) == Verdict::winnable);
}

// With safe cards taken for granted, the two differ only by the positions that are not tidy.
TEST(open_exact_steps_reach_as_many_tidy_positions_as_literal_moves) {
  Random random(16);
  std::size_t compared = 0;
  for (int i = 0; i < scaled(2500); ++i) {
    const Layout layout = tight_board(random, tight_rules(random));
    const Trial trial(layout);
    const std::size_t reached = trial.all(trial.exact, 100).size();
    if (!reached) continue;
    std::vector<Layout> layouts =
        all_layouts(layout, 500, [&](Layout& next) { send_safe_cards_home(trial.start, next); });
    if (layouts.empty()) continue;
    std::erase_if(layouts, can_empty_a_cell);
    CHECK(layouts.size() == reached);
    compared += reached;
  }
  CHECK_ENOUGH(compared > 5000);
}

TEST(open_every_exact_position_arises_from_a_dig_by_moves_to_cells) {
  Random random(6);
  std::size_t compared = 0;
  for (int i = 0; i < scaled(5000); ++i) {
    Rules rules = tight_rules(random);
    rules.build = Build::suit;
    rules.cells = random.between(0, 5);
    if (!Digs::suits(rules)) continue;
    const Trial trial(tight_board(random, rules));
    const std::vector<Position> exact = trial.all(trial.exact, 500);
    if (exact.empty()) continue;
    std::vector<Position> dug = trial.all(Digs{trial.start, trial.score}, SIZE_MAX);
    std::set<Exact::Key> seen = trial.keys(dug);
    for (std::size_t at = 0; at < dug.size(); ++at) {
      for (int row = 0; row < rules.rows; ++row) {
        Position next = dug[at];
        if (!next.runs[row] || !next.free_cells) continue;
        shift(trial.start, next, lowest(next.runs[row]), row, kCell);
        // To uncover a safe card is the work of a dig.
        if (!(next.safe & next.open) && seen.insert(trial.exact.key(next)).second)
          dug.push_back(next);
      }
    }
    for (const Position& position : exact) CHECK(seen.contains(trial.exact.key(position)));
    compared += exact.size();
  }
  CHECK_ENOUGH(compared > 5000);
}

TEST(open_outline_game_reaches_the_outline_of_every_exact_position) {
  Random random(5);
  std::size_t compared = 0;
  for (int i = 0; i < scaled(3000); ++i) {
    const Trial trial(tight_board(random, tight_rules(random)));
    const std::vector<Position> positions = trial.all(trial.exact, 500);
    if (positions.empty()) continue;
    std::vector outlines{Outline(trial.start, trial.root)};
    std::set seen{outlines[0].key()};
    for (std::size_t at = 0; at < outlines.size(); ++at) {
      Outline(outlines[at]).expand(trial.start, [&](const Outline& next) {
        if (seen.insert(next.key()).second) outlines.push_back(next);
      });
    }
    for (const Position& position : positions)
      CHECK(seen.contains({position.progress, position.floors}));
    compared += positions.size();
  }
  CHECK_ENOUGH(compared > 50'000);
}

TEST(open_no_position_of_a_real_win_is_hopeless) {
  Random random(7);
  const std::vector<Rules> all = every_combination();
  int checked = 0;
  for (int i = 0; i < scaled(200); ++i) {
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
  CHECK_ENOUGH(checked > 500);
}

// What one query leaves undecided must not spoil the next.
TEST(open_what_prospects_remember_as_hopeless_is_so_to_a_fresh_search) {
  Random random(8);
  int hopeless = 0, hopeful = 0;
  for (int i = 0; i < scaled(1500); ++i) {
    Trial trial(i % 32 ? tight_board(random, tight_rules(random)) : random_board(random, 1, 1));
    std::vector positions{trial.root};
    std::set<Key<2>> asked;
    for (int query = 0; query < 60; ++query) {
      const Position position = random.pick(positions);
      trial.exact.expand(position, [&](const Position& next) { positions.push_back(next); });
      if (!asked.insert(position.outline_key()).second) continue;
      const bool answer = trial.prospects.hopeless(position);
      CHECK(!answer || Prospects(trial.start, trial.score, trial.budget).hopeless(position));
      ++(answer ? hopeless : hopeful);
    }
  }
  CHECK_ENOUGH(hopeless > 500 && hopeful > 500);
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
        for (int row = 0; row < open::kMostRows; ++row) {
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
