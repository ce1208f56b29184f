// The outline game, which forgets which card lies on which. It proves losses.
#pragma once

#include "open/position.hpp"

namespace solitaire::open {

// Building ignores suit, so the outline says how many cards of each rank are uncovered, though
// not which. Here any open card counts as uncovered while one of its rank is. Every real move is
// therefore a move of this game too, and an outline that cannot win belongs only to lost positions.
class Outline {
 public:
  explicit Outline(const Position& position)
      : code(position.outline), wanted(position.wanted), buried(position.buried) {
    for (int row = 0; row < kRows; ++row) {
      const Cards run = position.runs[row];
      if (!run) {
        ++empty_rows;
        continue;
      }
      open_ |= run;
      uncovered_ += one(lowest_rank(run));
      add_base(run, buried[row]);
    }
  }

  // Calls `emit` with each tidy successor.
  template <class Emit>
  void expand(const Start& start, Emit emit) const {
    const Cards playable = open_ & ranks_in(uncovered_);
    const auto offer = [&](Seat from, int card, Seat to) {
      Outline next = *this;
      next.lift(start, from, card);
      next.land(to, card);
      next.send_safe_cards(start);
      emit(next);
    };
    for (const int card : each(playable & fixed_)) {
      if (wanted & only(card)) offer(Seat::dealt, card, Seat::home);
      if (uncovered_ & of_rank(card / 4 + 1)) offer(Seat::dealt, card, Seat::card);
      if (empty_rows) offer(Seat::dealt, card, Seat::floor);
    }
    const Cards loose = playable & ~fixed_;
    const Cards on_floor = ranks_in(floors_);
    const Cards on_card = ranks_in(counts(open_ & ~fixed_) - floors_);
    for (const int card : each(loose & wanted & on_floor)) offer(Seat::floor, card, Seat::home);
    for (const int card : each(loose & wanted & on_card)) offer(Seat::card, card, Seat::home);
    // Between rows, one loose card of a rank stands for all of them.
    const Cards ranks = ranks_in(loose) & kOnes;
    for (const int card : each(ranks & on_floor & ranks_in(uncovered_) >> 4)) {
      offer(Seat::floor, card, Seat::card);
    }
    for (const int card : each(empty_rows ? ranks & on_card : 0)) {
      offer(Seat::card, card, Seat::floor);
    }
  }

  std::uint64_t code;
  Cards wanted;
  Buried buried;
  int empty_rows = 0;

 private:
  enum class Seat { dealt, card, floor, home };

  // A number for each rank, in that rank's four bits.
  using Counts = std::uint64_t;
  static constexpr Counts kOnes = 0x1111111111111111;

  static constexpr Counts one(int rank) { return Counts{1} << 4 * rank; }
  static constexpr Counts counts(Cards cards) {
    return (cards & kOnes) + (cards >> 1 & kOnes) + (cards >> 2 & kOnes) + (cards >> 3 & kOnes);
  }
  static constexpr Cards ranks_in(Counts counts) {
    counts |= counts >> 1;
    return ((counts | counts >> 2) & kOnes) * 15;
  }

  void add_base(Cards run, bool is_fixed) {
    if (is_fixed) {
      fixed_ |= only(highest(run));
    } else {
      floors_ += one(highest_rank(run));
    }
  }

  void lift(const Start& start, Seat seat, int card) {
    const int rank = card / 4;
    uncovered_ -= one(rank);
    if (seat == Seat::card) {
      uncovered_ += one(rank + 1);
    } else if (seat == Seat::floor) {
      floors_ -= one(rank);
      code -= Start::kFloorUnit[rank];
      ++empty_rows;
    } else {
      const int row = start.row_of[card];
      const Row next = start.uncovered[row][buried[row]];
      code -= static_cast<std::uint64_t>(buried[row] - next.buried) * start.buried_unit[row];
      if (!next.buried) code += Start::kFloorUnit[highest_rank(next.run)];
      buried[row] = next.buried;
      fixed_ ^= only(card);
      open_ |= next.run;
      uncovered_ += one(lowest_rank(next.run));
      add_base(next.run, next.buried);
    }
  }

  void land(Seat seat, int card) {
    const int rank = card / 4;
    if (seat == Seat::home) {
      open_ ^= only(card);
      wanted = after_sending(wanted, card);
      code += Start::kHomeUnit[card % 4];
      return;
    }
    uncovered_ += one(rank);
    if (seat == Seat::card) {
      uncovered_ -= one(rank + 1);
    } else {
      floors_ += one(rank);
      code += Start::kFloorUnit[rank];
      --empty_rows;
    }
  }

  // A safe loose card may be taken from the floor even if it really lies on a card: the one on
  // the floor is uncovered too, and could take its place in one reversible move.
  void send_safe_cards(const Start& start) {
    while (const Cards safe = safe_cards(wanted) & open_) {
      const int card = lowest(safe);
      const Seat loose_seat = floors_ & of_rank(card / 4) ? Seat::floor : Seat::card;
      lift(start, fixed_ & only(card) ? Seat::dealt : loose_seat, card);
      land(Seat::home, card);
    }
  }

  Cards open_ = 0;  // The cards of all runs.
  Cards fixed_ = 0;
  Counts uncovered_ = 0;
  Counts floors_ = 0;
};

}  // namespace solitaire::open
