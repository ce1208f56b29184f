// A position, without the arrangement of its face-up cards.
//
// A run slides freely from a card to that card's uncovered twin. So a card can be uncovered, or
// built on, exactly when its pair has more cards face up than lying on them, and two boards
// that differ only in which twin lies on which have the same moves for ever.
#pragma once

#include <array>
#include <cstdint>

#include "beetle/cards.hpp"

namespace solitaire::beetle {

inline constexpr int kRows = 7;

// One decision. The draws and slides that it takes are left to the writer.
struct Step {
  enum class To : std::uint8_t { home, parent, floor };

  std::uint8_t card;
  To to;
};

struct Position {
  Cards unmoved;        // Still in the stock or waste, or where the board had it in a row.
  Cards home;           // On the foundations. The cards in neither set are loose.
  Cards heads;          // The face-up one of each row's unmoved cards.
  Cards floor;          // Under empty_row "single" only: the loose cards that stand on the floor.
  std::uint32_t talon;  // Which places of Deal::talon still have their card.
  std::uint8_t turned;  // The places before this one are the waste.
  std::uint8_t redeals;
  Step step;  // What led here; no part of the key.

  Cards loose() const { return kAll & ~(unmoved | home); }
};

// What never changes during a search.
struct Deal {
  explicit Deal(const Layout& layout);

  StockRules rules;
  Position start{};
  std::array<Cards, kDeck> under{};  // The card that an unmoved card of a row lies on, if any.
  std::array<std::uint8_t, kDeck> depth{};  // How many cards it lies on.
  std::array<std::uint8_t, 24> talon{};     // The waste from the bottom, then the stock.
  std::array<std::uint8_t, kDeck> place{};  // Where a card is in `talon`.
  Cards talon_cards = 0;
};

}  // namespace solitaire::beetle
