// Which layouts are positions of a game that the core can search.
#pragma once

#include "rules/layout.hpp"

namespace solitaire {

// Throws std::invalid_argument with the cause. Everything else in the core takes this for granted.
void validate(const Layout& layout);

}  // namespace solitaire
