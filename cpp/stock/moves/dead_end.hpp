// Proves a position lost without searching its moves.
#pragma once

#include <cstdint>
#include <vector>

#include "stock/attempt.hpp"
#include "stock/ordering/ordering.hpp"

namespace solitaire::stock {

// The quick test is the easy game, and the thorough one a short search by ordering.
class DeadEndTest {
 public:
  DeadEndTest(const Deal& deal, Budget& budget, DeadEnds effort)
      : deal_(deal),
        budget_(budget),
        effort_(deal.rules.empty_row == EmptyRow::king ? effort : DeadEnds::ignored) {}

  bool operator()(const Position& at);

 private:
  bool has_no_order(const Position& at);

  const Deal& deal_;
  Budget& budget_;
  DeadEnds effort_;
  std::int64_t credit_ = 0;
  Trouble trouble_;
  std::vector<Wait> last_order_;
  Steps steps_;
  std::vector<Clash> clashes_;
};

}  // namespace solitaire::stock
