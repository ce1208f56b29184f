// The search by moves.
#pragma once

#include <vector>

#include "search/table.hpp"
#include "stock/attempt.hpp"
#include "stock/moves/dead_end.hpp"
#include "stock/moves/safe.hpp"
#include "stock/moves/score.hpp"

namespace solitaire::stock {

class Game {
 public:
  using State = Position;
  using Key = solitaire::Key<2>;

  Game(const Deal& deal, Budget& budget, Pruning pruning, int thrift)
      : deal_(deal),
        pruning_(pruning),
        is_dead_end_(deal, budget, pruning.dead_ends),
        score_(deal, thrift) {}

  State root() const {
    State at = deal_.start;
    play_safe(at, [](Step) {});
    return at;
  }

  // Two bits tell whether a card is unmoved, home, on the floor or on a parent.
  Key key(const State& at) const {
    const Cards talon = Cards{1} << 10 | Cards{at.redeals} << 5 | at.turned;
    return {at.unmoved | at.floor | talon << kDeck, at.home | at.floor};
  }

  bool won(const State& at) const { return at.home == kAllCards; }
  bool is_complete() const { return deal_.allows_every_move; }
  int score(const State& at) { return score_(at); }

  template <class Emit>
  void expand(const State& at, Emit emit) {
    if (is_dead_end_(at)) return;
    each_step(at, [&](int card, To to) {
      State next = at;
      next.step = {card, to};
      next.builds += to != To::home;
      play(deal_, next, next.step);
      play_safe(next, [](Step) {});
      emit(next);
    });
  }

  // All the steps along a path from the root, the safe ones included.
  Steps steps(const std::vector<State>& path) const {
    Steps all;
    const auto note = [&](Step step) { all.push_back(step); };
    State at = deal_.start;
    play_safe(at, note);
    for (std::size_t i = 1; i < path.size(); ++i) {
      note(path[i].step);
      play(deal_, at, path[i].step);
      play_safe(at, note);
    }
    return all;
  }

 private:
  template <class Note>
  void play_safe(State& at, Note note) const {
    if (pruning_.safe_steps) make_safe_steps(deal_, at, note);
  }

  template <class Offer>
  void each_step(const State& at, Offer offer) const {
    const Openings can = openings(deal_, at);
    // A card that has a parent is not offered the floor: it can go on there from the parent.
    const Cards lands = can.parent | can.floor;
    const auto land = [&](int card) {
      offer(card, can.parent >> card & 1 ? To::parent : To::floor);
    };
    const Cards idle = pruning_.safe_steps && rows_to_spare(deal_, at, can) ? deal_.bottoms : 0;

    for (const int card : each(at.heads & can.home)) offer(card, To::home);
    for (const int card : each(at.heads & lands & ~idle)) land(card);
    for (const int card : each(at.loose() & can.home)) offer(card, To::home);

    // Drawing past a safe card is never better than taking it on the way.
    const int draw = deal_.rules.draw;
    const bool stops = pruning_.safe_steps && taking_is_harmless(at, draw);
    const Cards safe = stops ? safe_at_home(deal_, at, can) : 0;
    const Places now = in_this_pass(at, draw), later = in_next_pass(at, draw) & ~now;
    for (const int place : each(now | std::uint64_t{later} << 32)) {
      const int card = deal_.talon[place % 32];
      if (can.home >> card & 1) offer(card, To::home);
      if (safe >> card & 1) break;
      if (lands >> card & 1) land(card);
    }

    if (deal_.rules.empty_row == EmptyRow::single) {
      for (const int card : each(at.floor & can.parent)) offer(card, To::parent);
      for (const int card : each(at.loose() & ~at.floor & can.floor)) offer(card, To::floor);
    }
    for (const int card : each(returnable(deal_, at) & lands)) land(card);
  }

  const Deal& deal_;
  Pruning pruning_;
  DeadEndTest is_dead_end_;
  Score score_;
};

}  // namespace solitaire::stock
