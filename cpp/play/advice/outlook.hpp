// How far the easy game (klondike/ordering/easy_game.hpp) gets without turning up a card.
#pragma once

#include "engines/klondike/ordering/easy_talon.hpp"
#include "play/advice/sight.hpp"

namespace solitaire::players {

struct Outlook {
  Cards moved;
  Cards in_hand;  // The cards of the talon that come to the top.
  Cards home;
};

// `at` has only the known cards in its talon. The `lent` cards count as face up and uncovered.
// `rows` are in use by unmoved cards, and one is freed when any of the `last` cards moves.
inline Outlook outlook(const Deal& deal, const Position& at, Cards known, Cards lent, int rows,
                       Cards last) {
  klondike::EasyTalon talon(deal, at);
  Cards seen = (kAllCards & ~at.unmoved) | at.heads | lent;
  const Cards gone = deal.rules.worry_back ? 0 : at.home;
  Outlook so_far{0, 0, at.home};
  for (;;) {
    const Cards held = at.loose() & ~so_far.home, room = outnumber(seen & ~gone, held << 4);
    const bool has_row = rows + klondike::count_kings(held) < klondike::kRows;
    const Cards next = playable(so_far.home), lands = children(room) | (has_row ? kKings : 0);
    const Cards hand = talon.shown() & known & at.unmoved & ~so_far.moved;
    const Cards up = next & ((seen & room) | hand);
    const Cards moving = up | (lands & ((at.heads & ~so_far.moved) | hand));
    so_far.in_hand |= hand;
    if (!moving) {
      if (talon.draw_to(deal, next | lands)) continue;
      return so_far;
    }
    if (moving & hand) talon.take(deal, moving & hand);
    if (const Cards leaving = moving & last & ~so_far.moved) rows -= count(leaving);
    so_far.home |= up;
    so_far.moved |= moving;
    seen |= moving;
  }
}

}  // namespace solitaire::players
