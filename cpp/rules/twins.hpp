// Another order of the cards in a set, in which building by colour is a shift.
#pragma once

#include "rules/cards.hpp"

namespace solitaire {

// Four bits to a rank. Twins, the two cards of a rank and colour, are neighbours, and the
// colours swap places from rank to rank, so a card's two parents lie four bits higher.
inline constexpr Cards kFirstTwins = 0x5555555555555555;
inline constexpr Cards kFirstPairs = 0x3333333333333333;

constexpr int index_of(Card card) {
  return card / 4 * 4 + 2 * (is_red(card) ^ (card / 4 % 2)) + suit_of(card) / 2;
}

constexpr Card card_at(int index) {
  const int red = (index / 2 ^ index / 4) % 2;
  return card_of(rank_of(index), index % 2 ? 3 - red : red);
}

constexpr Cards twins(Cards cards) {
  return (cards & kFirstTwins) << 1 | (cards >> 1 & kFirstTwins);
}

// The whole pairs of which the set has at least one twin, and both twins.
constexpr Cards either(Cards cards) { return cards | twins(cards); }
constexpr Cards both(Cards cards) { return cards & twins(cards); }

// Of whole pairs: the pairs that build on them, and that they build on.
constexpr Cards children(Cards pairs) { return pairs >> 4; }
constexpr Cards parents(Cards pairs) { return pairs << 4 & kAllCards; }

// The other colour of the same rank.
constexpr Cards opposite(Cards cards) {
  return (cards & kFirstPairs) << 2 | (cards >> 2 & kFirstPairs);
}

// The next card of each suit that has one, or its Ace.
constexpr Cards playable(Cards home) { return (opposite(home) << 4 | kAces) & ~home & kAllCards; }

// The pairs of which `many` has more cards than `few`.
constexpr Cards outnumber(Cards many, Cards few) {
  return (either(many) & ~either(few)) | (both(many) & ~both(few));
}

// By how many cards in all, pair by pair.
constexpr int excess(Cards many, Cards few) {
  return count((either(many) & ~either(few) & kFirstTwins) |
               (both(many) & ~both(few) & ~kFirstTwins));
}

}  // namespace solitaire
