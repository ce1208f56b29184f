// The core's front door.
#pragma once

#include <cstdint>
#include <functional>

#include "model.hpp"
#include "search/budget.hpp"

namespace solitaire {

struct Options {
  Limits limits;
  Strategy strategy;
};

struct Answer {
  Solution solution;
  std::uint64_t nodes = 0;
  double seconds = 0;
  Stop stopped_by = Stop::none;
};

// Throws std::invalid_argument unless the layout is a position of its game. Everything else
// in the core takes that for granted.
void validate(const Layout& layout);

// A win has been replayed move by move before it is returned.
Answer solve(const Layout& layout, const Options& options, Heap& heap,
             std::function<bool()> cancelled = {});

// The number of sequences of `depth` legal moves.
std::uint64_t perft(const Layout& layout, int depth);

}  // namespace solitaire
