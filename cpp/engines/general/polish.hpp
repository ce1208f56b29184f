// Takes needless moves out of a win.
#pragma once

#include "rules/layout.hpp"
#include "search/budget.hpp"

namespace solitaire::general {

// At a limit the budget's Stopped passes through, and `win` is then still good.
void polish(const Layout& layout, Moves& win, Budget& budget);

}  // namespace solitaire::general
