// The stock and waste as the checker follows them, in python/castle/proofs/stock/talon.py.
#pragma once

#include <bit>
#include <cstdint>

#include "engines/klondike/talon.hpp"

namespace solitaire::klondike {

struct Talon {
  Places cards;
  Places waste;
  int redeals;

  static Talon of(const Layout& layout) {
    const int redeals = layout.rules.redeals.value_or(kEndless);
    return {places_before(layout.waste.size + layout.stock.size), places_before(layout.waste.size),
            redeals < kLongestTalon ? redeals : kEndless};
  }

  // In 35 bits, and never zero.
  std::uint64_t key() const {
    return std::uint64_t{cards} << 11 | static_cast<unsigned>(count(waste) << 6 | redeals << 1 | 1);
  }

  Talon part(Places kept) const { return {cards & kept, waste & kept, redeals}; }

  bool regroups(int draw) const { return draw > 1 && redeals; }

  // Calls `visit` with each place that draws can reach, in the order that they do, and with the
  // talon once that card is taken. It stops when `visit` returns false.
  template <class Visit>
  void each_top(int draw, Visit visit) const {
    const Places now = std::bit_floor(waste) | drawn(cards ^ waste, draw);
    const Places later = redeals ? drawn(cards, draw) & ~now : 0;
    for (const int bit : each(now | std::uint64_t{later} << 32)) {
      const int place = bit % 32, left = redeals - (bit >= 32 && redeals != kEndless);
      if (!visit(place, Talon{cards ^ Places{1} << place, cards & places_before(place), left})) {
        return;
      }
    }
  }
};

}  // namespace solitaire::klondike
