#include "prove.hpp"

#include <utility>

#include "engines/engine.hpp"
#include "rules/referee.hpp"

namespace solitaire {

std::optional<Proof> prove(const Layout& layout, const Limits& limits, Heap& heap,
                           std::function<bool()> cancelled) {
  if (is_won(layout)) return std::nullopt;
  const Engine& engine = engine_for(layout);
  if (!engine.prove) throw Unanswerable();
  Budget budget(limits, heap, std::move(cancelled));
  std::optional<Proof> proof;
  until_a_limit([&] { proof = engine.prove(layout, budget); });
  return proof;
}

}  // namespace solitaire
