// Settles a board of any game that builds.
#pragma once

#include "rules/layout.hpp"
#include "search/budget.hpp"
#include "search/finding.hpp"
#include "search/strategy.hpp"

namespace solitaire::general {

Finding<Moves> solve(const Layout& layout, Strategy strategy, Budget& budget);

}  // namespace solitaire::general
