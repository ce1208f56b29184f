// The paid moves from a position: enough of them to follow a shortest win.
#pragma once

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

  void add_stage(std::size_t from, int card);
  Choices choices(const Keyed& position) const;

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
