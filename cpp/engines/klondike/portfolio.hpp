// The searches that take turns on a board.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engines/klondike/attempt.hpp"

namespace solitaire::klondike {

// The careful search by moves has the thorough dead-end test.
enum class Method { ordering, moves, careful_moves };

// Under stricter rules than the board's a search proves only wins, and under freer ones only
// losses.
struct Entry {
  Method method;
  Rules rules;
  std::uint64_t from = 0;  // It sits out this many nodes, unless all before it are done.
  int share = 1;           // How long its turns are.
  Twist twist{};
};

// One entry is an exact search by moves, so every board is settled in the end.
std::vector<Entry> portfolio(const Layout& layout);

// What takes the place of an entry that has ended and settled nothing.
std::optional<Entry> successor(const Layout& layout, Entry entry);

}  // namespace solitaire::klondike
