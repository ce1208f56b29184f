// One search under one set of rules, which a plan can run in turns with others.
#pragma once

#include <cstdint>
#include <memory>

#include "search/budget.hpp"
#include "search/game.hpp"
#include "stock/position.hpp"

namespace solitaire::stock {

class Attempt {
 public:
  virtual ~Attempt() = default;

  // Expands at most `nodes` more states.
  virtual Outcome run(std::uint64_t nodes) = 0;

  // A win that was only the easy game's is inconclusive.
  virtual Finding<Steps> finding() const = 0;
};

enum class DeadEnds { ignored, quick, thorough };

// The rules that a test can turn off, to hold each against the search without it.
struct Pruning {
  bool safe_steps = true;
  DeadEnds dead_ends = DeadEnds::quick;
  bool learning = true;
};

// The deal must outlive the attempt. `thrift` is as in Score.
std::unique_ptr<Attempt> by_ordering(const Deal& deal, Budget& budget, Pruning pruning = {});
std::unique_ptr<Attempt> best_first(const Deal& deal, Budget& budget, Pruning pruning = {},
                                    int thrift = 0);
std::unique_ptr<Attempt> depth_first(const Deal& deal, Budget& budget, Pruning pruning = {});

}  // namespace solitaire::stock
