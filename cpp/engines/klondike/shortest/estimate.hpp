// How long a win through a position looks, beside others of its layer. It decides what a beam
// keeps, and no proof rests on it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>

#include "engines/klondike/shortest/lower_bound.hpp"
#include "search/table.hpp"

namespace solitaire::klondike {

struct Beam {
  std::uint64_t width;  // The positions to expand in each layer.
  // The price of each card that has moved sooner than in the best win so far. A narrow beam may
  // hold only lost positions, and this keeps it near a line that is known to win.
  int leash = 0;
  std::uint64_t blur = 0;  // Each value but 0 shakes the estimates in a way of its own.
};

class Estimate {
 public:
  Estimate(const Deal& deal, const Moves& best, Beam beam) : deal_(deal), beam_(beam) {
    for (const int card : each(deal.start.unmoved & ~deal.talon_cards)) {
      const int depth = count(beneath(deal, card));
      burden_[card] = depth * (depth + 1) / 2;
    }
    Waypoint at{deal.start.unmoved & ~deal.grounded, deal.start.home};
    for (const Move move : best) {
      if (move == kDraw || move == kRedeal) continue;
      best_[count(at.unmoved)] = at;
      const Cards card = only(index_of(move.card));
      at.unmoved &= ~card;
      at.home = move.target == kFoundation ? at.home | card : at.home & ~card;
    }
  }

  // In sixteenths of a move. `effort` is the easy game's, from the position before.
  // The weights were fitted so that the positions of short wins rank high in their layers.
  int operator()(const CostedPosition& at, int moves, const Needs& needs, int effort) {
    const Cards in_talon = at.unmoved & deal_.talon_cards;
    const Cards fit = children(outnumber(at.shown(), at.built() << 4)) | playable(at.home);
    int score = 16 * moves + 21 * needs.home + 11 * needs.rows + 14 * needs.parents +
                10 * needs.waste - 10 * count(at.heads & fit) - 6 * count(in_talon & fit);
    for (const int head : each(at.heads)) score += burden_[head];
    score += deal_.start.talon.redeals ? 6 * needs.draws + 17 * count(in_talon)
                                       : 10 * needs.draws + 10 * count(in_talon);
    score += deal_.start.talon.redeals == kEndless ? effort / 2 : effort / 6;

    const Cards to_move = at.unmoved & ~deal_.grounded;
    const int layer = count(to_move);
    if (beam_.leash) {
      const Waypoint& best = best_[layer];
      score += beam_.leash * (4 * count(to_move & ~best.unmoved) + count(at.home & ~best.home)) / 4;
    }
    if (beam_.blur) {
      score += static_cast<int>(Table<Key<2>>::hash({beam_.blur, at.unmoved}) >> 59);
    }
    return score + 16 * crowding(at, layer);
  }

 private:
  struct Waypoint {
    Cards unmoved;
    Cards home;
  };

  // Grows as more positions of the layer have this talon, since they tend to be lost together.
  int crowding(const CostedPosition& at, int layer) {
    auto& tally = talons_[layer % 2];
    if (std::exchange(tallied_[layer % 2], layer) != layer) tally = {};
    std::uint8_t& times = tally[at.talon.cards * 0x9E3779B97F4A7C15 >> 54];
    times += times < UINT8_MAX;
    return static_cast<int>(std::bit_width(times));
  }

  const Deal& deal_;
  Beam beam_;
  std::array<int, kDeck> burden_{};         // Of a row with this head.
  std::array<Waypoint, kDeck + 1> best_{};  // Where that win leaves each layer.
  std::array<std::array<std::uint8_t, 1024>, 2> talons_{};
  std::array<int, 2> tallied_{};  // The layers that those are for.
};

}  // namespace solitaire::klondike
