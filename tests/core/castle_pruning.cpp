// Each way of proving a loss, by itself, against the exact search and against real wins.
#include <map>

#include "castle/game.hpp"
#include "castle/suit_flow.hpp"
#include "castle_boards.hpp"
#include "check.hpp"
#include "search/best_first.hpp"

using namespace castle_tests;
using namespace solitaire::castle;

namespace {

struct Trial {
  explicit Trial(const Layout& layout) : start(layout), score(layout, start), root(layout, start) {
    settle(start, root);
  }

  template <std::size_t Words>
  Outcome search(Cards suited, bool pretend) {
    castle::Game<Words> game{start, score, nullptr, suited, pretend};
    return BestFirst(game, budget, root).run(10'000);
  }

  Heap heap;
  Budget budget{{}, heap};
  Start start;
  Score score;
  Position root;
  Prospects prospects{start, score, budget};
};

// Winnable deals, each after some moves of its win, and after some moves at random from there.
template <class Visit>
void for_boards_near_the_edge(unsigned seed, int deals, Visit visit) {
  std::mt19937 random(seed);
  for (int i = 0; i < deals; ++i) {
    Layout layout = random_board(random, 0, 1);
    const Answer answer = solved(layout, {.limits = {20'000, {}, {}}, .strategy = {}});
    const auto& moves = answer.solution.moves;
    if (answer.stopped_by != Stop::none) continue;
    for (std::size_t at = 0; at < std::min<std::size_t>(moves.size(), 24); ++at) {
      if (at % 6 == 0) visit(layout, true);
      play(layout, moves[at]);
    }
    for (int stray = 0; stray < 6; ++stray) play_at_random(random, layout);
    visit(layout, false);
  }
}

// `proves_loss` must never hold for a board with a win, and must hold for some boards.
template <class Proof>
void check_proof(unsigned seed, int deals, Proof proves_loss) {
  int confirmed = 0;
  for_boards_near_the_edge(seed, deals, [&](const Layout& layout, bool has_win) {
    Trial trial(layout);
    if (!proves_loss(trial)) return;
    CHECK(!has_win);
    const Outcome exact = trial.search<4>(kAllCards, false);
    CHECK(exact != Outcome::won);
    confirmed += exact == Outcome::exhausted;
  });
  CHECK(confirmed > deals / 5);
}

}  // namespace

TEST(castle_outline_proves_only_true_losses) {
  check_proof(5, 600, [](Trial& trial) { return trial.prospects.hopeless(trial.root); });
}

TEST(castle_pretending_proves_only_true_losses) {
  int rank = 0;
  check_proof(6, 200, [&](Trial& trial) {
    return trial.search<4>(of_rank(rank++ % kRanks), true) == Outcome::exhausted;
  });
}

TEST(castle_suit_flow_proves_only_true_losses) {
  check_proof(7, 150, [](Trial& trial) {
    return suit_flow_proves_loss(trial.start, trial.score, trial.prospects, trial.root,
                                 trial.budget);
  });
}

// What one query leaves undecided must not spoil the next.
TEST(castle_prospects_answer_alike_with_and_without_their_memory) {
  std::mt19937 random(8);
  int hopeless = 0, hopeful = 0;
  for (int i = 0; i < 60; ++i) {
    Trial trial(random_board(random, 1, 1));
    const castle::Game<2> game{trial.start, trial.score};
    std::vector positions{trial.root};
    for (int query = 0; query < 60; ++query) {
      const Position position = positions[below(random, positions.size())];
      const bool answer = trial.prospects.hopeless(position);
      CHECK(answer == Prospects(trial.start, trial.score, trial.budget).hopeless(position));
      ++(answer ? hopeless : hopeful);
      game.expand(position, [&](const Position& next) { positions.push_back(next); });
    }
  }
  CHECK(hopeless > 500 && hopeful > 500);
}

TEST(castle_exact_keys_are_equal_just_when_positions_are) {
  std::mt19937 random(9);
  std::size_t distinct = 0;
  for (int i = 0; i < 40; ++i) {
    Trial trial(random_board(random, 0, 4));
    const castle::Game<4> game{trial.start, trial.score, nullptr, kAllCards};
    using Plain =
        std::set<std::tuple<int, int, Cards>>;  // Row (if anything is buried), buried, run.
    std::map<Key<4>, Plain> by_key;
    std::map<Plain, Key<4>> by_position;
    std::vector positions{trial.root};
    for (int step = 0; step < 400; ++step) {
      const Position from = positions[positions.size() - 1 -
                                      below(random, std::min<std::size_t>(positions.size(), 30))];
      game.expand(from, [&](const Position& next) {
        Plain plain;
        for (int row = 0; row < kRows; ++row)
          plain.emplace(next.buried[row] ? row : -1, next.buried[row], next.runs[row]);
        CHECK(by_key.emplace(game.key(next), plain).first->second == plain);
        const auto [known, is_new] = by_position.emplace(plain, game.key(next));
        CHECK(known->second == game.key(next));
        if (is_new) positions.push_back(next);
      });
    }
    distinct += by_key.size();
  }
  CHECK(distinct > 10'000);
}
