#include "engines/open/shortest/paid_moves.hpp"

#include <algorithm>

namespace solitaire::open {

void PaidMoves::add_stage(std::size_t from, int card) {
  Keyed next = stages_[from].position;
  shift(start_, next, card, next.place_of(card), kFoundation);
  send_safe_home(start_, next);
  std::uint16_t& at = index_[static_cast<std::size_t>(next.progress % kFoundationStates)];
  if (at >= stages_.size() || stages_[at].position.home != next.home) {
    budget_.spend();
    at = static_cast<std::uint16_t>(stages_.size());
    stages_.push_back({next, choices(next), {}});
  }
  for (int seat = 0; seat < kSeats; ++seat) {
    stages_[at].earlier[seat] |= stages_[from].choices.to[seat];
  }
}

// Every legal paid move, but for that of a whole row to an empty one, which changes nothing.
PaidMoves::Choices PaidMoves::choices(const Keyed& position) const {
  const Rules& rules = start_.rules;
  const Cards tops = tops_of(position);
  const Cards back = rules.worry_back ? start_.kin.tops(position.home) : 0;
  int empty_rows = 0;
  for (int row = 0; row < rules.rows; ++row) empty_rows += !position.runs[row];

  const auto movable = [&](int spare_rows) {
    if (rules.runs == Runs::any) return position.open | back;
    if (rules.empty_row == EmptyRow::king) spare_rows = 0;
    const int length = rules.runs == Runs::none ? 1 : (position.free_cells + 1) << spare_rows;
    Cards cards = tops | position.cells | back;
    for (int row = 0; length > 1 && row < rules.rows; ++row) {
      const Cards run = position.runs[row];
      cards |= run & up_to_rank(std::min(lowest_rank(run) + length - 1, kKing));
    }
    return cards;
  };

  Choices found{{}, start_.kin.wanted(position.home) & (tops | position.cells)};
  const Cards to_card = movable(empty_rows);
  for (int suit = 0; suit < kSuits; ++suit) {
    found.to[suit] = to_card & start_.kin.of(tops & Cards{0x1111111111111111} << suit) >> 4;
  }
  if (empty_rows) {
    found.to[kFloorSeat] = movable(empty_rows - 1) & start_.floor_cards & ~position.on_floor();
  }
  if (position.free_cells) found.to[kCellSeat] = tops | back;
  return found;
}

}  // namespace solitaire::open
