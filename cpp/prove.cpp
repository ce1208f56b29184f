#include "prove.hpp"

#include <utility>

#include "engines/klondike/proof/plan.hpp"
#include "engines/open/proof/plan.hpp"
#include "rules/referee.hpp"

namespace solitaire {

std::optional<Proof> prove(const Layout& layout, const Limits& limits, Heap& heap,
                           std::function<bool()> cancelled) {
  if (is_won(layout)) return std::nullopt;
  Budget budget(limits, heap, std::move(cancelled));
  std::optional<Proof> proof;
  until_a_limit([&] {
    proof = layout.rules.has_stock ? klondike::prove(layout, budget) : open::prove(layout, budget);
  });
  return proof;
}

}  // namespace solitaire
