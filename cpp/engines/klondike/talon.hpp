// The stock and waste as one sequence, from which a step takes any card that draws can reach.
#pragma once

#include <bit>
#include <cstdint>

#include "engines/klondike/position.hpp"

namespace solitaire::klondike {

// Bits for places in Deal::talon.
using Places = std::uint32_t;

inline constexpr int kEndless = 31;  // As Position::redeals.

constexpr Places places_before(int place) { return (Places{1} << place) - 1; }

inline Cards cards_at(const Deal& deal, Places places) {
  Cards cards = 0;
  for (const int place : each(places)) cards |= only(deal.talon[place]);
  return cards;
}

inline Places waste_of(const Position& at) { return at.talon & places_before(at.turned); }
inline Places stock_of(const Position& at) { return at.talon & ~places_before(at.turned); }

// `turned` is kept just past the top of the waste.
inline Places waste_top(const Position& at) { return Places{1} << at.turned >> 1; }

// The cards that drawing through `places` leaves on top.
inline Places drawn(Places places, int draw) {
  if (draw == 1) return places;
  Places tops = std::bit_floor(places);
  while (places) {
    places &= places - 1;
    if (draw == 3) places &= places - 1;
    tops |= places & -places;
    places &= places - 1;
  }
  return tops;
}

inline Places in_this_pass(const Position& at, int draw) {
  return waste_top(at) | drawn(stock_of(at), draw);
}

// Every later pass shows the same cards, until one is taken.
inline Places in_next_pass(const Position& at, int draw) {
  return at.redeals ? drawn(at.talon, draw) : 0;
}

// Gives talons that play alike one form. A card takes at most one redeal to reach, so a redeal
// for each card is as good as no limit. With no limit, a waste of whole draws offers the same
// cards as a fresh pass.
inline void normalise_talon(Position& at, int draw) {
  if (at.redeals && at.redeals >= count(at.talon)) {
    at.redeals = at.talon ? kEndless : 0;
    if (draw == 1 || !stock_of(at) || count(waste_of(at)) % draw == 0) at.turned = 0;
  }
  at.turned = static_cast<std::uint8_t>(std::bit_width(waste_of(at)));
}

// Redeals only if it must: reaching the card a pass later would leave the same talon.
inline void take(Position& at, int place, int draw) {
  const Places taken = Places{1} << place;
  if (at.redeals && at.redeals != kEndless && !(taken & in_this_pass(at, draw))) --at.redeals;
  at.talon ^= taken;
  at.turned = static_cast<std::uint8_t>(place);
  normalise_talon(at, draw);
}

// Whether a card taken early leaves all the other cards within reach as before. With a wider
// draw it would regroup the next pass.
inline bool taking_is_harmless(const Position& at, int draw) { return draw == 1 || !at.redeals; }

// The cards that can be taken without giving up the chance of any other. The last card regroups
// nothing, and the one before it ends every pass from then on; but reaching it ends this pass.
inline Places free_to_take(const Position& at, int draw) {
  if (at.redeals == kEndless)
    return draw == 1 ? at.talon : at.turned ? 0 : std::bit_floor(at.talon);
  if (draw > 1) return at.redeals ? 0 : waste_top(at);
  return waste_top(at) | (stock_of(at) & -stock_of(at));
}

}  // namespace solitaire::klondike
