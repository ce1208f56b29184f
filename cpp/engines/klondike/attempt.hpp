// One search under one set of rules, which a plan can run in turns with others.
#pragma once

#include <cstdint>
#include <memory>

#include "engines/klondike/position.hpp"
#include "engines/klondike/pruning.hpp"
#include "search/budget.hpp"
#include "search/game.hpp"

namespace solitaire::klondike {

class Attempt {
 public:
  virtual ~Attempt() = default;

  // Spends about `nodes` more.
  virtual Outcome run(std::uint64_t nodes) = 0;

  // A win that was only the easy game's is inconclusive.
  virtual Finding<Steps> finding() const = 0;
};

// The deal must outlive the attempt.
std::unique_ptr<Attempt> by_ordering(const Deal& deal, Budget& budget, Pruning pruning = {});
std::unique_ptr<Attempt> by_moves(const Deal& deal, Budget& budget, Pruning pruning = {});
std::unique_ptr<Attempt> depth_first(const Deal& deal, Budget& budget, Pruning pruning = {});

}  // namespace solitaire::klondike
