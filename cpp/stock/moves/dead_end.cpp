#include "stock/moves/dead_end.hpp"

namespace solitaire::stock {

namespace {

constexpr std::uint64_t kMostStates = 1000;  // For one search by ordering.
constexpr std::int64_t kReward = 40;         // In nodes, for each dead end that it finds.

}  // namespace

// The thorough test costs many nodes, so it runs only while it has credit: one node for each
// position, and a reward for each find. Where it finds nothing it at most doubles the work.
bool DeadEndTest::operator()(const Position& at) {
  if (effort_ == DeadEnds::ignored) return false;
  if (!EasyGame(deal_, at).play_out()) return true;
  if (effort_ == DeadEnds::quick || ++credit_ < 0) return false;
  const std::uint64_t before = budget_.nodes();
  const bool dead = has_no_order(at);
  credit_ += (dead ? kReward : 0) - static_cast<std::int64_t>(budget_.nodes() - before);
  return dead;
}

bool DeadEndTest::has_no_order(const Position& at) {
  // Neighbouring positions mostly share an order. Calling a position alive is never unsound.
  budget_.spend();
  EasyGame game(deal_, at, last_order_, ~WaitSet{});
  rehearse(deal_, game, steps_, clashes_);
  if (game.won() && clashes_.empty()) return false;

  Ordering ordering(deal_, at, trouble_, budget_);
  const Outcome outcome = ordering.run(kMostStates);
  if (outcome == Outcome::won) last_order_ = ordering.waits();
  return outcome == Outcome::exhausted;
}

}  // namespace solitaire::stock
