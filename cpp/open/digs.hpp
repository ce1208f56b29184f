// The search for games that build by suit. It wins quickly, and it proves losses.
#pragma once

#include "open/score.hpp"
#include "open/steps.hpp"
#include "search/table.hpp"

namespace solitaire::open {

// A card has one parent, so an outline has one tidy position. No step puts a card in a cell for its
// own sake: that can wait until a card under it is about to be used, or until it empties the row.
// So the many ways to fill the cells to no purpose are never tried.
//
// The steps still follow any real game. Take a position P from which a real one arises by moves to
// cells, and any other move from there. Its card, and the parent that it goes to, lie in P under no
// more cards than there are free cells. So there is a step that digs out both and makes the move,
// after a step that empties a row if it needs one. If the card was in a cell, or over its parent,
// digging out the parent is enough, and the card lands in the tidying. Either way the real outcome
// arises from the new position by moves to cells.
struct Digs {
  using State = Position;
  using Key = solitaire::Key<2>;

  // The argument needs every move to be a series of single cards going forward.
  static bool suits(const Rules& rules) {
    return rules.build == Build::suit && rules.runs != Runs::any && !rules.worry_back;
  }

  const Start& start;
  const Score& score;

  bool is_complete() const { return suits(start.rules); }
  bool won(const Position& position) const { return position.won(); }
  Key key(const Position& position) const { return position.outline_key(); }

  // A step within one row only digs out its card.
  template <class P>
  void take(P& position, Move step) const {
    const auto dig = [&](int row, int card, bool to_the_top) {
      const Cards& run = position.runs[row];
      while (!(only(card) & (to_the_top ? run & -run : run))) {
        shift(start, position, lowest(run), row, kCell);
      }
    };
    const bool carries_run = is_row(step.target) && step.target != step.source;
    if (is_row(step.source)) dig(step.source, step.card, !carries_run);
    if (carries_run && position.runs[step.target]) dig(step.target, step.card + 4, true);
    if (step.target != step.source) shift(start, position, step.card, step.source, step.target);
    position.came_by(step);
    tidy(start, position);
  }

  // Most positions never need a card that is not a base or a King put on the floor. Those steps are
  // left to a second look.
  template <class Emit>
  void expand(const Position& position, Emit emit) const {
    const Space space(start, position);
    const int free = space.free_cells;
    const auto offer = [&](int card, int source, int target) {
      Position next = position;
      take(next, make_move(card, source, target));
      emit(next);
    };

    std::array<Cards, kMostCells + 1> reach{};  // The cards in rows under at most so many.
    for (int row = 0; row < start.rules.rows; ++row) {
      each_run(position, row, free, [&](const Row& below, int over) {
        reach[over] |= below.run & -below.run;
        for (const int card : each(below.run & (below.run - 1))) {
          if (++over <= free) reach[over] |= only(card);
        }
      });
    }
    for (int over = 1; over <= free; ++over) reach[over] |= reach[over - 1];

    const Cards wanted = start.kin.wanted(position.home);
    const Cards to_floor = space.has_empty_row ? start.floor_cards : 0;
    Cards later = 0;
    for (int row = 0; row < start.rules.rows; ++row) {
      Cards lifted = position.cells;
      each_run(position, row, free, [&](const Row& below, int over) {
        const int base = highest(below.run), depth = over + cover(below.run, base);
        const bool is_open = over == 0;
        later |= below.run & reach[free] & to_floor & ~kKings &
                 ~(is_open || !below.height ? only(base) : 0);
        if (position.is_second_look) {
          for (const int card : each(below.run & later)) offer(card, row, space.empty_row());
          return;
        }
        const int top = lowest(below.run);
        if (!is_open && (wanted | lifted << 4) & only(top)) offer(top, row, row);
        lifted |= below.run;

        const Cards parent = only(base + 4);
        if (depth <= free && reach[free - depth] & parent) {
          const int target =
              space.tops & parent ? space.row_under[base + 4] : start.row_of[base + 4];
          if (target != row) offer(base, row, target);
        } else if (is_open && space.tops & parent && depth < space.onto_card()) {
          offer(base, row, space.row_under[base + 4]);
        }
        const bool fits =
            is_open ? depth < space.onto_floor() : depth <= free && kKings & only(base);
        if (below.height && to_floor & only(base) && fits) offer(base, row, space.empty_row());
        if (below.height <= 1 && depth < free) offer(base, row, kCell);
      });
    }
    if (position.is_second_look) return;
    for (const int card : each(position.cells & to_floor)) offer(card, kCell, space.empty_row());
    if (later) emit(position.second_look());
  }

 private:
  // Visits the row's runs from the top down, while at most `most` cards lie over one.
  template <class Visit>
  void each_run(const Position& position, int row, int most, Visit visit) const {
    Row at{position.runs[row], position.heights[row]};
    for (int over = 0; at.run && over <= most;) {
      visit(at, over);
      if (!at.height) break;
      over += cover(at.run, highest(at.run)) + 1;
      at = start.uncovered[row][at.height - 1];
    }
  }
};

}  // namespace solitaire::open
