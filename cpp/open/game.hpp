// Real play, searched with a key that tells positions apart more or less finely.
#pragma once

#include <algorithm>
#include <span>

#include "open/carry.hpp"
#include "open/keys.hpp"
#include "open/prospects.hpp"

namespace solitaire::open {

// The searches of real play. Any of them finds real wins.
enum class Method {
  by_outline,  // Keeps the first position that it meets of each outline.
  by_ranks,    // Also tells apart the ranks in each row.
  by_suits,    // And the suits of the `suited` cards. With all cards suited, it is exact.
};

// Pretending lets a loose top card that is not suited go home as any loose card of its rank. The
// search can then follow every real game, while a win counts only if it has no pretence.
template <Method kMethod>
struct Game {
  using State = Position;
  static constexpr bool kByOutline = kMethod == Method::by_outline;
  static constexpr std::size_t kWords = kByOutline ? 1 : kMethod == Method::by_ranks ? 2 : 4;
  using Key = solitaire::Key<kWords>;

  const Start& start;
  const Score& score;
  Prospects* prospects = nullptr;  // If given, what it calls hopeless is not expanded.
  Cards suited = 0;
  bool pretend = false;
  std::span<const Buried> route = {};  // If given, play keeps to these.

  bool is_complete() const {
    return !kByOutline && route.empty() && (pretend || suited == kAllCards);
  }

  Key key(const Position& position) const {
    if constexpr (kByOutline) {
      return {position.outline};
    } else {
      return key_of<kWords>(position, sorted_rows(position, suited));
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

}  // namespace solitaire::open
