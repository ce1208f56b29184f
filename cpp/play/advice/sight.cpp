#include "play/advice/sight.hpp"

#include <algorithm>

namespace solitaire::players {

using namespace klondike;

namespace {

Places lowest_place(Places places) { return places & (~places + 1); }

void turn_to(Position& at, Places top) {
  at.turned = static_cast<std::uint8_t>(std::bit_width(top));
}

void redeal(Position& at) {
  if (at.redeals != kEndless) --at.redeals;
  at.turned = 0;
}

Places draw_unseen(Position& at, Places unknown, int draw) {
  if (!(unknown & stock_of(at))) redeal(at);
  const Places stock = stock_of(at), first = lowest_place(unknown & stock);
  turn_to(at, lowest_place(drawn(stock, draw) & ~(first - 1)));
  return unknown & stock & waste_of(at);
}

// Unlike klondike::take, this leaves the talon as it lies: where the waste ends decides what can be
// reached without passing an unseen card.
Places take_known(Position& at, Places unknown, int place, int draw) {
  const Places taken = Places{1} << place;
  if (!(taken & in_this_pass(at, draw))) redeal(at);
  at.talon ^= taken;
  turn_to(at, at.talon & places_before(place));
  return unknown & waste_top(at);
}

}  // namespace

Sight first_sight(const Deal& deal, const Layout& layout, Cards unseen) {
  Sight sight{deal.start, unseen, 0};
  for (const int card : each(unseen & deal.talon_cards)) {
    sight.unknown |= Places{1} << deal.place[card];
  }
  if (sight.unknown) {
    sight.at.turned = static_cast<std::uint8_t>(layout.waste.size);
    sight.at.redeals =
        static_cast<std::uint8_t>(std::min(layout.rules.redeals.value_or(kEndless), kEndless));
  }
  return sight;
}

Places within_reach(const Deal& deal, const Sight& sight) {
  const Position& at = sight.at;
  const int draw = deal.rules.draw;
  if (const Places ahead = sight.unknown & stock_of(at)) {
    return in_this_pass(at, draw) & (lowest_place(ahead) - 1);
  }
  return in_this_pass(at, draw) | (in_next_pass(at, draw) & (lowest_place(sight.unknown) - 1));
}

Cards act(const Deal& deal, Sight& sight, Action action) {
  Position& at = sight.at;
  const int draw = deal.rules.draw;
  if (!action) return cards_at(deal, draw_unseen(at, sight.unknown, draw));
  if (sight.unknown && needs_drawing(deal, at, *action)) {
    const Places shown = take_known(at, sight.unknown, deal.place[action->card], draw);
    move_card(deal, at, *action);
    return cards_at(deal, shown);
  }
  klondike::play(deal, at, *action);
  return sight.unseen & (at.heads | ~at.unmoved);
}

void learn(const Deal& deal, Sight& sight, Cards shown) {
  sight.unseen &= ~shown;
  for (const int card : each(shown & deal.talon_cards)) {
    sight.unknown ^= Places{1} << deal.place[card];
  }
  if (!sight.unknown) normalise_talon(sight.at, deal.rules.draw);
}

}  // namespace solitaire::players
