// The values that define play. Python holds the games, and deals them.
#pragma once

#include <optional>

namespace solitaire {

inline constexpr int kMostRows = 10;
inline constexpr int kMostCells = 8;

// A card goes on one of the next rank: of any suit, of the other colour, or of its own suit.
enum class Build { any, colour, suit };

// From the strictest to the freest. "single" is a King's run, or any one card.
enum class EmptyRow { king, single, any };

// How long a run moves at once: one card, as many as the free places could shift, or any.
enum class Runs { none, space, any };

struct Rules {
  int rows = 8;
  int cells = 0;
  Build build = Build::any;
  EmptyRow empty_row = EmptyRow::any;
  Runs runs = Runs::space;
  bool worry_back = false;
  bool has_stock = false;
  int draw = 1;
  std::optional<int> redeals = 0;  // Still allowed; none means no limit.

  bool operator==(const Rules&) const = default;
};

}  // namespace solitaire
