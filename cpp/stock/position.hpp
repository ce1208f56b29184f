// A position, without the arrangement of its face-up cards.
//
// A run slides freely from a card to that card's uncovered twin. So a card can be uncovered, or
// built on, exactly when its pair has more cards face up than lying on them, and two boards
// that differ only in which twin lies on which have the same moves for ever.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "rules/layout.hpp"
#include "rules/twins.hpp"

namespace solitaire::stock {

inline constexpr int kRows = 7;

enum class To : std::uint8_t { home, parent, floor };

// One decision. The draws and slides that it takes are left to the writer.
struct Step {
  Step() = default;
  Step(int index, To where) : card(static_cast<std::uint8_t>(index)), to(where) {}

  std::uint8_t card : 6;
  To to : 2;
};

using Steps = std::vector<Step>;

struct Position {
  Cards unmoved;        // Still in the stock or waste, or where the board had it in a row.
  Cards home;           // On the foundations. The cards in neither set are loose.
  Cards heads;          // The face-up one of each row's unmoved cards.
  Cards floor;          // Under empty_row "single" only: the loose cards that stand on the floor.
  std::uint32_t talon;  // Which places of Deal::talon still have their card.
  std::uint8_t turned;  // The places before this one are the waste.
  std::uint8_t redeals;

  // How it was reached; no part of the key.
  Step step;
  std::uint8_t builds;  // Steps so far that sent no card home.

  Cards loose() const { return kAllCards & ~(unmoved | home); }
};

// What never changes during a search. The rules need not be the board's own: a win under
// stricter rules is a win, and a loss under freer rules is a loss.
struct Deal {
  Deal(const Layout& layout, const Rules& played_by, bool only_singly = false);

  Rules rules;
  bool allows_every_move;  // Of the board's own rules.
  bool allows_no_other_move;
  // With empty_row "any": only a lone card or a King's run may go to the floor. That is the part
  // of "single" in which a run leaves the floor whenever it can.
  bool singly;
  Position start{};
  std::array<Cards, kDeck> under{};         // The card that an unmoved card of a row lies on.
  std::array<std::uint8_t, 24> talon{};     // The waste from the bottom, then the stock.
  std::array<std::uint8_t, kDeck> place{};  // Where a card is in `talon`.
  Cards talon_cards = 0;
  Cards bottoms = 0;   // The cards that the board has on the floor.
  Cards grounded = 0;  // Those of them that may fill an empty row. Once face up they are loose.
};

}  // namespace solitaire::stock
