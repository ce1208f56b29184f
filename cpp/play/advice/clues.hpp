// What the network is told about a choice: how things stand just before the new card is seen.
// No clue names a suit or a row, and none depends on where an unseen card lies.
#pragma once

#include <array>
#include <cstdint>

#include "play/advice/choices.hpp"

namespace solitaire::players {

// How many values each clue has. A clue is the number of a row of weights: its value, plus all the
// values of the clues before it. A change here or in clues.cpp needs new weights.
inline constexpr std::array kTableClues{22, 25, 25, 8, 7, 8, 14, 15, 6, 5, 3};
inline constexpr std::array kCardClues{39, 58, 26, 24, 79, 96, 52, 16, 65, 16};

inline constexpr int kClueRows = [] {
  int rows = 0;
  for (const int values : kTableClues) rows += values;
  for (const int values : kCardClues) rows += values;
  return rows;
}();

// Each has a network of its own.
enum class Regime : std::uint8_t { last_pass, by_ones, by_groups };
inline constexpr int kRegimes = 3;

struct Clues {
  Regime regime;
  int size;
  std::array<std::uint16_t, kTableClues.size()> table;
  std::array<std::array<std::uint16_t, kCardClues.size()>, kDeck> cards;  // The unmoved ones.
};

void gather_clues(const Deal& deal, const Sight& sight, const Choice& choice, Clues& clues);

}  // namespace solitaire::players
