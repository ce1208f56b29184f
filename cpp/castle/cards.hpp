// Sets of cards, four bits to a rank:  ... | 2S 2H 2D 2C | AS AH AD AC
// Ranks here count from 0 for the Ace, so that the rank of a card is `card / 4`.
#pragma once

#include <bit>
#include <cstdint>

namespace solitaire::castle {

using Cards = std::uint64_t;

inline constexpr int kRows = 8;
inline constexpr int kRanks = 13;

constexpr Cards only(int card) { return Cards{1} << card; }
constexpr Cards of_rank(int rank) { return Cards{15} << 4 * rank; }
constexpr Cards up_to_rank(int rank) { return (Cards{16} << 4 * rank) - 1; }

constexpr int lowest(Cards cards) { return std::countr_zero(cards); }
constexpr int highest(Cards cards) { return 63 - std::countl_zero(cards); }
constexpr int lowest_rank(Cards cards) { return lowest(cards) >> 2; }
constexpr int highest_rank(Cards cards) { return highest(cards) >> 2; }

// `for (const int card : each(cards))`, lowest first. It serves for sets of rows too.
struct each {
  std::uint64_t bits;

  constexpr explicit each(std::uint64_t set) : bits(set) {}
  constexpr each begin() const { return *this; }
  constexpr each end() const { return each(0); }
  constexpr int operator*() const { return lowest(bits); }
  constexpr void operator++() { bits &= bits - 1; }
  constexpr bool operator==(const each&) const = default;
};

}  // namespace solitaire::castle
