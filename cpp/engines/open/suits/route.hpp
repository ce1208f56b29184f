// Fills in the steps within regions.
#pragma once

#include "engines/open/suits/regions.hpp"

namespace solitaire::open {

// A path of edges that the root's own cards allow. It takes the given exits in turn, and then
// the edges of `ending`, which must be possible with some suits that those exits can bring.
std::vector<Index> route(const Graph& graph, const Regions& regions, std::vector<Index> exits,
                         const std::vector<Index>& ending, Budget& budget);

}  // namespace solitaire::open
