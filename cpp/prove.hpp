// The front door for proofs of loss.
#pragma once

#include <functional>
#include <optional>

#include "rules/layout.hpp"
#include "rules/proof.hpp"
#include "search/budget.hpp"

namespace solitaire {

// None if the board can be won, or if no proof was found within the limits.
std::optional<Proof> prove(const Layout& layout, const Limits& limits, Heap& heap,
                           std::function<bool()> cancelled = {});

}  // namespace solitaire
