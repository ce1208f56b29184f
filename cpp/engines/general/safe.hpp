// Which cards go home at once, and never come back.
#pragma once

#include <array>
#include <cstdint>

#include "rules/layout.hpp"

namespace solitaire::general {

// How many cards each foundation holds, in four bits each.
struct Home {
  std::uint32_t sizes = 0;

  int operator[](int at) const { return sizes >> 4 * at & 15; }
  int total() const {
    return ((sizes & 0x0F0F0F0F) + (sizes >> 4 & 0x0F0F0F0F)) * 0x01010101 >> 24;
  }
  void add(int at, int cards) { sizes += static_cast<std::uint32_t>(cards) << 4 * at; }
};

struct Homeward {
  Cards wanted;  // They fit a foundation.
  Cards safe;    // Once one of these is home, a win is as possible as before, with it left there.
};

// `builders` has the cards that may be built on each.
Homeward homeward(const Rules& rules, const std::array<Cards, kDeck>& builders, Home home,
                  int base);

// Whether the safe cards are so while the stock has cards to deal onto the rows.
bool is_safe_before_a_deal(const Rules& rules);

}  // namespace solitaire::general
