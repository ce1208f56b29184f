// A number of moves that no win from a position can do without.
#pragma once

#include <array>
#include <cstdint>

#include "engines/klondike/shortest/costed_position.hpp"
#include "search/storage.hpp"

namespace solitaire::klondike {

// Each part counts other moves than the rest, so they add up.
struct Needs {
  int home;     // One for each card that is not there.
  int draws;    // Through the stock.
  int rows;     // Unmoved cards of the rows that cannot go straight home.
  int parents;  // Cards that must come to the rows to hold those.
  int waste;    // For the cards of the waste that lie on a lower one of their suit.

  int total() const { return home + draws + rows + parents + waste; }
};

class LowerBound {
 public:
  LowerBound(const Deal& deal, Budget& budget);

  Needs operator()(const CostedPosition& at);

 private:
  int row_builds(Cards heads, Cards unmoved, std::uint32_t index);
  Cards lacking_parents(const CostedPosition& at) const;
  Cards out_of_order(const CostedPosition& at) const;

  const Deal& deal_;
  // The heads of the rows, as the digits of one number.
  std::array<std::uint32_t, kDeck> digit_{};
  std::array<std::uint32_t, kDeck> unit_{};
  std::array<Cards, kDeck> lower_{};  // Of the card's suit.
  Cards blocking_ = 0;                // The cards dealt above a lower one of their suit.
  Cards over_first_ = 0;              // Those dealt above their first parent, and their second.
  Cards over_second_ = 0;
  Block<std::uint8_t> row_builds_;
};

}  // namespace solitaire::klondike
