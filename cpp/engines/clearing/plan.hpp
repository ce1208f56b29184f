// The engine for the games that only clear cards: Golf, Black Hole, TriPeaks and Pyramid.
#pragma once

#include "rules/layout.hpp"
#include "search/budget.hpp"
#include "search/finding.hpp"
#include "search/strategy.hpp"

namespace solitaire::clearing {

Finding<Moves> solve(const Layout& layout, Strategy strategy, Budget& budget);

}  // namespace solitaire::clearing
