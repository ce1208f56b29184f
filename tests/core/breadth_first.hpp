// A search on the literal rules, to hold shortest wins against.
#pragma once

#include <optional>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "rules/referee.hpp"
#include "support.hpp"

namespace support {

// Whether some win has fewer moves than this; none if that takes too many boards. `text` tells
// boards apart, and `bound` counts moves that one cannot do without.
std::optional<bool> has_win_below(const Layout& start, int moves, std::size_t most_boards,
                                  auto text, auto bound) {
  std::unordered_set<std::string> seen{text(start)};
  std::vector<Layout> boards{start};
  for (int made = 1; !boards.empty(); ++made) {
    for (const Layout& board : std::exchange(boards, {})) {
      for (const Move move : legal_moves(board)) {
        Layout next = board;
        play(next, move);
        if (made + bound(next) >= moves) continue;
        if (is_won(next)) return true;
        if (seen.insert(text(next)).second) boards.push_back(next);
      }
      if (seen.size() > most_boards) return std::nullopt;
    }
  }
  return false;
}

}  // namespace support
