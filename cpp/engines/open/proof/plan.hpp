// A proof that a board with every card in view is lost.
#pragma once

#include <optional>

#include "rules/layout.hpp"
#include "rules/proof.hpp"
#include "search/budget.hpp"

namespace solitaire::open {

// None if the board can be won, or if no proof is small enough to check. At a limit the budget's
// Stopped passes through.
std::optional<Proof> prove(const Layout& layout, Budget& budget);

}  // namespace solitaire::open
