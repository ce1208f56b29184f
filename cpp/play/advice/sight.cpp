#include "play/advice/sight.hpp"

#include <algorithm>

namespace solitaire::players {

using namespace klondike;

namespace {

Places lowest_place(Places places) { return places & (~places + 1); }

Places draw_unseen(Talon& talon, Places unknown, int draw) {
  if (!(unknown & talon.stock())) {
    talon.redeals -= talon.redeals != kEndless;
    talon.turned = 0;
  }
  const Places stock = talon.stock(), first = lowest_place(unknown & stock);
  talon.turn_to(lowest(drawn(stock, draw) & ~(first - 1)) + 1);
  return unknown & stock & talon.waste();
}

}  // namespace

Sight first_sight(const Deal& deal, const Layout& layout, Cards unseen) {
  Sight sight{deal.start, unseen, 0};
  for (const int card : each(unseen & deal.talon_cards)) {
    sight.unknown |= Places{1} << deal.place[card];
  }
  if (sight.unknown) sight.at.talon = Talon::of(layout);
  return sight;
}

Places within_reach(const Deal& deal, const Sight& sight) {
  const Position& at = sight.at;
  const int draw = deal.rules.draw;
  if (const Places ahead = sight.unknown & at.talon.stock()) {
    return at.talon.in_this_pass(draw) & (lowest_place(ahead) - 1);
  }
  return at.talon.in_this_pass(draw) |
         (at.talon.in_next_pass(draw) & (lowest_place(sight.unknown) - 1));
}

Cards act(const Deal& deal, Sight& sight, Action action) {
  Position& at = sight.at;
  const int draw = deal.rules.draw;
  if (!action) return cards_at(deal, draw_unseen(at.talon, sight.unknown, draw));
  if (sight.unknown && needs_drawing(deal, at, *action)) {
    // The talon stays as it lies: where the waste ends decides what can be reached without passing
    // an unseen card.
    const int place = deal.place[action->card];
    at.talon = at.talon.without(place, !(at.talon.in_this_pass(draw) >> place & 1));
    move_card(deal, at, *action);
    return cards_at(deal, sight.unknown & at.talon.top());
  }
  klondike::play(deal, at, *action);
  return sight.unseen & (at.heads | ~at.unmoved);
}

void learn(const Deal& deal, Sight& sight, Cards shown) {
  sight.unseen &= ~shown;
  for (const int card : each(shown & deal.talon_cards)) {
    sight.unknown ^= Places{1} << deal.place[card];
  }
  if (!sight.unknown) sight.at.talon.normalise(deal.rules.draw);
}

}  // namespace solitaire::players
