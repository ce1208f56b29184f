// Many ways for the suits to lie, kept as a product over the ranks.
#pragma once

#include "engines/open/suits/relabelling.hpp"

namespace solitaire::open {

// A set of permutations for each rank. It stands for every combination of them.
struct Box {
  static Box filled(Permutations::Set set) {
    Box box;
    box.sets.fill(set);
    return box;
  }
  static Box everything() { return filled((1u << Permutations::kCount) - 1); }
  static Box just(const Relabelling& suits) { return filled(1).then(suits); }

  Permutations::Set& operator[](int rank) { return sets[rank]; }
  Permutations::Set operator[](int rank) const { return sets[rank]; }
  bool operator==(const Box&) const = default;

  Relabelling first() const {
    Relabelling suits;
    for (int rank = 0; rank < kRanks; ++rank) {
      suits.ranks[rank] = static_cast<std::uint8_t>(lowest(sets[rank]));
    }
    return suits;
  }

  Box then(const Relabelling& next) const {
    Box box = *this;
    for (int rank = 0; rank < kRanks; ++rank) {
      box[rank] = kPermutations.each_then(box[rank], next.ranks[rank]);
    }
    return box;
  }

  // `groups` holds a group for each rank.
  Box closed(const Box& groups) const {
    Box box = *this;
    for (int rank = 0; rank < kRanks; ++rank) {
      box[rank] = kPermutations.closed(box[rank], groups[rank]);
    }
    return box;
  }

  // Keeps the ways in which this label stands for itself. False if there is none.
  bool keep_real(int card) {
    return sets[rank_of(card)] &= kPermutations.giving(suit_of(card), suit_of(card));
  }

  // Cuts it down to the other box. False if nothing is left.
  bool keep_within(const Box& other) {
    bool left = true;
    for (int rank = 0; rank < kRanks; ++rank) left &= (sets[rank] &= other[rank]) != 0;
    return left;
  }

  // The ranks at which it has a way that the other lacks, one bit each.
  unsigned ranks_outside(const Box& other) const {
    unsigned ranks = 0;
    for (int rank = 0; rank < kRanks; ++rank)
      ranks |= unsigned{(sets[rank] & ~other[rank]) != 0} << rank;
    return ranks;
  }

  // The ranks at which these suits are not in it.
  unsigned lacks(const Relabelling& suits) const {
    unsigned ranks = 0;
    for (int rank = 0; rank < kRanks; ++rank)
      ranks |= (~sets[rank] >> suits.ranks[rank] & 1) << rank;
    return ranks;
  }

  bool inside(const Box& other) const {
    Permutations::Set beyond = 0;
    for (int rank = 0; rank < kRanks; ++rank) beyond |= sets[rank] & ~other[rank];
    return !beyond;
  }

  // Grows to the least box that holds both. False if it did already.
  bool span(const Box& other) {
    if (other.inside(*this)) return false;
    for (int rank = 0; rank < kRanks; ++rank) sets[rank] |= other[rank];
    return true;
  }

  std::array<Permutations::Set, kRanks> sets{};
};

}  // namespace solitaire::open
