// What a traversal needs of a game.
#pragma once

#include <concepts>
#include <cstdint>

#include "search/finding.hpp"

namespace solitaire {

// `expand` calls its second argument with each successor, the most promising first. States
// with equal keys are searched once. A game `is_complete` if, even so, a search of it follows
// every real game. A traversal returns the states of a win, and the game turns those into moves.
template <class G>
concept Game =
    requires(G& game, const typename G::State& state, void (*emit)(const typename G::State&)) {
      { game.key(state) } -> std::same_as<typename G::Key>;
      { game.won(state) } -> std::same_as<bool>;
      { game.is_complete() } -> std::same_as<bool>;
      game.expand(state, emit);
    };

inline constexpr std::uint64_t kToTheEnd = UINT64_MAX;

// Expands at most `nodes` more states.
auto run_for(auto&& search, std::uint64_t nodes = kToTheEnd) {
  search.run(nodes);
  return conclude(search);
}

}  // namespace solitaire
