// Settles a board with every card in view.
#pragma once

#include "rules/layout.hpp"
#include "search/budget.hpp"
#include "search/finding.hpp"
#include "search/strategy.hpp"

namespace solitaire::open {

bool suits(const Layout& layout);

// Won or refuted; at a limit the budget's Stopped passes through.
Finding<Moves> solve(const Layout& layout, Strategy strategy, Budget& budget);

}  // namespace solitaire::open
