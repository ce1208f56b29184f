// Each way of proving a loss, by itself, against the exact search and against real wins.
#include <map>

#include "check.hpp"
#include "open/boards.hpp"
#include "open/game.hpp"
#include "open/suit_flow.hpp"
#include "search/best_first.hpp"

using namespace open_tests;
using namespace solitaire::open;

namespace {

struct Trial {
  explicit Trial(const Layout& layout) : start(layout), score(layout, start), root(layout, start) {
    send_safe_cards(start, root);
  }

  Outcome search(Cards suited, bool pretend) {
    open::Game<Method::by_suits> game{start, score, nullptr, suited, pretend};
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
  Random random(seed);
  for (int i = 0; i < deals; ++i) {
    Layout layout = random_board(random, 0, 1);
    const Answer found = answer(layout, {.limits = {20'000, {}, {}}, .strategy = {}});
    const auto& moves = found.moves;
    if (found.stopped_by != Stop::none) continue;
    for (std::size_t at = 0; at < std::min<std::size_t>(moves.size(), 24); ++at) {
      if (at % 6 == 0) visit(layout, true);
      play(layout, moves[at]);
    }
    for (int stray = 0; stray < 6; ++stray) play_at_random(layout, random);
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
    const Outcome exact = trial.search(kAllCards, false);
    CHECK(exact != Outcome::won);
    confirmed += exact == Outcome::exhausted;
  });
  CHECK(confirmed > deals / 5);
}

}  // namespace

TEST(open_outline_proves_only_true_losses) {
  check_proof(5, 600, [](Trial& trial) { return trial.prospects.hopeless(trial.root); });
}

TEST(open_pretending_proves_only_true_losses) {
  int rank = 0;
  check_proof(6, 200, [&](Trial& trial) {
    return trial.search(of_rank(rank++ % kRanks), true) == Outcome::exhausted;
  });
}

TEST(open_suit_flow_proves_only_true_losses) {
  check_proof(7, 150, [](Trial& trial) {
    return flow_suits(trial.start, trial.score, trial.prospects, trial.root, trial.budget)
        .refuted();
  });
}

// What one query leaves undecided must not spoil the next.
TEST(open_prospects_answer_alike_with_and_without_their_memory) {
  Random random(8);
  int hopeless = 0, hopeful = 0;
  for (int i = 0; i < 60; ++i) {
    Trial trial(random_board(random, 1, 1));
    const open::Game<Method::by_ranks> game{trial.start, trial.score};
    std::vector positions{trial.root};
    for (int query = 0; query < 60; ++query) {
      const Position position =
          positions[random.between(0, static_cast<int>(positions.size()) - 1)];
      const bool answer = trial.prospects.hopeless(position);
      CHECK(answer == Prospects(trial.start, trial.score, trial.budget).hopeless(position));
      ++(answer ? hopeless : hopeful);
      game.expand(position, [&](const Position& next) { positions.push_back(next); });
    }
  }
  CHECK(hopeless > 500 && hopeful > 500);
}

TEST(open_exact_keys_are_equal_just_when_positions_are) {
  Random random(9);
  std::size_t distinct = 0;
  for (int i = 0; i < 40; ++i) {
    Trial trial(random_board(random, 0, 4));
    const open::Game<Method::by_suits> game{trial.start, trial.score, nullptr, kAllCards};
    using Plain =
        std::set<std::tuple<int, int, Cards>>;  // Row (if anything is buried), buried, run.
    std::map<Key<4>, Plain> by_key;
    std::map<Plain, Key<4>> by_position;
    std::vector positions{trial.root};
    for (int step = 0; step < 400; ++step) {
      const Position from =
          positions[positions.size() - 1 -
                    random.between(
                        0, static_cast<int>(std::min<std::size_t>(positions.size(), 30)) - 1)];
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
