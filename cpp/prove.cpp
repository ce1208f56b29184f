#include "prove.hpp"

#include <utility>

#include "open/proof/plan.hpp"
#include "rules/referee.hpp"
#include "stock/proof/plan.hpp"

namespace solitaire {

std::optional<Proof> prove(const Layout& layout, const Limits& limits, Heap& heap,
                           std::function<bool()> cancelled) {
  if (is_won(layout)) return std::nullopt;
  Budget budget(limits, heap, std::move(cancelled));
  std::optional<Proof> proof;
  until_a_limit([&] {
    proof = layout.rules.has_stock ? stock::prove(layout, budget) : open::prove(layout, budget);
  });
  return proof;
}

}  // namespace solitaire
