// Real play, searched with a key that tells positions apart more or less finely.
#pragma once

#include <algorithm>
#include <span>

#include "castle/carry.hpp"
#include "castle/keys.hpp"
#include "castle/prospects.hpp"

namespace solitaire::castle {

// With a key of one word, the outline, a search keeps the first position that it meets of each
// outline. Two words tell apart the ranks in each row, and four the suits of the `suited` cards
// too. Either way a win is real, but running out of states proves nothing unless all cards are
// suited.
//
// With `pretend`, a loose top card that is not suited may go home as any loose card of its rank.
// The search can then follow every real game, so running out of states proves a loss, while a
// win counts only if it has no pretence.
template <std::size_t Words>
struct Game {
  using State = Position;
  using Key = solitaire::Key<Words>;
  static constexpr bool kByOutline = Words == 1;

  const Start& start;
  const Score& score;
  Prospects* prospects = nullptr;  // If given, what it calls hopeless is not expanded.
  Cards suited = 0;
  bool pretend = false;
  std::span<const Buried> route = {};  // If given, play keeps to these, and proves no loss.

  Key key(const Position& position) const {
    if constexpr (kByOutline) {
      return {position.outline};
    } else {
      return key_of<Words>(position, sorted_rows(position, suited));
    }
  }

  bool won(const Position& position) const { return all_home(position.wanted); }

  template <class Emit>
  void expand(const Position& position, Emit emit) const {
    if (prospects && prospects->hopeless(position)) return;
    const Openings openings(position);
    const auto offer = [&](const Position& from, int card, int row, int target) {
      const int top = lowest_rank(from.runs[row]);
      if (!openings.can_shorten(top, card / 4, room(openings, from, target))) return;
      Position next = from;
      carry(start, score, openings, next, make_move(card, row, target));
      if (route.empty() || std::ranges::count(route, next.buried) > 0) emit(next);
    };
    for (int row = 0; row < kRows; ++row) {
      const Cards run = position.runs[row];
      if (!run) continue;
      const int top = lowest(run), base = highest(run);
      // Moves of top cards reach every position. Moves of deeper ones get to a win sooner.
      const Cards ends = only(top) | only(base);
      if constexpr (kByOutline) {
        const unsigned holders = openings.ending_in[base / 4 + 1];
        if (holders) offer(position, base, row, best_row(score, position, holders));
      } else {
        for (const int card : each(ends)) {
          for (const int target : each(openings.ending_in[card / 4 + 1]))
            offer(position, card, row, target);
        }
        for (const int card : each(pretend ? stand_ins(position, row) : 0)) {
          offer(swapped(position, row, card), card, row, kFoundation);
        }
      }
      if (openings.empty_row) {
        const Cards idle = position.buried[row] ? 0 : only(base);  // It would only change rows.
        for (const int card : each((kByOutline ? run : ends) & ~idle)) {
          offer(position, card, row, lowest(openings.empty_row));
        }
      }
      for (const int card : each(run & position.wanted)) offer(position, card, row, kFoundation);
    }
  }

 private:
  // The wanted cards that the top card of a row may pretend to be.
  Cards stand_ins(const Position& position, int row) const {
    const int top = lowest(position.runs[row]);
    Cards cards = position.wanted & of_rank(top / 4) & ~suited & ~only(top);
    if (!cards || position.is_fixed(top, row)) return 0;
    cards &= position.open_cards();
    for (const int card : each(cards)) {
      if (position.is_fixed(card, position.row_of(card))) cards ^= only(card);
    }
    return cards;
  }

  static Position swapped(Position position, int row, int card) {
    const Cards pair = only(card) | only(lowest(position.runs[row]));
    position.runs[position.row_of(card)] ^= pair;
    position.runs[row] ^= pair;
    std::uint8_t& rank = position.trail.pretended_rank;
    if (!rank) rank = static_cast<std::uint8_t>(card / 4);
    return position;
  }
};

}  // namespace solitaire::castle
