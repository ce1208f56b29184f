// The searches that take turns on a board.
#pragma once

#include <cstdint>
#include <vector>

#include "stock/attempt.hpp"

namespace solitaire::stock {

// The careful search by moves has the thorough dead-end test.
enum class Method { ordering, moves, careful_moves };

// Under stricter rules than the board's a search proves only wins, and under freer ones only
// losses.
struct Entry {
  Method method;
  Rules rules;
  std::uint64_t from = 0;           // It sits out this many nodes, unless all before it are done.
  std::uint64_t until = kToTheEnd;  // It is dropped once the solve has spent this many.
  bool singly = false;              // As in Deal.
};

// The last entry is an exact search by moves, so every board is settled in the end.
std::vector<Entry> lineup(const Rules& rules);

}  // namespace solitaire::stock
