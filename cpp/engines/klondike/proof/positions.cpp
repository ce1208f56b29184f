#include "engines/klondike/proof/positions.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include "search/table.hpp"

namespace solitaire::klondike {
namespace {

struct Stage {
  Cards heads;  // Face up on a face-down card.
  Cards built;
  Cards floor;
  Cards home;
  Talon talon;

  Cards shown() const { return heads | built | floor; }
  Key<4> key() const { return {key_of(talon), heads | floor, built | floor, home}; }
};

// The cards of the two ranks above the lowest foundation, and those below them.
Cards low_cards(Cards home) { return up_to_rank(std::min(lowest_rank(~home) + 1, kKing)); }

// The one that the checker takes, so that both count the same positions.
int first_safe(Cards cards) {
  constexpr std::array kTurn{0, 1, 3, 2};  // Of each suit.
  int first = lowest(cards);
  for (const int card : each(cards)) {
    if (kTurn[suit_of(card_at(card))] < kTurn[suit_of(card_at(first))]) first = card;
  }
  return first;
}

// Calls `offer` with each step and the talon after it. The arguments are beside the checker's.
template <class Offer>
void each_step(const Deal& deal, const Stage& at, Offer offer) {
  const Rules& rules = deal.rules;
  const Cards free = outnumber(at.shown(), at.built << 4), bare = free | ~at.shown();
  const Cards to_home = playable(at.home) & bare, to_parent = children(free) & ~at.built;
  Cards to_floor = 0;
  if (count(at.heads | at.floor) < kRows) {
    to_floor = rules.empty_row == EmptyRow::any      ? kAllCards
               : rules.empty_row == EmptyRow::single ? kKings | bare
                                                     : kKings;
  }
  const auto move = [&](int card, const Talon& talon) {
    if (only(card) & to_parent) offer(Step(card, To::parent), talon);
    if (only(card) & to_floor & ~at.floor) offer(Step(card, To::floor), talon);
    if (only(card) & to_home) offer(Step(card, To::home), talon);
  };

  const Cards safe = to_home & low_cards(at.home);
  if (const Cards ready = safe & at.shown())
    return offer(Step(first_safe(ready), To::home), at.talon);

  std::array<std::pair<int, Talon>, kLongestTalon> takes;
  std::size_t size = 0;
  bool forced = false;
  const bool is_open = rules.draw == 1 && at.talon.redeals == kEndless;
  at.talon.each_top(rules.draw, [&](int place, bool redeals) {
    Talon rest = at.talon.without(place, redeals);
    const int card = deal.talon[place];
    if (is_open) rest.turned = 0;
    if (!(only(card) & safe) || at.talon.regroups(rules.draw)) {
      takes[size++] = {card, rest};
      return true;
    }
    offer(Step(card, To::home), rest);
    forced = is_open || at.talon.turned == place + 1;
    return false;
  });
  if (forced) return;
  for (const auto& [card, rest] : std::span(takes).first(size)) move(card, rest);
  const Cards returning = rules.worry_back ? at.home & ~opposite(at.home >> 4) : 0;
  for (const int card : each(at.shown() | returning)) move(card, at.talon);
}

Stage after(const Deal& deal, const Stage& at, Step step, const Talon& talon) {
  const Cards card = only(step.card), under = card & at.heads ? deal.under[step.card] : 0;
  const auto with = [&](Cards cards, To to) {
    return step.to == to ? cards | card : cards & ~card;
  };
  return {(at.heads & ~card) | (under & ~deal.bottoms), with(at.built, To::parent),
          with(at.floor, To::floor) | (under & deal.bottoms), with(at.home, To::home), talon};
}

}  // namespace

std::optional<CostedProof> prove_by_positions(const Relaxed& game, Budget& budget) {
  const EasyState& start = game.start;
  const Cards heads = start.seen & ~start.moved, floor = heads & game.deal.bottoms;
  Claim reached = Claim::none();
  Table<Key<4>> met(budget);
  List<Stage> todo(budget);
  todo.push({heads ^ floor, start.moved & ~start.home, floor, start.home, game.talon});
  met.insert(todo.back().key());
  while (!todo.empty()) {
    budget.spend();
    const Stage at = todo.back();
    todo.pop();
    const Cards seen = at.shown() | at.home;
    if (seen == kAllCards || met.size() > kMostPositions) return std::nullopt;
    reached.widen(seen, at.home);
    each_step(game.deal, at, [&](Step step, const Talon& talon) {
      const Stage next = after(game.deal, at, step, talon);
      if (met.insert(next.key())) todo.push(next);
    });
  }
  return CostedProof{{"positions", "", reached.reach(game.deal.talon_cards)}, 2 * met.size()};
}

}  // namespace solitaire::klondike
