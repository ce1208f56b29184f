#include "engines/open/shortest/estimate.hpp"

#include <algorithm>

#include "engines/open/shortest/line.hpp"

namespace solitaire::open {

Estimate::Estimate(const Layout& layout, const Start& start, const LowerBound& bound,
                   const Factors& factors)
    : start_(start), factors_(factors) {
  const Factors& f = factors;
  for (int row = 0; row < start.rules.rows; ++row) {
    const Pile& pile = layout.rows[row];
    Burden burden{.row = f.occupied_row};
    burdens_[row][0] = burden;
    Cards under = 0;
    for (int height = 1; height <= pile.size; ++height) {
      const int card = start.kin.number(pile[height - 1]), rank = rank_of(card);
      if (start.uncovered[row][height].height == height) {
        const int low = std::min(lowest_rank(under), kKing);
        burden.row += f.fixed + f.fixed_per_rank * rank;
        burden.row += under & start.kin.of_card(card + 4) ? f.over_parent : 0;
        burden.per_card = 0;
        if (rank > low) {
          burden.row += f.blocker + f.blocker_per_rank * rank + f.blocker_per_low_rank * low;
          burden.row += rank == kKing ? f.blocking_king : 0;
          burden.per_card = f.on_blocker + f.on_blocker_per_low_rank * low;
        }
        ++burden.depth;
        burden.waiting = bound.waiting(row, height);
        burden.blocking = ~up_to_rank(low);
        burden.next = std::bit_floor(start.uncovered[row][height - 1].run);
        burden.bases |= burden.next;
      }
      burdens_[row][height] = burden;
      depth_of_[card] = burden.depth;
      under |= only(card);
    }
  }
}

// With few branches, which would be mispredicted.
int Estimate::operator()(const Position& position, int forced, int rings) const {
  const Factors& f = factors_;
  const Cards wanted = start_.kin.wanted(position.home) & kAllCards;
  const Cards can_move = start_.kin.of(tops_of(position)) >> 4;
  const int low = lowest_rank(wanted);
  int sum = f.forced * forced + f.ring * rings + f.lowest_foundation * low +
            f.not_home * count(kAllCards & ~position.home);

  int empty_rows = 0, shallowest_row = kDeck;
  bool can_empty = false;
  std::array<int, kMostRows> depths;
  for (int row = 0; row < start_.rules.rows; ++row) {
    const Cards run = position.runs[row];
    const Burden& burden = burdens_[row][position.heights[row]];
    const int base = highest(run | 1), on_base = rank_of(base) - lowest_rank(run | kKings << 4);
    const bool is_forced = run & burden.waiting, moves = run & can_move & only(base);
    int of_row = burden.row + (burden.per_card + is_forced * f.on_forced) * on_base;
    of_row += !position.heights[row] * f.floor_per_rank * rank_of(base);
    of_row += ((run & -run & burden.blocking) != 0) * f.blocking_top;
    of_row += moves * (f.can_move + is_forced * f.forced_can_move +
                       ((burden.next & can_move) != 0) * f.next_can_move);
    sum += of_row & -int{run != 0};
    empty_rows += !run;
    can_empty |= moves & !(burden.bases & ~can_move);
    shallowest_row = std::min(shallowest_row, depths[row] = burden.depth);
  }
  sum += (empty_rows == 1) * f.one_empty_row;
  sum += !empty_rows * (f.no_empty_row + !position.free_cells * f.no_room +
                        shallowest_row * f.shallowest_row + can_empty * f.can_empty);

  int shallowest_wanted = kDeck;
  for (const int card : each(wanted)) {
    const int buried = depths[start_.row_of[card]] - depth_of_[card];
    const int depth = position.open & only(card) ? 1 : buried;
    sum += (f.over_wanted + (rank_of(card) == low) * f.over_lowest) * depth;
    shallowest_wanted = std::min(shallowest_wanted, depth);
  }
  for (const int card : each(position.cells)) {
    sum += f.cell + f.cell_per_rank * (rank_of(card) - low);
  }
  return sum + shallowest_wanted * f.shallowest_wanted;
}

}  // namespace solitaire::open
