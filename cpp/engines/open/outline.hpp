// The outline game, which forgets which of its kin a card is. It suits all rules, and proves
// losses. With building by suit it forgets nothing.
#pragma once

#include "engines/open/position.hpp"
#include "search/table.hpp"

namespace solitaire::open {

// The outline of a tidy position says how many of each kin are uncovered, on a card, on the floor
// and in a cell, though not which. Here any open card counts as having any of those seats that one
// of its kin has. So steps of this game can follow any real one, and an outline that cannot win
// belongs only to lost positions.
class Outline {
 public:
  Outline(const Start& start, const Position& position)
      : progress(position.progress),
        floors(position.floors),
        home(position.home),
        heights(position.heights),
        free_cells(position.free_cells),
        safe_(position.safe) {
    for (int row = 0; row < start.rules.rows; ++row) {
      add_row(start, {position.runs[row], heights[row]});
    }
    for (const int card : each(position.cells)) celled_ += start.kin.one(card);
    open_ |= position.cells;
  }

  Key<2> key() const { return {progress, floors}; }

  // Calls `emit` with each tidy successor.
  template <class Emit>
  void expand(const Start& start, Emit emit) const {
    const Kin& kin = start.kin;
    const bool any_run = start.rules.runs == Runs::any;
    const Cards built = kin.of(built_), celled = kin.of(celled_), floored = kin.of(floors);
    // The kin that lifting cards to cells can uncover: with a cell to spare, and at all.
    const Cards uncovered = kin.of(uncovered_);
    Cards with_cell = 0, bare = uncovered;
    for (int cell = 0; cell < free_cells; ++cell) {
      with_cell = bare;
      bare |= (bare & built) << 4;
    }
    const Cards movable = any_run ? kAllCards : bare;
    const Cards onto_card = any_run ? bare >> 4 : bare & uncovered >> 4;
    const Cards to_floor = empty_rows ? start.floor_cards : 0;
    const Cards wanted = kin.wanted(home) & open_, loose = open_ & ~fixed_;

    const auto offer = [&](Cards cards, Seat from, Seat to) {
      for (const int card : each(cards)) {
        Outline next = *this;
        if (any_run && to == Seat::card) {
          next.uncover(kin, card + 4);
        } else if (from != Seat::cell && from != Seat::home && !(any_run && to == Seat::floor)) {
          next.uncover(kin, card);
        }
        next.move(start, card, from, to);
        next.tidy(start);
        emit(next);
      }
    };
    offer(fixed_ & wanted & bare, Seat::dealt, Seat::home);
    offer(fixed_ & onto_card, Seat::dealt, Seat::card);
    offer(fixed_ & ~onto_card & with_cell, Seat::dealt, Seat::cell);
    offer(fixed_ & movable & to_floor, Seat::dealt, Seat::floor);
    // A card that leaves a cell and one that leaves a parent give the same outline, since one
    // from a cell would take that parent. So do a move onto a parent and one to a cell.
    offer(loose & wanted & floored & bare, Seat::floor, Seat::home);
    offer(loose & wanted & celled, Seat::cell, Seat::home);
    offer(loose & wanted & built & ~celled & bare, Seat::card, Seat::home);
    // Between rows, one loose card stands for all its kin.
    offer(kin.ones() & floored & onto_card, Seat::floor, Seat::card);
    offer(kin.ones() & floored & ~onto_card & with_cell, Seat::floor, Seat::cell);
    offer(kin.ones() & to_floor & celled, Seat::cell, Seat::floor);
    offer(kin.ones() & to_floor & built & ~celled & movable, Seat::card, Seat::floor);
    if (!start.rules.worry_back) return;
    const Cards back = kin.tops(home);
    offer(back & uncovered >> 4, Seat::home, Seat::card);
    offer(free_cells ? back & ~(uncovered >> 4) : 0, Seat::home, Seat::cell);
    offer(back & to_floor, Seat::home, Seat::floor);
  }

  std::uint64_t progress;
  Cards floors;
  Cards home;
  Heights heights;
  std::int8_t free_cells;
  std::int8_t empty_rows = 0;

 private:
  enum class Seat { dealt, card, floor, cell, home };

  void add_row(const Start& start, Row row) {
    if (!row.run) {
      ++empty_rows;
      return;
    }
    open_ |= row.run;
    uncovered_ += start.kin.one(lowest(row.run));
    const Cards base = only(highest(row.run));
    if (row.height) fixed_ |= base;
    for (const int card : each(row.run ^ base)) built_ += start.kin.one(card);
  }

  // Lifts children to cells until one of the card's kin is uncovered.
  void uncover(const Kin& kin, int card) {
    Cards lifted = kin.one(card);
    for (Cards mine = kin.of_card(card); !(uncovered_ & mine); mine >>= 4) {
      lifted >>= 4;
      built_ -= lifted;
      celled_ += lifted;
      --free_cells;
    }
    uncovered_ += kin.one(card) - lifted;
  }

  // A card that carries a run makes a count of `uncovered_` borrow, and gives it back on landing.
  void move(const Start& start, int card, Seat from, Seat to) {
    const Cards one = start.kin.one(card);
    const auto seat = [&](Seat where, int sign) {
      const Cards change = sign > 0 ? one : -one;
      if (where == Seat::home) {
        progress += sign > 0 ? start.home_unit[card % 8] : -start.home_unit[card % 8];
        open_ ^= only(card);
        safe_ = start.kin.safe(home ^= only(card));
      } else if (where == Seat::cell) {
        celled_ += change;
        free_cells = static_cast<std::int8_t>(free_cells - sign);
      } else if (where == Seat::card) {
        built_ += change;
        uncovered_ += change - (change << 4);
      } else if (where == Seat::floor) {
        floors += change;
        uncovered_ += change;
        empty_rows = static_cast<std::int8_t>(empty_rows - sign);
      } else {
        const int row = start.row_of[card];
        const Row next = start.uncovered[row][heights[row] - 1];
        progress -= (std::uint64_t{heights[row]} - next.height) * start.height_unit[row];
        if (next.run && !next.height) floors += start.kin.one(highest(next.run));
        heights[row] = next.height;
        fixed_ ^= only(card);
        uncovered_ -= one;
        add_row(start, next);
      }
    };
    seat(from, -1);
    seat(to, +1);
  }

  // A safe loose card may be taken from the floor even if it really sits elsewhere: the one on the
  // floor is uncovered too, and could take its seat in one move that can be undone.
  void tidy(const Start& start) {
    while (const Cards safe = safe_ & open_) {
      const int card = lowest(safe);
      const Cards mine = start.kin.of_card(card);
      const Seat loose = floors & mine ? Seat::floor : celled_ & mine ? Seat::cell : Seat::card;
      move(start, card, fixed_ & only(card) ? Seat::dealt : loose, Seat::home);
    }
    while (const Cards homeless = celled_ ? celled_ & start.kin.of(uncovered_) >> 4 : 0) {
      move(start, lowest(homeless), Seat::cell, Seat::card);
    }
  }

  Cards safe_;
  Cards open_ = 0;
  Cards fixed_ = 0;
  // Counts by kin, as `floors` is.
  Cards uncovered_ = 0;  // In the rows.
  Cards built_ = 0;      // On a parent.
  Cards celled_ = 0;
};

}  // namespace solitaire::open
