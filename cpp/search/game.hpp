// What a traversal needs of a game, and what it answers.
#pragma once

#include <concepts>
#include <cstdint>

namespace solitaire {

// `expand` calls its second argument with each successor, the most promising first. States
// with equal keys are searched once. A traversal returns the states of a win, and the game
// turns those into moves.
template <class G>
concept Game =
    requires(G& game, const typename G::State& state, void (*emit)(const typename G::State&)) {
      { game.key(state) } -> std::same_as<typename G::Key>;
      { game.won(state) } -> std::same_as<bool>;
      game.expand(state, emit);
    };

// A paused search can be run again, so that a plan can give several searches turns.
enum class Outcome { won, exhausted, paused };

inline constexpr std::uint64_t kToTheEnd = UINT64_MAX;

}  // namespace solitaire
