// The stock and waste as one sequence, from which a step takes any card that draws can reach.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "rules/layout.hpp"

namespace solitaire::klondike {

inline constexpr int kLongestTalon = 24;
inline constexpr int kEndless = 31;       // Redeals.
inline constexpr int kOutOfReach = 1000;  // Draws.

// A bit for each place in the board's waste, from the bottom, and then in its stock.
using Places = std::uint32_t;

constexpr Places places_before(int place) { return (Places{1} << place) - 1; }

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

// The draws that turn this many cards.
constexpr int draws_for(int cards, int draw) {
  return draw == 1 ? cards : draw == 2 ? (cards + 1) / 2 : (cards + 2) / 3;
}

struct Talon {
  Places cards;
  std::uint8_t turned;  // Just past the top of the waste.
  std::uint8_t redeals;

  static Talon of(const Layout& layout) {
    return {places_before(layout.waste.size + layout.stock.size),
            static_cast<std::uint8_t>(layout.waste.size),
            static_cast<std::uint8_t>(std::min(layout.rules.redeals.value_or(kEndless), kEndless))};
  }

  Places waste() const { return cards & places_before(turned); }
  Places stock() const { return cards & ~places_before(turned); }
  Places top() const { return Places{1} << turned >> 1; }

  // The cards that draws can reach. Every later pass shows the same as the next, until one is
  // taken.
  Places in_this_pass(int draw) const { return top() | drawn(stock(), draw); }
  Places in_next_pass(int draw) const { return redeals ? drawn(cards, draw) : 0; }

  // Whether a card taken early changes which others can be reached.
  bool regroups(int draw) const { return draw > 1 && redeals; }

  // Calls `visit` with each place that draws can reach, in the order that they do, and with whether
  // that takes a redeal, until it returns false. A later pass would leave the same talon.
  void each_top(int draw, auto visit) const {
    const Places now = in_this_pass(draw), later = in_next_pass(draw) & ~now;
    for (const int bit : each(now | std::uint64_t{later} << 32)) {
      if (!visit(bit % 32, bit >= 32)) return;
    }
  }

  struct Way {
    int draws;  // The redeal counts as one.
    bool redeals;
  };

  // The quickest way to a waste of this many cards.
  Way way_to(int wanted, int draw) const {
    const int size = count(cards), now = count(waste());
    const auto ends_a_draw = [&](int turn) {
      return draws_for(turn, draw) * draw == turn || wanted == size;
    };
    if (wanted >= now && ends_a_draw(wanted - now)) return {draws_for(wanted - now, draw), false};
    if (!redeals || !ends_a_draw(wanted)) return {kOutOfReach, false};
    return {draws_for(size - now, draw) + 1 + draws_for(wanted, draw), true};
  }

  // The cards that can be taken without giving up the chance of any other. The last card regroups
  // nothing, and the one before it ends every pass from then on; but reaching it ends this pass.
  Places free_to_take(int draw) const {
    if (redeals == kEndless) return draw == 1 ? cards : turned ? 0 : std::bit_floor(cards);
    if (draw > 1) return redeals ? 0 : top();
    return top() | (stock() & -stock());
  }

  // The waste is then the cards before this place.
  void turn_to(int place) {
    turned = static_cast<std::uint8_t>(std::bit_width(cards & places_before(place)));
  }

  Talon part(Places kept) const {
    Talon rest{cards & kept, 0, redeals};
    rest.turn_to(turned);
    return rest;
  }

  // As it really lies once that card has been drawn and taken.
  Talon without(int place, bool after_redeal) const {
    Talon rest{cards ^ Places{1} << place, 0, redeals};
    rest.redeals -= after_redeal && redeals != kEndless;
    rest.turn_to(place);
    return rest;
  }

  // Gives talons that play alike one form. A card takes at most one redeal to reach, so a redeal
  // for each card is as good as no limit. With no limit, a waste of whole draws offers the same
  // cards as a fresh pass.
  void normalise(int draw) {
    if (!redeals || redeals < count(cards)) return;
    redeals = cards ? kEndless : 0;
    if (draw == 1 || !stock() || count(waste()) % draw == 0) turned = 0;
  }

  // Redeals only if it must: reaching the card a pass later would leave the same talon.
  void take(int place, int draw) {
    *this = without(place, redeals && redeals != kEndless && !(in_this_pass(draw) >> place & 1));
    normalise(draw);
  }
};

}  // namespace solitaire::klondike
