// The values that define play. Python holds the games, and deals them.
#pragma once

#include <optional>

namespace solitaire {

inline constexpr int kMostRows = 18;
inline constexpr int kMostTiers = 9;
inline constexpr int kMostCells = 8;
inline constexpr int kMostDecks = 2;
inline constexpr int kMostDrawn = 7;
inline constexpr int kMostInReserve = 32;

// A card goes on one of the next rank: of any suit, of the other colour, or of its own suit.
enum class Build { any, colour, suit };

// From the strictest to the freest. A "king" is of the rank that goes home last. "single" is a
// King's run, or any one card.
enum class EmptyRow { none, king, single, any };

// What moves at once: one card; as long a run as the free places could shift; any run; a run in one
// suit; a face-up card with whatever lies on it; one card or all that are face up, if a run.
enum class Runs { none, space, any, suit, loose, row };

// Every card may be played, or only the top one, which also fills an empty row at once.
enum class Reserve { none, open, stacked };

// A draw goes to the waste, or deals a card to each row: `full_rows` only while none is empty.
enum class Stock { none, waste, rows, full_rows };

// Where cards are only cleared, a move takes a neighbour in rank of the waste's top card, or a pair
// that adds up to 13.
enum class Takes { none, neighbour, pair };

// What must be cleared: the rows, or the stock and waste too.
enum class Clear { rows, all };

struct Rules {
  int rows = 8;
  int cells = 0;
  Build build = Build::any;
  EmptyRow empty_row = EmptyRow::any;
  Runs runs = Runs::space;
  bool worry_back = false;
  Stock stock = Stock::none;
  int draw = 1;
  std::optional<int> redeals = 0;  // Still allowed; none means no limit.
  int decks = 1;
  int suits = 4;
  bool both_ways = false;
  bool wrap = false;
  Reserve reserve = Reserve::none;
  bool whole_suits = false;
  Takes takes = Takes::none;
  Clear clear = Clear::rows;
  int peaks = 0;  // If there are any, the rows are their tiers, from the top.

  bool operator==(const Rules&) const = default;

  constexpr bool builds() const { return takes == Takes::none; }
  constexpr int foundations() const { return 4 * decks; }
  // Two suits are clubs and hearts, and one is clubs.
  constexpr int suit_of_foundation(int at) const { return at & (suits == 4 ? 3 : suits & 2); }
  constexpr int copies() const { return foundations() / suits; }
  constexpr bool deals_to_rows() const { return stock == Stock::rows || stock == Stock::full_rows; }
};

}  // namespace solitaire
