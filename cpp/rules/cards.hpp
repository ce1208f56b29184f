// Cards, and sets of them with four bits to a rank:  ... | 2S 2H 2D 2C | AS AH AD AC
#pragma once

#include <bit>
#include <cstdint>

namespace solitaire {

// 4 * rank + suit. Ranks count from 0 for the Ace, so a foundation of n cards wants rank n. The
// suits are clubs, diamonds, hearts and spades.
using Card = std::uint8_t;

inline constexpr int kRanks = 13;
inline constexpr int kKing = kRanks - 1;
inline constexpr int kSuits = 4;
inline constexpr int kDeck = kRanks * kSuits;

constexpr int rank_of(int card) { return card >> 2; }
constexpr int suit_of(int card) { return card & 3; }
constexpr bool is_red(int card) { return suit_of(card) == 1 || suit_of(card) == 2; }
constexpr Card card_of(int rank, int suit) { return static_cast<Card>(4 * rank + suit); }

using Cards = std::uint64_t;

constexpr Cards only(int card) { return Cards{1} << card; }
constexpr Cards of_rank(int rank) { return Cards{15} << 4 * rank; }
constexpr Cards up_to_rank(int rank) { return (Cards{16} << 4 * rank) - 1; }

inline constexpr Cards kAllCards = up_to_rank(kKing);
inline constexpr Cards kAces = of_rank(0);
inline constexpr Cards kKings = of_rank(kKing);

constexpr int lowest(Cards cards) { return std::countr_zero(cards); }
constexpr int highest(Cards cards) { return 63 - std::countl_zero(cards); }
constexpr int lowest_rank(Cards cards) { return rank_of(lowest(cards)); }
constexpr int highest_rank(Cards cards) { return rank_of(highest(cards)); }

// std::popcount is a library call unless the build is tied to a recent processor.
constexpr int count(Cards cards) {
  cards -= cards >> 1 & 0x5555555555555555;
  cards = (cards & 0x3333333333333333) + (cards >> 2 & 0x3333333333333333);
  return static_cast<int>(((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

// `for (const int card : each(cards))`, lowest first. It serves for any set of bits.
struct each {
  std::uint64_t bits;

  constexpr explicit each(std::uint64_t set) : bits(set) {}
  constexpr each begin() const { return *this; }
  constexpr each end() const { return each(0); }
  constexpr int operator*() const { return lowest(bits); }
  constexpr void operator++() { bits &= bits - 1; }
  constexpr bool operator==(const each&) const = default;
};

}  // namespace solitaire
