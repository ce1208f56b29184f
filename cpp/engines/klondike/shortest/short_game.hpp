// The game with a price on each step: the moves of a player, draws and slides included. Each
// pruning rule keeps a shortest win, with no more steps.
#pragma once

#include "engines/klondike/moves/safe.hpp"
#include "engines/klondike/shortest/costed_position.hpp"

namespace solitaire::klondike {

class ShortGame {
 public:
  explicit ShortGame(const Layout& layout)
      : layout_(layout), deal_(exact_deal(layout)), start_(first_position(deal_, layout)) {}

  const Layout& layout() const { return layout_; }
  const Deal& deal() const { return deal_; }
  const CostedPosition& start() const { return start_; }

  // Those that each take a step. The last cards go home by `play_safe`, once there is none.
  int cards_to_move(const CostedPosition& at) const { return count(at.unmoved & ~deal_.grounded); }

  // Calls `offer` with each step worth trying, and the draws and redeal that come before it.
  template <class Offer>
  void each_choice(const CostedPosition& at, Offer offer) const {
    const Openings can = open(at);
    const Cards safe = safe_at_home(deal_, at, can);
    if (const Cards first = safe & ((at.heads & ~at.covered()) | harmless_top(at))) {
      return offer(Step(lowest(first), To::home), 0);
    }
    const auto offer_card = [&](int card, Cards may_land, int draws) {
      if (only(card) & can.home) offer(Step(card, To::home), draws);
      if (only(card) & can.parent & may_land) offer(Step(card, To::parent), draws);
      if (only(card) & can.floor & may_land) offer(Step(card, To::floor), draws);
    };
    const Cards fit = can.home | can.parent | can.floor, back = returnable(deal_, at);
    Cards ready = at.heads | back;
    each_drawn(at, [&](int card, int draws) {
      ready |= only(card);
      if (only(card) & fit) offer_card(card, ~safe, draws);
      // With one card to a draw, taking a safe card on the way only spares later draws.
      return deal_.rules.draw > 1 || !(only(card) & safe);
    });
    // Where only Kings fill rows, a row's last card can stay, with whatever comes to lie on it,
    // until a King finds no other row. Its place on a parent stays free for it meanwhile.
    const bool row_wanted =
        layout_.rules.empty_row != EmptyRow::king || (!can.empty_rows && (ready & kKings));
    const Cards idle = row_wanted ? 0 : deal_.bottoms & at.heads;
    for (const int card : each((at.heads | back) & fit)) offer_card(card, ~idle, 0);
    for (const int card : each(at.loose() & can.home)) offer(Step(card, To::home), 0);
    for (const int card : each(at.floor & can.parent)) offer(Step(card, To::parent), 0);
    for (const int card : each(at.built() & can.floor)) offer(Step(card, To::floor), 0);
  }

  // Returns the moves that the step takes after its draws: two with a slide, otherwise one.
  int play(CostedPosition& at, Step step) const {
    const Cards card = only(step.card), pair = either(card), built = at.built();
    int moves = 1;
    if (const Cards child = built & children(pair); child && must_be_bare(step)) {
      moves += (at.covered() & card) != 0;
      at.tie(lowest(child), step.card ^ 1);
    }
    if (!(built & twins(card))) {
      at.ties &= ~pair;
      const Cards free = at.shown() & parents(pair);
      if (step.to == To::parent && !both(free)) at.tie(step.card, lowest(free));
    }
    if (needs_drawing(deal_, at, step)) take_from_talon(at, deal_.place[step.card]);
    move_card(deal_, at, step);
    return moves;
  }

  // Sends home the loose cards that are safe there, at one move each, and calls `note` with each
  // step. The copy of a win in `safe_at_home` is no longer than the win: it moves each of the safe
  // cards once, and the others as before. A child that is untied may go to the twin, as
  // it is safe too. A card that needs a slide is left, since its child may soon leave by itself.
  template <class Note>
  void play_safe(CostedPosition& at, Note note) const {
    while (const Cards next = playable(at.home) & at.loose()) {
      const Cards bare = outnumber(at.shown(), at.built() << 4) & ~at.covered();
      const Cards safe = safe_at_home(deal_, at, {next, 0, 0, bare, 0});
      if (!safe) return;
      const Step step(lowest(safe), To::home);
      play(at, step);
      note(step);
    }
  }

  bool must_be_bare(Step step) const {
    return step.to == To::home ||
           (step.to == To::floor && layout_.rules.empty_row == EmptyRow::single &&
            rank_of(step.card) != kKing);
  }

 private:
  Openings open(const CostedPosition& at) const {
    Openings can = openings(deal_, at);
    if (layout_.rules.empty_row == EmptyRow::any && can.empty_rows) can.floor = kAllCards;
    return can;
  }

  // The top of the waste, if taking it leaves every other card as few draws away as before.
  Cards harmless_top(const CostedPosition& at) const {
    return at.talon.turned && !at.talon.regroups(deal_.rules.draw)
               ? only(deal_.talon[at.talon.turned - 1])
               : 0;
  }

  // Calls `visit` with each card that draws can reach, nearest first, until it returns false.
  template <class Visit>
  void each_drawn(const CostedPosition& at, Visit visit) const {
    const int draw = deal_.rules.draw;
    const Places ahead = drawn(at.talon.stock(), draw);
    if (at.talon.turned && !visit(deal_.talon[at.talon.turned - 1], 0)) return;
    int draws = 0;
    for (const int place : each(ahead)) {
      if (!visit(deal_.talon[place], ++draws)) return;
    }
    ++draws;  // The redeal.
    for (const int place : each(at.talon.in_next_pass(draw))) {
      ++draws;
      if (!((ahead | at.talon.top()) >> place & 1) && !visit(deal_.talon[place], draws)) return;
    }
  }

  // `take` forgets the top of the waste where that costs only draws.
  void take_from_talon(CostedPosition& at, int place) const {
    at.talon.take(place, deal_.rules.draw);
    at.talon.turn_to(place);
  }

  Layout layout_;
  Deal deal_;
  CostedPosition start_;
};

}  // namespace solitaire::klondike
