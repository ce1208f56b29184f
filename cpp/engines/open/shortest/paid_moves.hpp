// The paid moves from a position: enough of them to follow a shortest win.
#pragma once

#include <algorithm>
#include <vector>

#include "engines/open/shortest/keyed.hpp"
#include "engines/open/shortest/line.hpp"

namespace solitaire::open {

// A card that is not safe may be needed as a parent, so each choice of moves home is a *stage* from
// which to pay. But a move is left out of a stage if the same card could take the same seat at an
// earlier one. The cards sent home in between then lie on that card or away from its seat, so they
// can as well go after the move. Of the shortest wins, one that sends the fewest cards home before
// its first paid move thus begins with one that is offered.
class PaidMoves {
 public:
  PaidMoves(const Start& start, Budget& budget) : start_(start), budget_(budget) {}

  // Calls `offer` with a stage and a move from there, for the moves of these cards.
  template <class Offer>
  void each_from(const Keyed& position, Cards cards, Offer offer) {
    budget_.spend();
    const Choices first = choices(position);
    offer_all(position, first, cards, offer);
    if (!first.ready) return;
    stages_.assign(1, {position, first, {}});
    for (std::size_t at = 0; at < stages_.size(); ++at) {
      for (const int card : each(stages_[at].choices.ready)) add_stage(at, card);
    }
    for (std::size_t at = 1; at < stages_.size(); ++at) {
      Stage& stage = stages_[at];
      for (int seat = 0; seat < kSeats; ++seat) stage.choices.to[seat] &= ~stage.earlier[seat];
      offer_all(stage.position, stage.choices, cards, offer);
    }
  }

 private:
  static constexpr std::size_t kFoundationStates = 14 * 14 * 14 * 14;

  using BySeat = std::array<Cards, kSeats>;

  struct Choices {
    BySeat to;    // The cards that can move there.
    Cards ready;  // To go home.
  };

  struct Stage {
    Keyed position;
    Choices choices;
    BySeat earlier;
  };

  void add_stage(std::size_t from, int card) {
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
  Choices choices(const Keyed& position) const {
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

  static void offer_all(const Keyed& position, const Choices& choices, Cards cards, auto& offer) {
    const auto source = [&](int card) {
      return position.home & only(card) ? kFoundation : position.place_of(card);
    };
    for (int seat = 0; seat < kSeats; ++seat) {
      for (const int card : each(choices.to[seat] & cards)) {
        int target = kCell;
        if (seat < kSuits) {
          target = position.place_of(card_of(rank_of(card) + 1, seat));
        } else if (seat == kFloorSeat) {
          for (target = 0; position.runs[target];) ++target;
        }
        offer(position, make_move(card, source(card), target));
      }
    }
  }

  const Start& start_;
  Budget& budget_;
  std::vector<Stage> stages_;
  // Where the stage with these foundations is, if it is among the stages at all.
  std::vector<std::uint16_t> index_ = std::vector<std::uint16_t>(kFoundationStates);
};

}  // namespace solitaire::open
