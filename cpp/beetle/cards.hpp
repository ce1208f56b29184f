// Sets of cards as bits, ordered so that building is a shift.
#pragma once

#include <bit>
#include <cstdint>

#include "model.hpp"

namespace solitaire::beetle {

// Four bits to a rank. Twins, the two cards of a rank and colour, are neighbours, and the
// colours swap places from rank to rank, so a card's two parents lie four bits higher.
using Cards = std::uint64_t;

inline constexpr Cards kAll = (Cards{1} << kDeck) - 1;
inline constexpr Cards kAces = 0xF;
inline constexpr Cards kKings = kAces << 48;
inline constexpr Cards kFirstTwins = 0x5555555555555555;
inline constexpr Cards kFirstPairs = 0x3333333333333333;

constexpr Cards only(int index) { return Cards{1} << index; }
constexpr int first(Cards cards) { return std::countr_zero(cards); }
constexpr int last(Cards cards) { return 63 - std::countl_zero(cards); }

// For `for (const int index : each(bits))`, lowest first.
struct Bits {
  std::uint64_t rest;

  Bits begin() const { return *this; }
  Bits end() const { return {0}; }
  int operator*() const { return first(rest); }
  void operator++() { rest &= rest - 1; }
  bool operator==(const Bits&) const = default;
};

constexpr Bits each(std::uint64_t bits) { return {bits}; }

constexpr int index_of(Card card) {
  return card / 4 * 4 + 2 * (is_red(card) ^ (card / 4 % 2)) + suit_of(card) / 2;
}

constexpr Card card_at(int index) {
  const int red = (index / 2 ^ index / 4) % 2;
  return card_of(index / 4 + 1, index % 2 ? 3 - red : red);
}

// std::popcount is a library call unless the build is tied to a recent processor.
constexpr int count(Cards cards) {
  cards -= cards >> 1 & kFirstTwins;
  cards = (cards & kFirstPairs) + (cards >> 2 & kFirstPairs);
  return static_cast<int>(((cards + (cards >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

constexpr Cards twins(Cards cards) {
  return (cards & kFirstTwins) << 1 | (cards >> 1 & kFirstTwins);
}

// The whole pairs of which the set has at least one twin, and both twins.
constexpr Cards either(Cards cards) { return cards | twins(cards); }
constexpr Cards both(Cards cards) { return cards & twins(cards); }

// Of whole pairs: the pairs that build on them, and that they build on.
constexpr Cards children(Cards pairs) { return pairs >> 4; }
constexpr Cards parents(Cards pairs) { return pairs << 4 & kAll; }

// The other colour of the same rank.
constexpr Cards opposite(Cards cards) {
  return (cards & kFirstPairs) << 2 | (cards >> 2 & kFirstPairs);
}

// The next card of each suit that has one, or its Ace.
constexpr Cards playable(Cards home) { return (opposite(home) << 4 | kAces) & ~home & kAll; }

// The pairs of which `many` has more cards than `few`.
constexpr Cards outnumber(Cards many, Cards few) {
  return (either(many) & ~either(few)) | (both(many) & ~both(few));
}

// By how many cards in all, pair by pair.
constexpr int excess(Cards many, Cards few) {
  return count((either(many) & ~either(few) & kFirstTwins) |
               (both(many) & ~both(few) & ~kFirstTwins));
}

}  // namespace solitaire::beetle
