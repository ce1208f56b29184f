// The moves of the beetle games, for the traversals.
#pragma once

#include <algorithm>

#include "beetle/dead_end.hpp"
#include "beetle/position.hpp"
#include "beetle/talon.hpp"
#include "search/table.hpp"

namespace solitaire::beetle {

// The empty rows are the parents of the Kings, a rank above them.
inline constexpr Cards kEmptyRows = kKings << 4;
inline constexpr Cards kEverything = kAll | kEmptyRows;

struct Pruning {
  bool safe_moves = true;
  bool dead_ends = true;
  Cards counted = kEverything;
};

class Game {
 public:
  using State = Position;
  using Key = solitaire::Key<2>;
  using To = Step::To;

  Game(const Deal& deal, Pruning pruning)
      : deal_(deal), rules_(deal.rules), pruning_(pruning), counted_(pruning.counted) {}

  Key key(const State& at) const {
    const Cards talon = Cards{1} << 10 | Cards{at.redeals} << 5 | at.turned;
    return {at.unmoved | at.floor | talon << kDeck, at.home | at.floor};
  }

  bool won(const State& at) const { return at.home == kAll; }

  int score(const State& at) const {
    return 4 * count(at.unmoved & ~deal_.talon_cards) + 2 * count(at.talon) + count(~at.home & kAll) + (at.redeals < 31 ? 3 * count(waste(at)) + 100 - 30 * std::min<int>(at.redeals, 3): 0);
  }

  struct Options {
    Cards up, build, floor, safe_up, safe_build;
  };

  Options options(const State& at) const {
    const Cards loose = at.loose(), shown = loose | at.heads;
    const Cards reached = ~counted_ & either(shown | at.home);
    const Cards bases = (shown & counted_) | reached;
    const Cards built = loose & ~at.floor;
    const Cards room = outnumber(bases, built << 4) | reached;
    int empty = kRows - count(at.heads);
    if (rules_.empty_row == EmptyRow::single) {
      empty -= count(at.floor);
    } else if (rules_.empty_row == EmptyRow::any) {
      empty -= excess(built, bases >> 4);
    } else if (counted_ & kEmptyRows) {
      empty -= count(loose & kKings);
    }
    Options can{};
    Cards next = 0;
    if (rules_.worry_back && counted_ != kEverything) {
      for (const Cards suit : kSuitCards) next |= suit & ~at.home & -(suit & ~at.home);
    } else {
      next = playable(at.home);
    }
    const Cards uncovered = room | ~shown;
    can.up = next & uncovered;
    can.build = children(room);
    if (empty > 0) {
      can.floor = kKings;
      if (rules_.empty_row == EmptyRow::single) can.floor |= uncovered & kAll;
      if (rules_.empty_row == EmptyRow::any) can.floor = kAll, can.up = next;
    }
    can.safe_up = can.up & ~counted_;
    can.safe_build = children(reached);
    if (!(counted_ & kEmptyRows)) can.safe_build |= can.floor;
    if (pruning_.safe_moves) {
      Cards home = at.home;
      if (rules_.worry_back && counted_ != kEverything) {
        home = 0;
        for (const Cards suit : kSuitCards) home |= suit & ((suit & next) - 1);
      }
      const Cards ready = home | next;
      Cards safe = (both(ready) << 4 | kAces) & (both(ready) << 8 | 0xFF);
      if (!rules_.worry_back) safe |= both(home) << 4;
      can.safe_up |= can.up & safe;
      if (rules_.empty_row == EmptyRow::king && empty >= count(kKings & ~loose)) can.safe_build |= can.floor;
    }
    return can;
  }

  void play(State& at, Step step) const {
    const Cards card = only(step.card);
    if (card & at.heads) {
      at.heads ^= card | deal_.under[step.card];
    } else if (card & at.unmoved) {
      take(at, deal_.place[step.card], rules_.draw);
    }
    at.unmoved &= ~card;
    at.home = step.to == To::home ? at.home | card : at.home & ~card;
    at.floor &= ~card;
    if (step.to == To::floor && rules_.empty_row == EmptyRow::single) at.floor |= card;
  }

  template <class Note>
  void settle(State& at, Note note) const {
    for (;;) {
      const Options can = options(at);
      Cards ready = at.heads;
      if (at.unmoved & deal_.talon_cards & (can.safe_up | can.safe_build)) {
        for (Places rest = free_to_take(at, rules_.draw); rest; rest &= rest - 1) ready |= only(deal_.talon[first(rest)]);
      }
      Step step;
      if (const Cards up = can.safe_up & (ready | at.loose())) {
        step = {static_cast<std::uint8_t>(first(up)), To::home};
      } else if (const Cards build = can.safe_build & ready) {
        step = {static_cast<std::uint8_t>(first(build)), build & -build & kKings ? To::floor : To::parent};
      } else {
        return;
      }
      note(step);
      play(at, step);
    }
  }

  template <class Emit>
  void expand(const State& at, Emit emit) const {
    if (pruning_.dead_ends && is_dead_end(deal_, at, counted_)) return;
    const Options can = options(at);
    const auto offer = [&](int card, To to) {
      State next = at;
      next.step = {static_cast<std::uint8_t>(card), to};
      play(next, next.step);
      settle(next, [](Step) {});
      emit(next);
    };
    const auto land = [&](int card) {
      if (can.build >> card & 1) {
        offer(card, To::parent);
      } else if (can.floor >> card & 1) {
        offer(card, To::floor);
      }
    };
    for (Cards rest = at.heads & (can.build | can.floor); rest; rest &= rest - 1) land(first(rest));
    for (Cards rest = at.heads & can.up; rest; rest &= rest - 1) offer(first(rest), To::home);
    const Places now = in_this_pass(at, rules_.draw);
    const Cards stop = taking_is_harmless(at, rules_.draw) ? can.safe_up | can.safe_build : 0;
    bool ups = false;
    const auto send_up = [&] {
      if (std::exchange(ups, true)) return;
      for (Cards rest = at.loose() & can.up; rest; rest &= rest - 1) offer(first(rest), To::home);
    };
    send_up();
    [&] {
    for (Places rest : {now, in_next_pass(at, rules_.draw) & ~now}) {
      for (; rest; rest &= rest - 1) {
        const int card = deal_.talon[first(rest)];
        if (can.safe_up & stop & only(card)) return offer(card, To::home);
        if (stop & only(card)) return land(card);
        land(card);
        if (can.up >> card & 1) offer(card, To::home);
      }
    }
    }();
    if (rules_.empty_row == EmptyRow::single) {
      for (Cards rest = at.floor & can.build; rest; rest &= rest - 1) offer(first(rest), To::parent);
      for (Cards rest = at.loose() & ~at.floor & can.floor; rest; rest &= rest - 1) offer(first(rest), To::floor);
    }
    if (rules_.worry_back) {
      for (const Cards suit : kSuitCards) {
        if (const Cards up = at.home & suit & counted_) land(last(up));
      }
    }
  }

 private:
  const Deal& deal_;
  StockRules rules_;
  Pruning pruning_;
  Cards counted_;
};

}  // namespace solitaire::beetle
