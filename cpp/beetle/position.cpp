#include "beetle/position.hpp"

#include <algorithm>

#include "beetle/talon.hpp"

namespace solitaire::beetle {

Deal::Deal(const Layout& layout) : rules(*layout.stock_rules) {
  for (int suit = 0; suit < kSuits; ++suit) {
    for (int rank = 1; rank <= layout.foundations[suit]; ++rank) {
      start.home |= only(index_of(card_of(rank, suit)));
    }
  }

  for (int at = 0; at < kRows; ++at) {
    const Pile& row = layout.rows[at];
    if (row.empty()) continue;
    // A card on the floor that could return there after leaving counts as loose.
    const int hidden = layout.face_down[at];
    if (!hidden && (rules.empty_row != EmptyRow::king || rank_of(row[0]) == kKing)) {
      if (rules.empty_row == EmptyRow::single) start.floor |= only(index_of(row[0]));
      continue;
    }
    Cards top = 0;
    for (int i = 0; i <= hidden; ++i) {
      const int card = index_of(row[i]);
      under[card] = top;
      depth[card] = static_cast<std::uint8_t>(i);
      start.unmoved |= top = only(card);
    }
    start.heads |= top;
  }

  std::uint8_t size = 0;
  for (const Pile* pile : {&layout.waste, &layout.stock}) {
    for (const Card each : *pile) {
      const int card = index_of(each);
      talon_cards |= only(card);
      place[card] = size;
      talon[size++] = static_cast<std::uint8_t>(card);
    }
  }
  start.unmoved |= talon_cards;
  start.talon = places_before(size);
  start.turned = static_cast<std::uint8_t>(layout.waste.size);
  start.redeals = static_cast<std::uint8_t>(std::min<int>(rules.redeals.value_or(kEndless), kEndless));
  normalise_talon(start, rules.draw);
}

}  // namespace solitaire::beetle
